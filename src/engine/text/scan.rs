//! The pass over a corpus's text that finds its words, their language and their stems.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::detect::Votes;
use super::language::{LanguageSet, Rules, stopped_in};
use super::vocabulary::Vocabulary;
use super::words::{fold, for_each_word, is_capitalised};
use super::{Field, Gap, Language, Passage, TermId, Token};
use crate::engine::{EngineError, Job};

/// One way of writing a word. Folding and stemming are done once for each, not for each token.
struct Spelling {
    folded: Range<usize>,
    stopped_in: LanguageSet,
    /// How many of its occurrences count towards the main language.
    votes: u32,
    /// Whose stemmer it gets: the main language's if any document in that language has it.
    language: Option<Language>,
}

/// A word as a key that ignores ASCII case, so that "Cars" and "cars" are stemmed only once.
#[derive(Eq)]
struct Caseless<'a>(&'a str);

impl PartialEq for Caseless<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.0.eq_ignore_ascii_case(other.0)
    }
}

impl Hash for Caseless<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.bytes().for_each(|byte| hasher.write_u8(byte | 0x20));
    }
}

/// Until stemming, a token's `term` is the index of its spelling.
pub(super) struct Scan {
    pub tokens: Vec<Token>,
    pub starts: Vec<usize>,
    spellings: Vec<Spelling>,
    folded: String,
}

impl Scan {
    pub fn new(passages: &[Passage], job: &Job) -> Result<Self, EngineError> {
        let bytes: usize = passages.iter().map(|p| p.title.len() + p.snippet.len()).sum();
        // Prose has a word for every six bytes, and new spellings get rarer as it goes on.
        let (words, distinct) = (bytes / 6, (bytes / 12).min(1 << 15));
        let mut ids = FxHashMap::with_capacity_and_hasher(distinct, Default::default());
        let mut spellings = Vec::<Spelling>::with_capacity(distinct);
        let (mut tokens, mut starts) = (Vec::with_capacity(words), vec![0]);
        let mut folded = String::with_capacity(8 * distinct);
        for passage in passages {
            job.cancel.check()?;
            for field in [Field::Title, Field::Snippet] {
                let (text, mut previous_end) = (passage.field(field), None);
                for_each_word(text, |Range { start, end }| {
                    let id = *ids.entry(Caseless(&text[start..end])).or_insert_with(|| {
                        let from = folded.len();
                        fold(&text[start..end], &mut folded);
                        spellings.push(Spelling {
                            folded: from..folded.len(),
                            stopped_in: stopped_in(&folded[from..]),
                            votes: 0,
                            language: None,
                        });
                        spellings.len() as TermId - 1
                    });
                    let is_capitalised = is_capitalised(&text[start..end]);
                    spellings[id as usize].votes += u32::from(!is_capitalised);
                    let between = previous_end.replace(end).map(|from| &text[from..start]);
                    tokens.push(Token {
                        term: id,
                        start: start as u32,
                        end: end as u32,
                        field,
                        gap: between.map_or(Gap::Break, Gap::between_words),
                        is_stop: false,
                        is_capitalised,
                        is_site_name: false,
                    });
                });
            }
            starts.push(tokens.len());
        }
        Ok(Self { tokens, starts, spellings, folded })
    }

    pub fn main_language(&self, passages: &[Passage]) -> Language {
        let mut votes = Votes::new();
        self.spellings.iter().for_each(|word| votes.add(word.stopped_in, word.votes));
        votes.main_language(passages.iter().flat_map(|p| [&*p.title, &*p.snippet]))
    }

    /// Judges each document by its own language, and returns the rules of the languages found.
    pub fn mark_stop_words(&mut self, main: Language) -> FxHashMap<Language, Rules> {
        let mut rules = FxHashMap::from_iter([(main, Rules::new(main))]);
        let (main_bit, main_stops) = (main.bit(), rules[&main].stop_languages);
        for bounds in self.starts.windows(2) {
            let tokens = &mut self.tokens[bounds[0]..bounds[1]];
            let voters = tokens.iter().filter(|token| !token.is_capitalised);
            let sets = voters.map(|token| self.spellings[token.term as usize].stopped_in);
            let own = sets.clone().filter(|set| set & main_bit != 0).count();
            let foreign = sets.clone().filter(|&set| set != 0).count() - own;
            let mut language = main;
            if foreign > own {
                let mut votes = Votes::new();
                sets.for_each(|set| votes.add(set, 1));
                language = votes.document_language(main);
            }
            let own_rules = rules.entry(language).or_insert_with(|| Rules::new(language));
            for token in tokens {
                let spelling = &mut self.spellings[token.term as usize];
                token.is_stop = spelling.stopped_in & (main_stops | own_rules.stop_languages) != 0;
                if language == main || spelling.language.is_none() {
                    spelling.language = Some(language);
                }
            }
        }
        rules
    }

    pub fn ignored_spellings(&self, job: &Job) -> Result<Vec<bool>, EngineError> {
        let is_ignored = |spelling: &Spelling| {
            job.cancel.check()?;
            let word = &self.folded[spelling.folded.clone()];
            Ok(job.filters.is_some_and(|filters| filters.ignores_word(word)))
        };
        self.spellings.iter().map(is_ignored).collect()
    }

    pub fn stem(
        &self,
        main: Language,
        rules: &FxHashMap<Language, Rules>,
        job: &Job,
    ) -> Result<(Vocabulary, Vec<TermId>), EngineError> {
        let mut stems = String::with_capacity(self.folded.len());
        let mut ranges = Vec::with_capacity(self.spellings.len());
        for spelling in &self.spellings {
            job.cancel.check()?;
            let start = stems.len() as u32;
            let rules = &rules[&spelling.language.unwrap_or(main)];
            rules.push_term(&self.folded[spelling.folded.clone()], &mut stems);
            ranges.push(start..stems.len() as u32);
        }
        Ok(Vocabulary::new(stems, &ranges))
    }
}
