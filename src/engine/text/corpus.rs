//! A list of documents, analysed once for everything that follows.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::boilerplate::mark_site_name;
use super::detect::Votes;
use super::language::{LanguageSet, Rules, stopped_in};
use super::vocabulary::Vocabulary;
use super::words::{fold, for_each_word};
use super::{Analyzer, Field, Gap, Language, Passage, Term, TermId, Token};
use crate::engine::{EngineError, Job};

/// Documents are numbered by rank here. [`Passage::position`] leads back to the caller's list.
#[derive(Debug, Clone)]
pub struct Corpus<'a> {
    passages: Vec<Passage<'a>>,
    tokens: Vec<Token>,
    /// Where each document's tokens start, and where the last one's end.
    starts: Vec<usize>,
    vocabulary: Vocabulary,
    language: Language,
}

/// One way of writing a word. Folding and stemming are done once for each, not for each token.
struct Spelling {
    folded: Range<usize>,
    stopped_in: LanguageSet,
    occurrences: u32,
    /// Whose stemmer it gets: the main language's if any document in that language has it.
    language: Option<Language>,
}

impl<'a> Corpus<'a> {
    pub fn new(job: &Job<'a>) -> Result<Self, EngineError> {
        let passages = Passage::ranked(job.documents, job.max_chars);
        let mut scan = Scan::new(&passages, job)?;
        let language = Language::from_code(&job.options.language)
            .unwrap_or_else(|| scan.main_language(&passages));
        let rules = scan.mark_stop_words(language);
        let (vocabulary, terms) = scan.stem(language, &rules, job)?;
        let is_ignored = |spelling: &Spelling| {
            job.filters.is_some_and(|f| f.ignores_word(&scan.folded[spelling.folded.clone()]))
        };
        let ignored: Vec<bool> = scan.spellings.iter().map(is_ignored).collect();

        let Scan { mut tokens, starts, .. } = scan;
        for token in &mut tokens {
            token.is_stop |= ignored[token.term as usize];
            token.term = terms[token.term as usize];
        }
        let mut corpus = Self { passages, tokens, starts, vocabulary, language };
        corpus.mark_terms(job);
        corpus.count_documents();
        Ok(corpus)
    }

    fn mark_terms(&mut self, job: &Job) {
        let analyzer = Analyzer::new(self.language);
        let query: FxHashSet<_> = analyzer.terms(job.query).into_iter().collect();
        let banned: FxHashSet<_> =
            job.options.banned_words.iter().flat_map(|word| analyzer.terms(word)).collect();
        for id in 0..self.vocabulary.terms.len() {
            let stem = self.vocabulary.stem(id as TermId);
            let marks = (query.contains(stem), banned.contains(stem));
            let term = &mut self.vocabulary.terms[id];
            (term.in_query, term.is_banned) = marks;
        }
    }

    fn count_documents(&mut self) {
        let mut last_seen_in = vec![usize::MAX; self.vocabulary.terms.len()];
        for (document, passage) in self.passages.iter().enumerate() {
            let tokens = &mut self.tokens[self.starts[document]..self.starts[document + 1]];
            mark_site_name(passage, tokens);
            for token in tokens {
                let term = &mut self.vocabulary.terms[token.term as usize];
                token.is_stop |= term.is_banned;
                if !token.is_stop && last_seen_in[token.term as usize] != document {
                    last_seen_in[token.term as usize] = document;
                    term.document_count += 1;
                }
            }
        }
    }

    pub fn len(&self) -> usize {
        self.passages.len()
    }

    pub fn is_empty(&self) -> bool {
        self.passages.is_empty()
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn passages(&self) -> &[Passage<'a>] {
        &self.passages
    }

    /// A document's words in order, title first, stop words included.
    pub fn tokens(&self, document: usize) -> &[Token] {
        &self.tokens[self.starts[document]..self.starts[document + 1]]
    }

    pub fn terms(&self) -> &[Term] {
        &self.vocabulary.terms
    }

    pub fn term(&self, term: TermId) -> &Term {
        &self.vocabulary.terms[term as usize]
    }

    pub fn stem(&self, term: TermId) -> &str {
        self.vocabulary.stem(term)
    }

    /// The source text of consecutive tokens from one field of a document.
    pub fn text(&self, document: usize, tokens: &[Token]) -> &str {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return "" };
        &self.passages[document].field(first.field)[first.start as usize..last.end as usize]
    }
}

/// The first pass over the text. Until stemming, a token's `term` is the index of its spelling.
struct Scan {
    tokens: Vec<Token>,
    starts: Vec<usize>,
    spellings: Vec<Spelling>,
    folded: String,
}

impl Scan {
    fn new(passages: &[Passage], job: &Job) -> Result<Self, EngineError> {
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
                    let id = *ids.entry(&text[start..end]).or_insert_with(|| {
                        let from = folded.len();
                        fold(&text[start..end], &mut folded);
                        spellings.push(Spelling {
                            folded: from..folded.len(),
                            stopped_in: stopped_in(&folded[from..]),
                            occurrences: 0,
                            language: None,
                        });
                        spellings.len() as TermId - 1
                    });
                    spellings[id as usize].occurrences += 1;
                    let between = previous_end.replace(end).map(|from| &text[from..start]);
                    tokens.push(Token {
                        term: id,
                        start: start as u32,
                        end: end as u32,
                        field,
                        gap: between.map_or(Gap::Break, Gap::between_words),
                        is_stop: false,
                        is_site_name: false,
                    });
                });
            }
            starts.push(tokens.len());
        }
        Ok(Self { tokens, starts, spellings, folded })
    }

    fn main_language(&self, passages: &[Passage]) -> Language {
        let mut votes = Votes::new();
        self.spellings.iter().for_each(|word| votes.add(word.stopped_in, word.occurrences));
        votes.main_language(passages.iter().flat_map(|p| [&*p.title, &*p.snippet]))
    }

    /// Judges each document by its own language, and returns the rules of the languages found.
    fn mark_stop_words(&mut self, main: Language) -> FxHashMap<Language, Rules> {
        let mut rules = FxHashMap::from_iter([(main, Rules::new(main))]);
        let (main_bit, main_stops) = (main.bit(), rules[&main].stop_languages);
        for bounds in self.starts.windows(2) {
            let tokens = &mut self.tokens[bounds[0]..bounds[1]];
            let sets = tokens.iter().map(|token| self.spellings[token.term as usize].stopped_in);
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

    fn stem(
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
