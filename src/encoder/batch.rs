//! The vectors of one list of documents: some from the cache, the rest encoded on all cores.

use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use moka::policy::EvictionPolicy;
use ndarray::{Array1, Array2};
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::network::Network;
use super::{EncoderError, text};
use crate::engine::{Cancel, Document};

/// A text's hash, so that the cache keeps nobody's words.
type Key = [u8; 32];
type Vector = Arc<Array1<f32>>;

/// A model with the vectors that it gave lately.
pub struct CachedNetwork {
    pub network: Network,
    cache: moka::sync::Cache<Key, Vector>,
}

impl CachedNetwork {
    pub fn new(network: Network, entries: u64) -> Self {
        // The default policy would turn away new entries when full, and so undo a prefetch.
        let cache = moka::sync::Cache::builder().eviction_policy(EvictionPolicy::lru());
        Self { network, cache: cache.max_capacity(entries).build() }
    }
}

/// A count of tokens that wait to be encoded.
#[derive(Debug, Default)]
pub struct Backlog(AtomicUsize);

impl Backlog {
    fn add(&self, tokens: usize) -> Share<'_> {
        self.0.fetch_add(tokens, Ordering::Relaxed);
        Share { backlog: self, tokens }
    }
}

/// One text's part of a backlog, which it leaves when encoded or given up.
struct Share<'a> {
    backlog: &'a Backlog,
    tokens: usize,
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.backlog.0.fetch_sub(self.tokens, Ordering::Relaxed);
    }
}

struct Unseen<'a> {
    key: Key,
    tokens: Vec<i32>,
    _share: Share<'a>,
}

pub struct Batch<'a> {
    model: &'a CachedNetwork,
    keys: Vec<Key>,
    vectors: FxHashMap<Key, Option<Vector>>,
    unseen: Vec<Unseen<'a>>,
}

impl<'a> Batch<'a> {
    /// Looks the documents up, and adds those that are not cached to `backlog`.
    ///
    /// Gives up as soon as `admits` refuses. It is asked with the tokens that this batch has to
    /// encode so far, and those that others in the backlog have.
    pub fn plan(
        model: &'a CachedNetwork,
        documents: &[Document],
        backlog: &'a Backlog,
        admits: impl Fn(usize, usize) -> bool,
    ) -> Result<Option<Self>, EncoderError> {
        let mut batch =
            Self { model, keys: Vec::new(), vectors: FxHashMap::default(), unseen: Vec::new() };
        let mut own = 0;
        for document in documents {
            let text = text::to_encode(document);
            let key: Key = Sha256::digest(&text).into();
            batch.keys.push(key);
            let Entry::Vacant(slot) = batch.vectors.entry(key) else { continue };
            if slot.insert(model.cache.get(&key)).is_none() {
                let tokens = model.network.tokenize(&text)?;
                let _share = backlog.add(tokens.len());
                own += tokens.len();
                if !admits(own, backlog.0.load(Ordering::Relaxed).saturating_sub(own)) {
                    return Ok(None);
                }
                batch.unseen.push(Unseen { key, tokens, _share });
            }
        }
        Ok(Some(batch))
    }

    /// One unit row for each document.
    pub fn encode(self, cancel: &Cancel) -> Result<Array2<f32>, EncoderError> {
        let Self { model, keys, mut vectors, unseen } = self;
        let worker_count = model.network.worker_count().min(unseen.len());
        let queue = Mutex::new(unseen.into_iter());
        let next = || queue.lock().expect("nothing panics under this lock").next();
        let drain = || {
            let encode = |text: Unseen| {
                if cancel.is_cancelled() {
                    return Err(EncoderError::Cancelled);
                }
                // A text that a prefetch is encoding right now is waited for, not encoded twice.
                let embed = || model.network.embed(&text.tokens).map(Arc::new);
                let vector = model.cache.try_get_with(text.key, embed);
                Ok((text.key, Some(vector.map_err(Arc::unwrap_or_clone)?)))
            };
            std::iter::from_fn(next).map(encode).collect::<Result<Vec<_>, _>>()
        };
        std::thread::scope(|scope| {
            let feeders: Vec<_> = (0..worker_count).map(|_| scope.spawn(drain)).collect();
            feeders.into_iter().try_for_each(|feeder| {
                let encoded =
                    feeder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                encoded.map(|encoded| vectors.extend(encoded))
            })
        })?;

        let rows: Vec<_> = keys.iter().flat_map(|key| &vectors[key]).collect();
        let mut matrix = Array2::zeros((keys.len(), rows.first().map_or(0, |row| row.len())));
        for (mut target, row) in matrix.rows_mut().into_iter().zip(rows) {
            target.assign(&**row);
        }
        Ok(matrix)
    }
}
