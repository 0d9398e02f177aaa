//! Who is asking.

use std::convert::Infallible;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;

use super::AppState;
use crate::engine::options::{Options, Overrides};

#[derive(Debug, Clone, Default)]
pub struct Visitor {
    preferences: Preferences,
}

#[derive(Debug, Clone, Default)]
pub struct Preferences {
    pub options: Overrides<Options>,
    pub search: Overrides<crate::search::SearchOptions>,
    pub language: Option<String>,
}

impl Visitor {
    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub fn language(&self) -> Option<&str> {
        self.preferences.language.as_deref()
    }

    pub fn may_use_private_sources(&self) -> bool {
        true
    }
}

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(parts.extensions.get().cloned().unwrap_or_default())
    }
}

pub(super) async fn identify(_: State<AppState>, request: Request, next: Next) -> Response {
    next.run(request).await
}
