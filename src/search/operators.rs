//! Applies a query's operators to hits, since many sources ignore them.

use unicode_segmentation::UnicodeSegmentation;

use crate::sources::{Clause, Hit, Query};

/// Drops the hits that the query rules out. A source that `matches_phrases` has seen the whole
/// document, so its hits stay even where title and snippet lack the phrase.
pub fn apply_operators(query: &Query, matches_phrases: bool, hits: &mut Vec<Hit>) {
    let (mut required, mut excluded) = (Vec::new(), Vec::new());
    for clause in query.clauses() {
        match clause {
            Clause::Phrase(text) if !matches_phrases => required.push(words(text)),
            Clause::Without(text) => excluded.push(words(text)),
            _ => {}
        }
    }
    required.retain(|phrase| !phrase.is_empty());
    excluded.retain(|phrase| !phrase.is_empty());
    hits.retain(|hit| query.allows_url(&hit.url));
    if required.is_empty() && excluded.is_empty() {
        return;
    }
    hits.retain(|hit| {
        let fields = [words(&hit.title), words(&hit.snippet)];
        let holds = |phrase: &[String], is_same: fn(&str, &str) -> bool| {
            let mut runs = fields.iter().flat_map(|field| field.windows(phrase.len()));
            runs.any(|run| run.iter().zip(phrase).all(|(word, wanted)| is_same(word, wanted)))
        };
        required.iter().all(|phrase| holds(phrase, |word, wanted| word == wanted))
            && !excluded.iter().any(|phrase| holds(phrase, is_form_of))
    });
}

/// Lower-case words, stop words included. `+` and `#` count, so that `-c++` spares "C".
fn words(text: &str) -> Vec<String> {
    let is_word = |piece: &&str| piece.contains(|c: char| c.is_alphanumeric() || "+#".contains(c));
    text.split_word_bounds().filter(is_word).map(str::to_lowercase).collect()
}

/// Whether `word` is `base`, its plural or its possessive. A stemmer would go too far: `-university`
/// must not remove "universe".
fn is_form_of(word: &str, base: &str) -> bool {
    match word.strip_prefix(base) {
        Some("" | "'s" | "’s") => true,
        Some("s") => base.chars().count() > 2,
        Some("es") => base.ends_with(['s', 'x', 'z', 'h', 'o']),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(query: &str, matches_phrases: bool, titles: &[&str]) -> Vec<String> {
        let hit = |title: &&str| Hit { title: title.to_string(), ..Hit::default() };
        let mut hits = titles.iter().map(hit).collect();
        apply_operators(&Query::parse(query), matches_phrases, &mut hits);
        hits.into_iter().map(|hit| hit.title).collect()
    }

    #[test]
    fn minus_removes_whole_words_and_their_plurals() {
        let titles = ["Jaguar car prices", "Jaguar CARS", "Jaguar, a carnivore", "Who cares"];
        assert_eq!(kept("jaguar -car", true, &titles), ["Jaguar, a carnivore", "Who cares"]);
        assert_eq!(kept("x -c++", true, &["C++ guide", "C guide"]), ["C guide"]);
        assert_eq!(kept("苹果 -手机", true, &["苹果手机价格", "苹果种植"]), ["苹果种植"]);
    }

    #[test]
    fn a_phrase_is_checked_unless_the_source_did() {
        let titles = ["A big-cat rescue", "The cat is big"];
        assert_eq!(kept("\"big cat\"", false, &titles), ["A big-cat rescue"]);
        assert_eq!(kept("\"big cat\"", true, &titles), titles);
        assert_eq!(kept("cat -\"big cat\"", true, &titles), ["The cat is big"]);
    }

    #[test]
    fn an_operator_without_a_word_removes_nothing() {
        assert_eq!(kept("x \"?\" -\"!\"", false, &["Plain"]), ["Plain"]);
    }
}
