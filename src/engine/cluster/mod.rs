//! Finds groups of similar documents.
//!
//! [`search`] explores sets of centroids without knowing what they mean. An [`Objective`] gives
//! them their meaning, improves them locally and scores them.

mod cohesion;
mod fit;
pub(super) mod kmeans;
mod objective;
mod partition;
pub mod search;

pub(super) use fit::{Arranged, Fits};
pub use objective::{Centroid, Objective, Solution};
pub(super) use partition::partition;
