//! Heavy work, kept off the async threads and within the operator's limits.
//!
//! [`Pool`] runs any job that needs a core. [`Clusterer`] uses it to run the engine, and brings in
//! the sentence encoder when the options call for meaning.

mod clusterer;
mod error;
mod meaning;
mod pool;
mod task;

pub use clusterer::Clusterer;
pub use error::ComputeError;
pub use pool::Pool;
pub use task::{ClusterTask, Clustered, RESULT_BYTES, Timings};
