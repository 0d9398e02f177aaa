//! Reads the table that [`build`](super::build) writes.
//!
//! ```text
//! table   = number of words, address of each word in alphabetical order, records, licence
//! word    = text, list of (tag count, address of a synset)
//! synset  = category byte, address of a text, list of (relation or strength of a domain, address of a synset)
//! text    = length byte, ASCII
//! list    = length byte, entries of one byte and one address
//! ```
//!
//! Numbers and addresses take three bytes, the lowest first. Words are ordered and compared
//! without regard to case, so that most can double as the name of a synset.

use super::{Sense, Synset};

pub const ADDRESS_BYTES: usize = 3;
pub const ENTRY_BYTES: usize = 1 + ADDRESS_BYTES;

pub static TABLE: &[u8] = include_bytes!("table.bin");

fn address(bytes: &[u8]) -> usize {
    u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]) as usize
}

fn text(at: usize) -> &'static [u8] {
    &TABLE[at + 1..][..TABLE[at].into()]
}

fn list(at: usize) -> impl Iterator<Item = (u8, Synset)> {
    let entries = TABLE[at + 1..].chunks_exact(ENTRY_BYTES).take(TABLE[at].into());
    entries.map(|entry| (entry[0], Synset(address(&entry[1..]) as u32)))
}

fn index() -> &'static [[u8; ADDRESS_BYTES]] {
    &TABLE[ADDRESS_BYTES..].as_chunks().0[..address(TABLE)]
}

pub fn words() -> impl Iterator<Item = &'static str> {
    index().iter().filter_map(|at| str::from_utf8(text(address(at))).ok())
}

/// The senses of exactly this form.
pub fn senses(word: &str) -> impl Iterator<Item = Sense> + use<> {
    let words = index();
    let found = words.binary_search_by(|at| {
        let listed = text(address(at)).iter().map(u8::to_ascii_lowercase);
        listed.cmp(word.bytes().map(|letter| letter.to_ascii_lowercase()))
    });
    let senses_at = found.map(|index| address(&words[index]) + 1 + word.len());
    senses_at.into_iter().flat_map(list).map(|(count, synset)| Sense { synset, count })
}

pub fn category(synset: Synset) -> u8 {
    TABLE[synset.0 as usize]
}

pub fn name(synset: Synset) -> &'static str {
    str::from_utf8(text(address(&TABLE[synset.0 as usize + 1..]))).expect("WordNet is ASCII")
}

pub fn links(synset: Synset) -> impl Iterator<Item = (u8, Synset)> {
    list(synset.0 as usize + 1 + ADDRESS_BYTES)
}
