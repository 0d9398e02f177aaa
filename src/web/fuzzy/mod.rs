//! Fuzzy ontology folders.

use super::Routes;

pub(super) fn routes() -> Routes {
    Routes::default()
}
