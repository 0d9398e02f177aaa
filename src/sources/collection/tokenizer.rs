//! Gives tantivy the engine's terms, so that searching and clustering agree on what a word is.

use std::ops::Range;

use tantivy::tokenizer::{Token, TokenStream, Tokenizer};

use crate::engine::text::{Analyzer, Word, is_unspaced};

/// The terms under which a word is indexed. Where words are written without spaces, a dictionary
/// cuts a query and a sentence at different places, so each letter is a term and a word is found
/// as a phrase of them.
pub(super) fn pieces<'a>(word: &Word<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let by_letter = word.term.starts_with(is_unspaced);
    word.term.split_inclusive(move |_| by_letter)
}

#[derive(Clone)]
pub(super) struct EngineTokenizer {
    analyzer: Analyzer,
    /// The terms of the current text, end to end. Both buffers are reused from text to text.
    terms: String,
    ranges: Vec<Range<usize>>,
    token: Token,
}

impl EngineTokenizer {
    pub fn new(analyzer: Analyzer) -> Self {
        Self { analyzer, terms: String::new(), ranges: Vec::new(), token: Token::default() }
    }
}

impl Tokenizer for EngineTokenizer {
    type TokenStream<'a> = Terms<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> Terms<'a> {
        let Self { analyzer, terms, ranges, token } = self;
        terms.clear();
        ranges.clear();
        token.reset();
        analyzer.for_each(text, |word| {
            for piece in pieces(&word) {
                ranges.push(terms.len()..terms.len() + piece.len());
                terms.push_str(piece);
            }
        });
        Terms { terms, ranges: ranges.iter(), token }
    }
}

pub(super) struct Terms<'a> {
    terms: &'a str,
    ranges: std::slice::Iter<'a, Range<usize>>,
    token: &'a mut Token,
}

impl TokenStream for Terms<'_> {
    fn advance(&mut self) -> bool {
        let Some(range) = self.ranges.next() else { return false };
        self.token.position = self.token.position.wrapping_add(1);
        self.token.text.clear();
        self.token.text.push_str(&self.terms[range.clone()]);
        true
    }

    fn token(&self) -> &Token {
        self.token
    }

    fn token_mut(&mut self) -> &mut Token {
        self.token
    }
}
