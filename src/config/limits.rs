//! `[limits]`: sizes past which input is refused.

use serde::Deserialize;

use crate::engine::Job;

const MIB: usize = 1 << 20;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// A request body or upload, also once decompressed.
    pub body_bytes: usize,
    pub documents: usize,
    /// Text read from one document. The rest is cut, not refused.
    pub document_chars: usize,
    pub query_chars: usize,
    pub source_reply_bytes: usize,
    /// Jobs that may wait for a free core.
    pub queue: usize,
    /// The longest one job may compute, whatever its options.
    pub compute_ms: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            body_bytes: 64 * MIB,
            documents: 100_000,
            document_chars: Job::DEFAULT_MAX_CHARS,
            query_chars: 1_000,
            source_reply_bytes: 16 * MIB,
            queue: 64,
            compute_ms: 30_000,
        }
    }
}
