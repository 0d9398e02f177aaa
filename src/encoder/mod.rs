//! Turns short texts into vectors of meaning with a sentence encoder that runs in process.

mod error;

pub use error::EncoderError;
