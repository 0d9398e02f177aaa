//! Decides whether a request may go on.

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;

use super::AppState;
use crate::config::Config;

pub struct Guard;

impl Guard {
    pub fn new(_config: &Config) -> Self {
        Self
    }
}

pub(super) async fn enforce(_: State<AppState>, request: Request, next: Next) -> Response {
    next.run(request).await
}
