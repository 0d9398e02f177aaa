//! Undoes regular English endings. Irregular forms are words of the table in their own right.

use super::PartOfSpeech::{self, Adjective, Noun, Verb};

/// WordNet's rules of detachment: an ending, and what takes its place.
const RULES: [(&str, &str, PartOfSpeech); 19] = [
    ("s", "", Noun),
    ("ses", "s", Noun),
    ("xes", "x", Noun),
    ("zes", "z", Noun),
    ("ches", "ch", Noun),
    ("shes", "sh", Noun),
    ("men", "man", Noun),
    ("ies", "y", Noun),
    ("s", "", Verb),
    ("ies", "y", Verb),
    ("es", "", Verb),
    ("ed", "e", Verb),
    ("ed", "", Verb),
    ("ing", "e", Verb),
    ("ing", "", Verb),
    ("er", "e", Adjective),
    ("est", "e", Adjective),
    ("er", "", Adjective),
    ("est", "", Adjective),
];

/// Without this, "as" would be a plural and "bed" a form of "be".
const SHORTEST_BASE: usize = 3;

/// Calls `visit` with each form that `word` could be an inflection of, whether it exists or not.
pub fn for_each_base(word: &str, mut visit: impl FnMut(&str, PartOfSpeech)) {
    let word = word.to_ascii_lowercase();
    if word.ends_with("ss") {
        return;
    }
    for (ending, replacement, part) in RULES {
        if let Some(stem) = word.strip_suffix(ending)
            && stem.len() + replacement.len() >= SHORTEST_BASE
        {
            visit(&[stem, replacement].concat(), part);
        }
    }
}

/// Calls `visit` with each regular inflection that `base` could have, whether it exists or not.
pub fn for_each_form(base: &str, mut visit: impl FnMut(&str, PartOfSpeech)) {
    for (ending, replacement, part) in RULES {
        if let Some(stem) = base.strip_suffix(replacement) {
            visit(&[stem, ending].concat(), part);
        }
    }
}
