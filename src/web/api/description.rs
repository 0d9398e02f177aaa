//! The OpenAPI description, gathered from the handlers.

use axum::extract::State;
use utoipa::OpenApi;
use utoipa::openapi::Server;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa_axum::routes;

use crate::web::error::Problem;
use crate::web::{self, AppState, Json, Routes};

#[derive(OpenApi)]
#[openapi(
    info(title = "Minerva"),
    components(schemas(Problem)),
    security((), ("token" = [])),
    tags((name = "Folders", description = "Sort documents or search results into folders")),
)]
struct Preamble;

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(describe))
}

/// This description
#[utoipa::path(
    get,
    path = "/api/v1/openapi.json",
    tag = "Operation",
    responses((status = OK, description = "An OpenAPI 3.1 document", body = Object)),
)]
async fn describe(State(state): State<AppState>) -> Json<utoipa::openapi::OpenApi> {
    let mut description = Preamble::openapi().merge_from(web::routes().into_openapi());
    description.paths.paths.retain(|path, _| super::is_published(path));
    let base = state.config.server.base_path();
    description.servers = (!base.is_empty()).then(|| vec![Server::new(base)]);
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("token", bearer);
    Json(description)
}
