//! What Lingo and STC both ask of a phrase.

use crate::engine::label::{MAX_PHRASE_WORDS, Occurrence, PhraseId, Phrases, is_telling, spell};
use crate::engine::text::{Gap, TermId};

/// A phrase must be missing from one document in this many. Otherwise it is the subject of the whole
/// list, which the caller did not give as the query.
const ONE_IN: usize = 10;

/// The phrases that say more than the query and are complete: not always part of the same longer
/// one. They are the nodes of a suffix tree, and Lingo's candidate labels.
pub fn complete<'a>(phrases: &'a Phrases) -> impl Iterator<Item = PhraseId> + 'a {
    let documents = phrases.corpus().len();
    let most_holders = documents - documents / ONE_IN;
    let dividing =
        phrases.ids().filter(move |&id| phrases.document_count(id) as usize <= most_holders);
    dividing.filter(|&phrase| {
        let words = phrases.words(phrase);
        // Of a repeated passage that is too long for a label, the beginning stands for it.
        phrases.tokens(phrase).iter().any(|token| is_telling(phrases.corpus(), token))
            && !is_bound(phrases, phrase, |start| Some((start.checked_sub(1)?, start)))
            && (words == MAX_PHRASE_WORDS
                || !is_bound(phrases, phrase, |start| Some((start + words, start + words))))
    })
}

/// Whether every occurrence has the same telling neighbour. `side` turns the index of a phrase's
/// first token into those of the neighbour and of the token whose gap lies between them.
fn is_bound(
    phrases: &Phrases,
    phrase: PhraseId,
    side: impl Fn(usize) -> Option<(usize, usize)>,
) -> bool {
    let corpus = phrases.corpus();
    let neighbour = |at: &Occurrence| -> Option<TermId> {
        let tokens = corpus.tokens(at.document as usize);
        let (neighbour, later) = side(at.token as usize)?;
        let neighbour = tokens.get(neighbour)?;
        (tokens[later].gap != Gap::Break && is_telling(corpus, neighbour)).then_some(neighbour.term)
    };
    let mut neighbours = phrases.occurrences(phrase).iter().map(neighbour);
    neighbours.next().flatten().is_some_and(|first| neighbours.all(|other| other == Some(first)))
}

pub fn label(phrases: &Phrases, phrase: PhraseId) -> String {
    spell(phrases.corpus(), phrases.words(phrase), phrases.occurrences(phrase).iter().copied())
}

/// Keeps the `count` items of highest score, best first. Ties go to the longer phrase.
pub fn keep_best(scored: &mut Vec<(f32, PhraseId)>, count: usize) {
    let best_first = |one: &(f32, PhraseId), other: &(f32, PhraseId)| {
        other.0.total_cmp(&one.0).then(other.1.cmp(&one.1))
    };
    if scored.len() > count {
        scored.select_nth_unstable_by(count, best_first);
        scored.truncate(count);
    }
    scored.sort_unstable_by(best_first);
}
