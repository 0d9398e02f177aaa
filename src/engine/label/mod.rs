//! Names groups of documents with phrases from their own text.

mod bans;
mod candidate;
mod choice;
mod namer;
mod phrases;
mod spelling;

pub use bans::{Bans, Filters};
pub use candidate::{is_telling, key, readability};
pub use choice::joined;
pub use namer::{Name, Namer};
pub use phrases::{Occurrence, PhraseId, Phrases};
pub use spelling::spell;

/// The most words in any label.
pub const MAX_LABEL_WORDS: usize = 6;
