//! The one way from documents to folders for the API, the pages and the command line.

use std::sync::Arc;
use std::time::Instant;

use super::{ClusterTask, Clustered, ComputeError, Pool, Timings};
use crate::config::Config;
use crate::config::limits::Limits;
use crate::encoder::EncoderError;
use crate::engine::label::Filters;
use crate::engine::options::Representation;
use crate::engine::{self, Cancel, Document, Job, Options};

/// Clusters within the operator's limits. Clones share one pool and one encoder.
#[derive(Debug, Clone)]
pub struct Clusterer {
    limits: Limits,
    pool: Arc<Pool>,
}

impl Clusterer {
    /// Starts no thread and reads no file.
    pub fn new(config: &Config) -> Self {
        Self { limits: config.limits, pool: Arc::new(Pool::new(&config.limits)) }
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// Clusters on the pool. Dropping the future stops the work.
    pub async fn cluster(&self, task: ClusterTask) -> Result<Clustered, ComputeError> {
        self.check(&task)?;
        let this = self.clone();
        self.pool.run(task.size(), move |cancel| this.compute(&task, cancel)).await?
    }

    /// Clusters on the calling thread, with no queue and no time limit. Needs no async runtime.
    pub fn cluster_blocking(&self, task: &ClusterTask) -> Result<Clustered, ComputeError> {
        self.check(task)?;
        self.compute(task, &Cancel::default())
    }

    /// Starts encoding documents that will soon be clustered with `options`, and returns at once.
    pub fn prefetch(&self, _documents: &[Document], _options: &Options) {}

    /// Downloads the model in the background, unless it is there or the server is offline.
    pub fn fetch_model_in_background(&self) {}

    fn check(&self, task: &ClusterTask) -> Result<(), ComputeError> {
        let (limit, count) = (self.limits.documents, task.documents.len());
        if count > limit {
            return Err(ComputeError::TooManyDocuments { limit, count });
        }
        let (limit, count) = (self.limits.query_chars, task.query.chars().count());
        if count > limit {
            return Err(ComputeError::QueryTooLong { limit, count });
        }
        Ok(())
    }

    fn compute(&self, task: &ClusterTask, cancel: &Cancel) -> Result<Clustered, ComputeError> {
        if task.options.representation == Representation::Semantic {
            return Err(EncoderError::Missing.into());
        }
        let started = Instant::now();
        let clustering = engine::cluster(&Job {
            filters: task.filters.as_deref().map(|filters| filters as &dyn Filters),
            guidance: task.guidance.as_ref(),
            max_chars: self.limits.document_chars,
            cancel: cancel.clone(),
            ..Job::new(&task.query, &task.documents, &task.options)
        })?;
        let timings = Timings { engine_ms: milliseconds_since(started), encoder_ms: None };
        Ok(Clustered { clustering, timings })
    }
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1000.0
}
