//! Finds groups of similar documents.
//!
//! [`search`] explores sets of centroids without knowing what they mean. An [`Objective`] gives
//! them their meaning, improves them locally and scores them.

pub mod cohesion;
mod fit;
pub mod kmeans;
mod objective;
mod partition;
pub mod search;

pub use fit::{Arranged, Fits};
pub use objective::{Centroid, Objective, Solution};
pub use partition::{Partition, partition};
