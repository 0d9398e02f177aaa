//! Decides whether a list is clustered by meaning, and gets its vectors if so.

use std::sync::Arc;
use std::time::Duration;

use ndarray::Array2;
use tokio::sync::Semaphore;

use super::ComputeError;
use crate::config::Config;
use crate::config::model::ModelName;
use crate::encoder::{Encoder, EncoderStatus};
use crate::engine::options::Representation;
use crate::engine::text::{Language, Passage};
use crate::engine::{Cancel, Document, EngineError, Options};

/// The language is told from this many of the best documents, and this much of each.
const SAMPLE_DOCUMENTS: usize = 40;
const SAMPLE_CHARS: usize = 400;
/// Each prefetch has a thread, which mostly waits for the encoder.
const MAX_PREFETCHES: usize = 16;

#[derive(Debug)]
pub struct Meaning {
    encoder: Encoder,
    is_multilingual: bool,
    auto_time: Duration,
    max_documents: usize,
    prefetches: Arc<Semaphore>,
}

impl Meaning {
    pub fn new(config: &Config) -> Self {
        Self {
            encoder: Encoder::new(config),
            is_multilingual: config.model.name == ModelName::Multilingual,
            auto_time: config.model.auto_time(),
            max_documents: config.model.max_documents,
            prefetches: Arc::new(Semaphore::new(MAX_PREFETCHES)),
        }
    }

    pub fn status(&self) -> EncoderStatus {
        self.encoder.status()
    }

    pub fn embed(
        &self,
        documents: &[Document],
        cancel: &Cancel,
    ) -> Result<Array2<f32>, ComputeError> {
        let method = "the semantic representation (model.max_documents)";
        EngineError::check_size(method, self.max_documents, documents.len())?;
        Ok(self.encoder.encode(documents, cancel)?)
    }

    /// The vectors to give the engine, if any. When `is_busy`, `auto` takes them only from the cache.
    pub fn vectors(
        &self,
        documents: &[Document],
        options: &Options,
        is_busy: bool,
        cancel: &Cancel,
    ) -> Result<Option<Array2<f32>>, ComputeError> {
        if !may_use(options) {
            return Ok(None);
        }
        if options.representation == Representation::Semantic {
            return self.embed(documents, cancel).map(Some);
        }
        if documents.is_empty() || !self.suits(documents, options) {
            return Ok(None);
        }
        let time = if is_busy { Duration::ZERO } else { self.auto_time };
        // The encoder logs a fault once. For `auto`, a faulty model is the same as none.
        Ok(self.encoder.encode_within(time, documents, cancel).unwrap_or(None))
    }

    /// Returns at once. A prefetch that is skipped or fails only leaves more to do later.
    pub fn prefetch(self: &Arc<Self>, documents: &[Document], options: &Options) {
        if documents.is_empty() || !may_use(options) {
            return;
        }
        let Ok(permit) = Arc::clone(&self.prefetches).try_acquire_owned() else { return };
        let (this, documents, options) = (Arc::clone(self), documents.to_vec(), options.clone());
        std::thread::spawn(move || {
            let _permit = permit;
            if options.representation == Representation::Semantic
                || this.suits(&documents, &options)
            {
                this.encoder.prefetch(this.auto_time, &documents).ok();
            }
        });
    }

    /// Judged without loading the model, so that lists it does not suit cost no memory.
    fn suits(&self, documents: &[Document], options: &Options) -> bool {
        documents.len() <= self.max_documents
            && self.status() == EncoderStatus::Ready
            && (self.is_multilingual || language(documents, options) == Language::ENGLISH)
    }
}

/// Whether the engine would use vectors if it were given some.
fn may_use(options: &Options) -> bool {
    options.effective_representation(true) == Representation::Semantic
}

fn language(documents: &[Document], options: &Options) -> Language {
    Language::from_code(&options.language).unwrap_or_else(|| {
        let sample: Vec<_> =
            Passage::ranked(documents, SAMPLE_CHARS).take(SAMPLE_DOCUMENTS).collect();
        Language::detect(sample.iter().flat_map(|passage| [&*passage.title, &*passage.snippet]))
    })
}
