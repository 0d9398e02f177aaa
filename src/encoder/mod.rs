//! Turns short texts into vectors of meaning with a sentence encoder that runs in process.
//!
//! A vector depends on its text and the model alone: not on the cache, the other texts of a
//! request or the number of threads. [`Encoder`] reads the model only when a vector is first wanted,
//! so a server that clusters by terms never pays for it. [`Download`] fetches it.

mod batch;
mod bert;
mod download;
mod error;
mod folder;
mod network;
mod onnx;
mod release;
mod service;
mod status;
mod text;

pub use download::{Download, DownloadError};
pub use error::EncoderError;
pub use service::Encoder;
pub use status::EncoderStatus;
