//! Finds groups of similar documents.
//!
//! [`search`] explores sets of centroids without knowing what they mean. An [`Objective`] gives
//! them their meaning, improves them locally and scores them.

pub mod cohesion;
pub mod kmeans;
mod objective;
pub mod search;

pub use objective::{Centroid, Objective, Random, Solution};
