//! The core of the JSON API, and the OpenAPI description of all of it.

mod cluster;
mod description;
mod explorer;
mod search;

use utoipa_axum::routes;

pub(super) use self::search::StrictParams;
use super::{Routes, carrot2};

pub(super) fn routes() -> Routes {
    Routes::default()
        .routes(routes!(cluster::cluster))
        .routes(routes!(search::search))
        .routes(routes!(search::sources))
        .merge(description::routes())
        .merge(explorer::routes())
}

/// Whether a path is meant for programs.
pub(super) fn is_published(path: &str) -> bool {
    path.starts_with("/api/v1/") || path == "/healthz" || carrot2::owns(path)
}
