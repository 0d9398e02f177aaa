//! Why texts could not be encoded. Any visitor may read these, so they name no path.

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum EncoderError {
    #[error("the semantic representation needs a model; run `minerva model fetch`")]
    Missing,
}
