//! Carrot2's REST interface.

use super::Routes;

pub(super) fn routes() -> Routes {
    Routes::default()
}
