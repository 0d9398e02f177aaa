//! The front page, and the OpenSearch description with which browsers add the engine.

use askama::Template;
use askama_web::WebTemplate;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_TYPE, HOST};
use axum::response::IntoResponse;
use utoipa_axum::routes;

use super::search::SearchParams;
use super::view::Tabs;
use super::{AppState, Page, Routes, WebError};
use crate::sources::SourceInfo;

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(home)).routes(routes!(opensearch))
}

#[derive(Template, WebTemplate)]
#[template(path = "home.html")]
struct Home {
    page: Page,
    tabs: Tabs,
    has_sample: bool,
}

#[utoipa::path(get, path = "/")]
async fn home(State(state): State<AppState>, page: Page) -> Home {
    let tabs = Tabs::new(&state, &page, &SearchParams::default());
    let has_sample = state.searcher.catalogue().get(&SourceInfo::sample().id).is_some();
    Home { page, tabs, has_sample }
}

#[derive(Template)]
#[template(path = "opensearch.xml")]
struct OpenSearch {
    page: Page,
    origin: String,
}

#[utoipa::path(get, path = "/opensearch.xml")]
async fn opensearch(
    State(state): State<AppState>,
    page: Page,
    headers: HeaderMap,
) -> Result<impl IntoResponse, WebError> {
    let server = &state.config.server;
    let origin = server.origin().unwrap_or_else(|| {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok());
        format!("http://{}", host.map_or_else(|| server.listen.to_string(), str::to_owned))
    });
    let description = OpenSearch { page, origin }.render()?;
    Ok(([(CONTENT_TYPE, "application/opensearchdescription+xml")], description))
}
