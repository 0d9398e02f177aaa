//! The concept matrix: WordNet's meanings in place of words.
//!
//! A word stands for its most frequent meaning, so that "car" meets "automobile", and more faintly
//! for the kinds and topics above that meaning, so that "lion" meets "tiger". A word that WordNet
//! lacks, as most names are, stands for itself.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::engine::represent::{Entry, Vectors, tf_idf};
use crate::engine::text::{Corpus, Field, Gap, Language, TermId, Token};
use crate::engine::wordnet::{self, PartOfSpeech, Relation, Synset};
use crate::engine::{Cancel, EngineError};

/// What the concept just above a word's own counts for. Each further level counts half as much.
const BROADER_WEIGHT: f32 = 0.4;
const BROADER_LEVELS: usize = 3;
const TITLE_WEIGHT: f32 = 2.0;
const WEAK_WEIGHT: f32 = 0.3;

pub fn vectors(corpus: &Corpus, cancel: &Cancel) -> Result<Vectors, EngineError> {
    let mut lexicon = Lexicon::new(corpus);
    // WordNet is English, and would read other languages' words as their false friends.
    if corpus.language() == Language::ENGLISH {
        for document in 0..corpus.len() {
            cancel.check()?;
            expressions(corpus, document).for_each(|tokens| lexicon.learn(document, tokens));
        }
    }
    let dimensions = corpus.terms().len() + lexicon.dimensions.len();
    Ok(tf_idf(corpus.len(), dimensions, |document, features| {
        for tokens in expressions(corpus, document) {
            let stress = if tokens[0].field == Field::Title { TITLE_WEIGHT } else { 1.0 };
            match (lexicon.features(tokens), tokens) {
                ([], [word]) if corpus.term(word.term).is_weak => {
                    features.push((word.term, WEAK_WEIGHT))
                }
                ([], [word]) => features.push((word.term, stress)),
                (concepts, _) => {
                    features.extend(concepts.iter().map(|&(at, amount)| (at, stress * amount)))
                }
            }
        }
    }))
}

/// A document's words, and its pairs of words that could be one concept, such as "big cat".
fn expressions<'a>(corpus: &'a Corpus, document: usize) -> impl Iterator<Item = &'a [Token]> {
    let recurs =
        |token: &Token| corpus.is_content(token) && corpus.term(token.term).document_count > 1;
    let tokens = corpus.tokens(document);
    let words = tokens.chunks(1).filter(|word| corpus.is_content(&word[0]));
    let pairs = tokens.windows(2);
    words.chain(pairs.filter(move |pair| pair[1].gap == Gap::Space && pair.iter().all(recurs)))
}

/// The concepts of each expression, looked up once.
struct Lexicon<'a> {
    corpus: &'a Corpus<'a>,
    known: FxHashMap<(TermId, Option<TermId>), Range<usize>>,
    features: Vec<Entry>,
    /// Concepts are numbered after the terms.
    dimensions: FxHashMap<Synset, u32>,
}

impl<'a> Lexicon<'a> {
    fn new(corpus: &'a Corpus<'a>) -> Self {
        let (known, dimensions) = Default::default();
        Self { corpus, known, features: Vec::new(), dimensions }
    }

    fn key(tokens: &[Token]) -> (TermId, Option<TermId>) {
        (tokens[0].term, tokens.get(1).map(|second| second.term))
    }

    fn features(&self, tokens: &[Token]) -> &[Entry] {
        self.known.get(&Self::key(tokens)).map_or(&[], |range| &self.features[range.clone()])
    }

    fn learn(&mut self, document: usize, tokens: &[Token]) {
        if self.known.contains_key(&Self::key(tokens)) {
            return;
        }
        let start = self.features.len();
        let is_weak = tokens.iter().all(|token| self.corpus.term(token.term).is_weak);
        if !is_weak && let Some(sense) = wordnet::senses(self.corpus.text(document, tokens)).first()
        {
            self.add(sense.synset, 1.0);
            self.add_broader(sense.synset, BROADER_WEIGHT, BROADER_LEVELS);
        }
        self.known.insert(Self::key(tokens), start..self.features.len());
    }

    fn add(&mut self, synset: Synset, amount: f32) {
        let next = (self.corpus.terms().len() + self.dimensions.len()) as u32;
        self.features.push((*self.dimensions.entry(synset).or_insert(next), amount));
    }

    fn add_broader(&mut self, synset: Synset, amount: f32, levels: usize) {
        if levels == 0 {
            return;
        }
        // What is above a verb, such as "move" or "change", says nothing of a topic.
        let kinds = synset.parents().filter(|_| synset.part_of_speech() == PartOfSpeech::Noun);
        let others = [Relation::Topic, Relation::PartOf, Relation::Noun];
        for broader in
            kinds.take(1).chain(others.iter().filter_map(|&it| synset.related(it).next()))
        {
            self.add(broader, amount);
            self.add_broader(broader, amount / 2.0, levels - 1);
        }
    }
}
