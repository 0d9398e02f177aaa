//! Loads the model when it is first wanted, and decides whether there is time to use it.

use std::fmt;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use ndarray::Array2;

use super::batch::{Backlog, Batch, CachedNetwork};
use super::folder::{Listing, ModelFolder};
use super::network::Network;
use super::{EncoderError, EncoderStatus};
use crate::config::Config;
use crate::config::model::ModelConfig;
use crate::engine::{Cancel, Document};

/// The part of its time that an optional request may spend behind other requests.
const QUEUEING_SHARE: f32 = 0.25;

/// A sentence encoder, shared by all requests. Its methods block.
pub struct Encoder {
    config: ModelConfig,
    folder: ModelFolder,
    model: OnceLock<CachedNetwork>,
    /// Held while loading. Remembers files that failed, so that they are not read again and again.
    last_failure: Mutex<Option<(Listing, EncoderError)>>,
    requested: Backlog,
    prefetched: Backlog,
}

impl fmt::Debug for Encoder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Encoder").field("folder", &self.folder).finish_non_exhaustive()
    }
}

impl Encoder {
    /// Reads no file.
    pub fn new(config: &Config) -> Self {
        Self {
            config: config.model.clone(),
            folder: ModelFolder::new(config),
            model: OnceLock::new(),
            last_failure: Mutex::default(),
            requested: Backlog::default(),
            prefetched: Backlog::default(),
        }
    }

    /// Neither loads the model nor waits for it.
    pub fn status(&self) -> EncoderStatus {
        if self.model.get().is_some() {
            return EncoderStatus::Ready;
        }
        let known_fault = |listing| fault_of(&listing, &*self.last_failure.try_lock().ok()?);
        match self.folder.list().map(known_fault) {
            Ok(None) => EncoderStatus::Ready,
            Err(EncoderError::Missing) => EncoderStatus::Absent,
            Ok(Some(error)) | Err(error) => EncoderStatus::Failed(error),
        }
    }

    /// Loads and checks the model now, rather than on first use.
    pub fn load(&self) -> Result<(), EncoderError> {
        self.model().map(drop)
    }

    /// One unit row for each document, however long that takes.
    pub fn encode(
        &self,
        documents: &[Document],
        cancel: &Cancel,
    ) -> Result<Array2<f32>, EncoderError> {
        let is_wanted = |_, _| !cancel.is_cancelled();
        let batch = Batch::plan(self.model()?, documents, &self.requested, is_wanted)?;
        batch.ok_or(EncoderError::Cancelled)?.encode(cancel)
    }

    /// Encodes only if that should take no longer than `time`, little of it behind other requests.
    /// Cached documents take no time.
    pub fn encode_within(
        &self,
        time: Duration,
        documents: &[Document],
        cancel: &Cancel,
    ) -> Result<Option<Array2<f32>>, EncoderError> {
        let model = self.model()?;
        let is_quick = |own, others| {
            model.network.estimate(own + others) <= time
                && model.network.estimate(others) <= time.mul_f32(QUEUEING_SHARE)
        };
        let batch = Batch::plan(model, documents, &self.requested, is_quick)?;
        batch.map(|batch| batch.encode(cancel)).transpose()
    }

    /// Fills the cache, unless this and other prefetches together would take longer than `time`.
    pub fn prefetch(&self, time: Duration, documents: &[Document]) -> Result<(), EncoderError> {
        let model = self.model()?;
        let is_quick = |own, others| model.network.estimate(own + others) <= time;
        let batch = Batch::plan(model, documents, &self.prefetched, is_quick)?;
        batch.map_or(Ok(()), |batch| batch.encode(&Cancel::default()).map(drop))
    }

    fn model(&self) -> Result<&CachedNetwork, EncoderError> {
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let mut last_failure = self.last_failure.lock().expect("loading catches its panics");
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let listing = self.folder.list()?;
        if let Some(error) = fault_of(&listing, &last_failure) {
            return Err(error);
        }
        let network = Network::load(&self.folder, &listing, self.config.max_tokens.get())
            .inspect_err(|error| {
                tracing::warn!("{error}");
                *last_failure = Some((listing, error.clone()));
            })?;
        tracing::info!("loaded the sentence encoder");
        Ok(self.model.get_or_init(|| CachedNetwork::new(network, self.config.cache_entries)))
    }
}

/// The last failure, if the files have not changed since.
fn fault_of(
    listing: &Listing,
    last_failure: &Option<(Listing, EncoderError)>,
) -> Option<EncoderError> {
    last_failure.as_ref().filter(|(failed, _)| failed == listing).map(|(_, error)| error.clone())
}
