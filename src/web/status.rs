//! The status page: how each source and the sentence encoder are doing.

use askama::Template;
use askama_web::WebTemplate;
use axum::extract::State;
use utoipa_axum::routes;

use super::search::access;
use super::{AppState, Page, Routes};
use crate::search::Health;
use crate::sources::Status;

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(status))
}

#[derive(Template, WebTemplate)]
#[template(path = "status.html")]
struct StatusPage {
    page: Page,
    sources: Vec<Health>,
    lacks_contact: bool,
}

#[utoipa::path(get, path = "/status")]
async fn status(State(state): State<AppState>, page: Page) -> StatusPage {
    let sources = state.searcher.health(access(&page.visitor));
    StatusPage { page, sources, lacks_contact: state.searcher.lacks_contact() }
}
