//! Turns documents into labelled folders: text, then representation, clustering and labels.
//!
//! The engine is synchronous and knows nothing of HTTP, SQL or files. The same input and resolved
//! options give the same folders on any number of threads, unless a time limit is set.

mod bit_set;
pub mod bundles;
mod cancel;
pub mod cluster;
mod document;
mod error;
mod folder;
mod folder_tree;
pub mod fuzzy;
mod grouped;
mod homes;
mod job;
pub mod keywords;
pub mod label;
pub mod options;
mod pipeline;
pub(crate) mod random;
mod represent;
pub mod rivals;
pub mod text;
pub mod wordnet;

pub use cancel::Cancel;
pub use document::{Document, Format};
pub use error::EngineError;
pub use folder::{Clustering, Folder};
pub use job::Job;
pub use options::Options;
pub use pipeline::cluster;
