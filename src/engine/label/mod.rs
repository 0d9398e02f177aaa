//! Names groups of documents with phrases from their own text.

mod bans;
mod candidate;
mod choice;
mod namer;
mod phrases;
mod spelling;

pub(super) use bans::Bans;
pub use bans::Filters;
pub(super) use candidate::{is_telling, key, readability};
pub(super) use choice::joined;
pub(super) use namer::{Name, Namer};
pub(super) use phrases::{Occurrence, PhraseId, Phrases};
pub(super) use spelling::spell;

/// The most words in any label.
pub const MAX_LABEL_WORDS: usize = 6;
/// The longest phrase considered for one, in tokens.
pub(super) const MAX_PHRASE_WORDS: usize = 4;
