//! What the pages of bundles, fuzzy folders and keyword groups share.

mod carried;
mod fetched;
mod typed;

use askama::Template;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};

pub use self::carried::Carried;
pub use self::fetched::{Credits, Fetched};
pub use self::typed::{Fields, Typed};
use super::WebError;

/// Colours in `base.css`.
const HUES: usize = 12;

/// The CSS class that gives the folder, bundle or group at `position` its colour.
pub fn hue(position: usize) -> String {
    format!("hue-{}", position % HUES)
}

/// A page that shows `error` above its form, so that nothing typed is lost, has the error's status.
pub fn respond(page: &impl Template, error: Option<&WebError>) -> Result<Response, WebError> {
    let status = error.map_or(StatusCode::OK, WebError::status);
    Ok((status, Html(page.render()?)).into_response())
}
