//! How well a phrase reads as a label, whichever folder it is for.

use super::{PhraseId, Phrases};
use crate::engine::knob;
use crate::engine::text::{Corpus, Field, Gap, Language, TermId, Token};

/// Enough occurrences to see how a phrase is used.
const SAMPLE: usize = 32;

/// Whether the word says something that the query does not.
pub fn is_telling(corpus: &Corpus, token: &Token) -> bool {
    let term = corpus.term(token.term);
    !(token.is_stop || token.is_site_name || term.in_query || term.is_weak)
}

/// The telling terms of some tokens, sorted. Labels with the same key say the same thing.
pub fn key(corpus: &Corpus, tokens: &[Token]) -> Vec<TermId> {
    let telling = tokens.iter().filter(|token| is_telling(corpus, token));
    let mut key: Vec<_> = telling.map(|token| token.term).collect();
    key.sort_unstable();
    key.dedup();
    key
}

/// Near 1 for a short, whole noun phrase, and near 0 for a fragment.
///
/// There is no part-of-speech tagger. A noun phrase is recognised by its surroundings instead,
/// which works in any language: it stands in titles, and it often ends at punctuation or a stop
/// word, whereas an adjective or half a name runs on into another word.
pub fn readability(phrases: &Phrases, phrase: PhraseId) -> f32 {
    let (corpus, words) = (phrases.corpus(), phrases.words(phrase));
    let sample = phrases.occurrences(phrase).iter().take(SAMPLE);
    let count = sample.len() as f32;
    let (mut in_title, mut closed, mut cut, mut verbal) = (0.0, 0.0, 0.0, 0.0);
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for at in sample {
        let all = corpus.tokens(at.document as usize);
        let start = at.token as usize;
        let (first, next) = (&all[start], all.get(start + words));
        let next = next.filter(|next| next.gap != Gap::Break);
        let previous = (first.gap != Gap::Break).then(|| &all[start - 1]);
        in_title += f32::from(first.field == Field::Title);
        closed += f32::from(next.is_none_or(|next| next.is_stop));
        cut += f32::from(first.gap == Gap::Joint || next.is_some_and(|n| n.gap == Gap::Joint));
        let last_word = corpus.text(at.document as usize, &all[start + words - 1..][..1]);
        verbal += f32::from(corpus.language() == Language::ENGLISH && is_verbal(last_word));
        before.extend(previous.filter(|token| !token.is_stop).map(|token| token.term));
        after.extend(next.filter(|token| !token.is_stop).map(|token| token.term));
    }
    // A phrase that nearly always has the same neighbour is only a part of a longer one.
    let bound = most_repeated(&mut before).max(most_repeated(&mut after)) as f32;
    let bound = if bound > 1.0 { bound / count } else { 0.0 };

    let tokens = phrases.tokens(phrase);
    let is_weak = |token: &&Token| !token.is_stop && corpus.term(token.term).is_weak;
    let weak = tokens.iter().filter(is_weak).count() as i32;
    let stops = tokens.iter().filter(|token| token.is_stop).count() as i32;
    let spaced = tokens.iter().skip(1).filter(|token| token.gap != Gap::Joint).count();
    let length = [1.0, knob("L2", 1.2), knob("L3", 1.2), knob("L4", 1.0), 0.8][spaced.min(4)];
    length
        * knob("LWEAK", 0.8).powi(weak)
        * knob("LSTOP", 0.8).powi(stops)
        * (1.0 - knob("LTITLE", 0.2) * (1.0 - (2.0 * in_title / count).min(1.0)))
        * (1.0 - knob("LCLOSED", 0.35) * (1.0 - (3.0 * closed / count).min(1.0)))
        * (1.0 - knob("LCUT", 0.7) * cut / count)
        * (1.0 - knob("LVERB", 0.5) * verbal / count)
        * (1.0 - knob("LBOUND", 0.5) * bound * bound)
}

/// English participles and adverbs. Names such as "Reed" and "Italy" keep their capital.
fn is_verbal(word: &str) -> bool {
    word.len() > 4
        && word.starts_with(char::is_lowercase)
        && (word.ends_with("ed") && !word.ends_with("eed") || word.ends_with("lly"))
}

fn most_repeated(terms: &mut [TermId]) -> usize {
    terms.sort_unstable();
    terms.chunk_by(|one, other| one == other).map(<[_]>::len).max().unwrap_or_default()
}
