//! How things stand with the model, for an operator to see.

use super::EncoderError;

#[derive(Debug, Clone, PartialEq)]
pub enum EncoderStatus {
    /// Not fetched, and no download is under way.
    Absent,
    Downloading {
        done_bytes: u64,
        total_bytes: u64,
    },
    /// It will be tried again. The cause is in the log.
    DownloadFailed,
    /// The files are there, and nothing is known against them.
    Ready,
    Failed(EncoderError),
}
