//! Running the server: health, logs and shutdown.

use std::net::SocketAddr;

use axum::Router;
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use tokio::net::TcpListener;
use utoipa_axum::routes;

use super::{AppState, Routes};
use crate::config::server::ServerConfig;

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(health))
}

/// Whether the server is ready
#[utoipa::path(get, path = "/healthz", tag = "Operation", responses((status = OK)))]
async fn health() -> &'static str {
    "ok"
}

pub(super) fn wrap(router: Router, _state: &AppState) -> Router {
    router
}

pub(super) async fn observe(_: State<AppState>, request: Request, next: Next) -> Response {
    next.run(request).await
}

pub fn init_logging(_config: &ServerConfig) {
    tracing_subscriber::fmt().with_writer(std::io::stderr).init();
}

pub async fn shutdown_signal() {
    std::future::pending().await
}

pub(super) async fn serve(
    listener: TcpListener,
    router: Router,
    _state: &AppState,
    shutdown: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<()> {
    axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>())
        .with_graceful_shutdown(shutdown)
        .await
}
