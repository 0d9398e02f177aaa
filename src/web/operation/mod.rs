//! Running the server: the base path, security headers, health, logs, metrics and shutdown.

mod envelope;
mod health;
mod lifecycle;
mod telemetry;

use utoipa_axum::routes;

pub(super) use self::envelope::wrap;
pub(super) use self::lifecycle::serve;
pub use self::lifecycle::shutdown_signal;
pub use self::telemetry::init_logging;
pub(super) use self::telemetry::observe;
use super::Routes;

pub(super) fn routes() -> Routes {
    Routes::default()
        .routes(routes!(health::health))
        .routes(routes!(health::liveness))
        .routes(routes!(health::readiness))
        .routes(routes!(telemetry::metrics))
}
