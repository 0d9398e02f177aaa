//! The term vectors that cohesion compares.

use rustc_hash::FxHashMap;

use super::Vectors;
use super::terms::weighted_tf_idf;
use crate::engine::knob;
use crate::engine::text::{Corpus, Field, is_unspaced};

/// TF-IDF without the query's words and sites' names, and with the title stressed.
pub(super) fn topic_vectors(corpus: &Corpus) -> Vectors {
    let terms = corpus.terms().len();
    let (characters, character_count) = characters(corpus);
    let (weak, single, title) = (knob("WEAK", 0.3), knob("SINGLE", 0.6), knob("TITLE", 2.0));
    weighted_tf_idf(
        corpus.len(),
        terms + character_count,
        |document, features| {
            for token in corpus.tokens(document) {
                if !(token.is_stop || token.is_site_name || corpus.term(token.term).in_query) {
                    let amount = if token.field == Field::Title { title } else { 1.0 };
                    let parts = &characters[token.term as usize];
                    features.push((token.term, amount));
                    features.extend(parts.iter().map(|&part| (terms as u32 + part, amount)));
                }
            }
        },
        |feature, holders| {
            let is_weak = corpus.terms().get(feature as usize).is_some_and(|term| term.is_weak);
            (if is_weak { weak } else { 1.0 }) * (if holders == 1 { single } else { 1.0 })
        },
    )
}

/// The numbered characters of each term in an unspaced script, and how many numbers there are.
/// Such characters carry meaning of their own, and related words share them.
fn characters(corpus: &Corpus) -> (Vec<Vec<u32>>, usize) {
    let mut numbers = FxHashMap::default();
    let of_terms = (0..corpus.terms().len() as u32).map(|term| {
        let letters = corpus.stem(term).chars().take_while(|&letter| is_unspaced(letter));
        let number = |letter| {
            let next = numbers.len() as u32;
            *numbers.entry(letter).or_insert(next)
        };
        letters.map(number).collect()
    });
    (of_terms.collect(), numbers.len())
}
