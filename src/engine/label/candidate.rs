//! How well a phrase reads as a label, whichever folder it is for.

use super::{PhraseId, Phrases};
use crate::engine::text::{Corpus, Field, Gap, Language, TermId, Token, is_unspaced};
use crate::engine::wordnet::share_as_no_noun;

/// Enough occurrences to see how a phrase is used.
const SAMPLE: usize = 20;

/// Whether the word says something that the query does not.
pub fn is_telling(corpus: &Corpus, token: &Token) -> bool {
    corpus.is_content(token) && !corpus.term(token.term).is_weak
}

/// The telling terms of some tokens, sorted. Labels with the same key say the same thing.
pub fn key(corpus: &Corpus, tokens: &[Token]) -> Vec<TermId> {
    let telling = tokens.iter().filter(|token| is_telling(corpus, token));
    let mut key: Vec<_> = telling.map(|token| token.term).collect();
    key.sort_unstable();
    key.dedup();
    key
}

/// From about 0.5 to 1.2: how the phrase's length and words suit a label. Two or three words
/// say more than one, while filler says less than nothing.
pub(super) fn form(phrases: &Phrases, phrase: PhraseId) -> f32 {
    let (corpus, tokens) = (phrases.corpus(), phrases.tokens(phrase));
    let filling = |token: &Token| match corpus.term(token.term) {
        _ if token.is_stop => 0.9,
        term if term.is_weak => 0.8,
        _ => 1.0,
    };
    let spaces = tokens.iter().skip(1).filter(|token| token.gap != Gap::Joint).count();
    // Without spaces to part them, each further word makes a label harder to take in.
    let is_run_on = corpus.stem(tokens[0].term).starts_with(is_unspaced);
    let by_length = if is_run_on { [1.0, 0.98, 0.9, 0.8] } else { [1.0, 1.2, 1.2, 1.0] };
    by_length[spaces.min(3)] * tokens.iter().map(filling).product::<f32>()
}

/// Near 1 for a phrase that is used as a whole noun phrase, and near 0 for a fragment.
///
/// There is no part-of-speech tagger. A noun phrase is recognised by its surroundings instead,
/// which works in any language: it stands in titles, and it often ends at punctuation or a stop
/// word, whereas an adjective or half a name runs on into another word.
pub(super) fn usage(phrases: &Phrases, phrase: PhraseId) -> f32 {
    let (corpus, words) = (phrases.corpus(), phrases.words(phrase));
    let sample = phrases.occurrences(phrase).iter().take(SAMPLE);
    let count = sample.len() as f32;
    let (mut in_title, mut closed, mut cut) = (0.0_f32, 0.0_f32, 0.0);
    let (mut before, mut after) = (Vec::with_capacity(SAMPLE), Vec::with_capacity(SAMPLE));
    let (mut head, mut is_name, mut is_common) = ("", false, false);
    // A word that nearly every document has, as the query's do, can be left understood.
    let binds = |token: &&Token| {
        !token.is_stop && 10 * corpus.term(token.term).document_count as usize <= 9 * corpus.len()
    };
    for at in sample {
        let (all, start) = (corpus.tokens(at.document as usize), at.token as usize);
        let (first, last) = (&all[start], &all[start + words - 1]);
        let next = all.get(start + words).filter(|next| next.gap != Gap::Break);
        let previous = (first.gap != Gap::Break).then(|| &all[start - 1]);
        in_title += f32::from(first.field == Field::Title);
        closed += f32::from(next.is_none_or(|next| next.is_stop));
        cut += f32::from(first.gap == Gap::Joint || next.is_some_and(|it| it.gap == Gap::Joint));
        before.extend(previous.filter(binds).map(|token| token.term));
        after.extend(next.filter(binds).map(|token| token.term));
        head = corpus.text(at.document as usize, std::slice::from_ref(last));
        is_name |= last.field == Field::Snippet && last.gap != Gap::Break && last.is_capitalised;
        is_common |= !last.is_capitalised;
    }
    // A phrase that nearly always has the same neighbour is only a part of a longer one.
    let bound = most_repeated(&mut before).max(most_repeated(&mut after));
    let bound = if bound > 1 { bound as f32 / count } else { 0.0 };
    let is_english = corpus.language() == Language::ENGLISH;
    let is_name = is_name && (words > 1 || !is_common);
    let no_noun = if is_english && !is_name { share_as_no_noun(head) } else { 0.0 };
    let faults = [
        (0.2, 1.0 - (2.0 * in_title / count).min(1.0)),
        (0.35, 1.0 - (3.0 * closed / count).min(1.0)),
        (0.7, cut / count),
        (0.5, bound * bound),
        (0.6, no_noun * no_noun),
    ];
    faults.iter().map(|(cost, degree)| 1.0 - cost * degree).product()
}

/// How well the phrase reads as a label: about 1 at best, and near 0 for a fragment.
pub fn readability(phrases: &Phrases, phrase: PhraseId) -> f32 {
    form(phrases, phrase) * usage(phrases, phrase)
}

fn most_repeated(terms: &mut [TermId]) -> usize {
    terms.sort_unstable();
    terms.chunk_by(|one, other| one == other).map(<[_]>::len).max().unwrap_or_default()
}
