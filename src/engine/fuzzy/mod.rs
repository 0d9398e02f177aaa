//! Fuzzy ontology folders: how much each document belongs to each topic.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What the user already knows about the folders they want.
#[derive(Debug, Clone, Default)]
pub struct Guidance {}

/// The part of a reply that only fuzzy folders have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Fuzziness {
    /// One row for each document and one column for each top-level folder.
    pub memberships: Vec<Vec<f64>>,
}
