//! The word and label filters of the `dictionaries` parameter.

mod glob;
mod regexp;

use regex::RegexSet;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::Value;

use self::glob::Globs;
use super::parameters::invalid;
use super::reply::phrases;
use crate::engine::label::Filters;
use crate::engine::options::InvalidOption;

pub const WORD_FILTERS: &str = "dictionaries.wordFilters";
pub const LABEL_FILTERS: &str = "dictionaries.labelFilters";

/// Patterns cost time for each word, so each kind has a budget of text in each list.
const MAX_GLOB_BYTES: usize = 100_000;
const MAX_REGEXP_BYTES: usize = 10_000;
/// How many dropped globs of each list the reply's header names.
const MAX_NAMED_GLOBS: usize = 10;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object with exact, glob or regexp")]
pub struct Entry {
    exact: Option<Vec<String>>,
    glob: Option<Vec<String>>,
    regexp: Option<Vec<String>>,
    #[serde(rename = "@type")]
    _implementation: Option<String>,
}

/// Both lists as the request gave them.
#[derive(Debug, Default)]
pub struct Lists {
    pub words: Vec<Entry>,
    pub labels: Vec<Entry>,
}

impl Lists {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.labels.is_empty()
    }
}

pub fn read(path: &str, list: Value) -> Result<Vec<Entry>, InvalidOption> {
    let entries: Vec<Entry> = serde_json::from_value(list).map_err(|error| {
        invalid(
            path,
            "an array of objects with exact, glob or regexp, each an array of strings",
            error,
        )
    })?;
    let check = |kind: &str, limit: usize, of: fn(&Entry) -> &Option<Vec<String>>| {
        // An empty pattern is not free either.
        let bytes: usize = entries.iter().flat_map(of).flatten().map(|it| it.len().max(1)).sum();
        let refusal = || invalid(path, format!("at most {limit} bytes of {kind} patterns"), bytes);
        (bytes <= limit).then_some(()).ok_or_else(refusal)
    };
    check("glob", MAX_GLOB_BYTES, |entry| &entry.glob)?;
    check("regexp", MAX_REGEXP_BYTES, |entry| &entry.regexp)?;
    Ok(entries)
}

#[derive(Debug)]
pub struct Dictionaries {
    words: Dictionary,
    labels: Dictionary,
}

impl Dictionaries {
    /// Also returns the names of invalid globs, which Carrot2 drops rather than refuses.
    pub fn compile(lists: Lists) -> Result<(Self, Vec<String>), InvalidOption> {
        let (words, mut dropped) = Dictionary::compile(WORD_FILTERS, lists.words)?;
        let (labels, more) = Dictionary::compile(LABEL_FILTERS, lists.labels)?;
        dropped.extend(more);
        Ok((Self { words, labels }, dropped))
    }
}

impl Filters for Dictionaries {
    fn ignores_word(&self, word: &str) -> bool {
        self.words.matches(word)
    }

    fn bans_label(&self, label: &str) -> bool {
        phrases(label).any(|phrase| self.labels.matches(phrase))
    }
}

#[derive(Debug)]
struct Dictionary {
    exact: FxHashSet<String>,
    globs: Globs,
    regexps: RegexSet,
}

impl Dictionary {
    fn compile(path: &str, entries: Vec<Entry>) -> Result<(Self, Vec<String>), InvalidOption> {
        let (mut exact, mut globs) = (FxHashSet::default(), Globs::default());
        let (mut regexps, mut dropped) = (Vec::new(), Vec::new());
        for (number, entry) in entries.into_iter().enumerate() {
            exact.extend(entry.exact.into_iter().flatten());
            regexps.extend(entry.regexp.into_iter().flatten());
            for (index, pattern) in entry.glob.iter().flatten().enumerate() {
                if !globs.add(pattern) && dropped.len() < MAX_NAMED_GLOBS {
                    dropped.push(format!("{path}[{number}].glob[{index}]"));
                }
            }
        }
        let regexps = regexp::compile(&regexps).map_err(|error| {
            invalid(
                path,
                "regexp patterns of moderate size, without look-around or back-references",
                error,
            )
        })?;
        Ok((Self { exact, globs, regexps }, dropped))
    }

    fn matches(&self, text: &str) -> bool {
        self.exact.contains(text) || self.globs.matches(text) || self.regexps.is_match(text)
    }
}
