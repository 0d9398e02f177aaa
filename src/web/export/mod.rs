//! Folders as files.

use super::Routes;

pub(super) fn routes() -> Routes {
    Routes::default()
}
