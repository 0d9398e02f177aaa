//! Turns analysed text into vectors.

pub mod alternatives;
mod terms;
mod vectors;

pub use terms::{term_vectors, tf_idf};
pub use vectors::{Entry, Vectors};
