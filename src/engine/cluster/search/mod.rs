//! The hyper-heuristic search over sets of centroids.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How a search went.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Trace {}

/// Whether `code` names one of the low-level heuristics.
pub fn is_heuristic(code: &str) -> bool {
    code == "BH-RR"
}
