//! Turns analysed text into vectors.

pub mod alternatives;
mod panel;
mod space;
mod terms;
mod topic;
mod vectors;

pub use panel::Panel;
pub use space::{Space, embeddings};
pub use terms::{term_vectors, tf_idf};
pub use vectors::{Entry, Vectors};
