//! Folders for an uploaded table.

use super::Routes;

pub(super) fn routes() -> Routes {
    Routes::default()
}
