//! Accounts and settings.

use super::Routes;

pub(super) fn routes() -> Routes {
    Routes::default()
}
