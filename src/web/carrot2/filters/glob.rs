//! Carrot2's globs, which match a whole label word by word.
//!
//! `?` is one word, `*` any number and `+` at least one. There is no backtracking: `*` and `+` run
//! to the last place where the next token matches, and `*?` and `+?` to the first.

use rustc_hash::FxHashMap;

#[derive(Debug, Clone, PartialEq)]
enum Token {
    /// In lower case, and matches in any.
    Word(String),
    Quoted(String),
    AnyWord,
    Words {
        at_least: usize,
        is_greedy: bool,
    },
}

/// Each glob is filed under one of its words, so that a text meets only those that could match.
#[derive(Debug, Default)]
pub struct Globs(FxHashMap<String, Vec<Vec<Token>>>);

impl Globs {
    /// Whether the pattern is valid, and was added.
    pub fn add(&mut self, pattern: &str) -> bool {
        let Some(tokens) = parse(pattern) else { return false };
        let word = tokens.iter().find_map(|token| match token {
            Token::Word(word) | Token::Quoted(word) => Some(word.to_lowercase()),
            Token::AnyWord | Token::Words { .. } => None,
        });
        word.map(|word| self.0.entry(word).or_default().push(tokens)).is_some()
    }

    pub fn matches(&self, text: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let words: Vec<_> =
            text.split_whitespace().map(|word| (word, word.to_lowercase())).collect();
        let mut candidates = words.iter().filter_map(|(_, lower)| self.0.get(lower)).flatten();
        candidates.any(|tokens| unmatched(tokens, &words).is_some_and(<[_]>::is_empty))
    }
}

/// A word as written, and in lower case.
type Word<'a> = (&'a str, String);

/// The words that are left once every token has matched.
fn unmatched<'a>(tokens: &[Token], mut words: &'a [Word<'a>]) -> Option<&'a [Word<'a>]> {
    let accepts = |token: &Token, (written, lower): &Word| match token {
        Token::Word(word) => word == lower,
        Token::Quoted(word) => word == written,
        Token::AnyWord | Token::Words { .. } => true,
    };
    for (index, token) in tokens.iter().enumerate() {
        let &Token::Words { at_least, is_greedy } = token else {
            words = words.split_first().filter(|(word, _)| accepts(token, word))?.1;
            continue;
        };
        words = words.get(at_least..)?;
        let skipped = match tokens.get(index + 1) {
            None => words.len(),
            Some(next) if is_greedy => words.iter().rposition(|word| accepts(next, word))?,
            Some(next) => words.iter().position(|word| accepts(next, word))?,
        };
        words = &words[skipped..];
    }
    Some(words)
}

fn parse(pattern: &str) -> Option<Vec<Token>> {
    let (mut rest, mut tokens) = (pattern.trim_start(), Vec::new());
    while !rest.is_empty() {
        let (token, after) = next_token(rest)?;
        if matches!((tokens.last(), &token), (Some(Token::Words { .. }), Token::Words { .. })) {
            return None;
        }
        tokens.push(token);
        rest = after.trim_start();
    }
    Some(tokens)
}

fn next_token(text: &str) -> Option<(Token, &str)> {
    let (first, after) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    match first {
        "?" => return Some((Token::AnyWord, after)),
        "*" | "*?" | "+" | "+?" => {
            let at_least = usize::from(first.starts_with('+'));
            return Some((Token::Words { at_least, is_greedy: !first.ends_with('?') }, after));
        }
        _ => {}
    }
    let (mut letters, mut word) = (text.chars(), String::new());
    let quote = text.starts_with(['"', '\'']).then(|| letters.next()).flatten();
    loop {
        match (letters.next(), quote) {
            (Some('\\'), _) => word.push(letters.next()?),
            (Some(letter), Some(quote)) if letter == quote => {
                return Some((Token::Quoted(word), letters.as_str()));
            }
            (None, Some(_)) | (Some('*' | '+' | '?'), None) => return None,
            (Some(letter), _) if quote.is_some() || !letter.is_whitespace() => word.push(letter),
            _ => return Some((Token::Word(word.to_lowercase()), letters.as_str())),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn matches(pattern: &str, text: &str) -> bool {
        let mut globs = Globs::default();
        assert!(globs.add(pattern), "{pattern}");
        globs.matches(text)
    }

    #[test]
    fn wildcards_stand_for_whole_words() {
        assert!(matches("* home page *", "Home Page") && matches("* about *", "All About Owls"));
        assert!(!matches("home", "Home Page") && !matches("* home *", "Homes"));
        assert!(
            matches("big ?", "Big Cat")
                && !matches("big ?", "Big")
                && !matches("big ?", "Big Fat Cat")
        );
        assert!(matches("+ apple", "Big Red Apple") && !matches("+ apple", "Apple"));
    }

    #[test]
    fn a_wildcard_does_not_backtrack() {
        assert!(!matches("* a b *", "a b a") && matches("*? a b *", "a b a"));
        assert!(matches("* a b", "a a b") && !matches("*? a b", "a a b"));
    }

    #[test]
    fn quotes_and_backslashes_make_literals() {
        assert!(matches("\"IT\" *", "IT Jobs") && !matches("'IT' *", "It Jobs"));
        assert!(
            matches(r"c\+\+", "C++") && matches("\"*\"", "*") && matches("don't *", "Don't Lie")
        );
    }

    #[test]
    fn invalid_patterns_are_not_added() {
        for pattern in ["", "pd*", "*", "? +", "a * + b", "\"open", "a\\"] {
            assert!(!Globs::default().add(pattern), "{pattern}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_glob_matches_only_texts_with_a_word_of_its_own(
            pattern in r#"[aÉ*+?"'\\ ]{0,10}"#,
            text in "[abé ]{0,8}",
        ) {
            let mut globs = Globs::default();
            let is_valid = globs.add(&pattern);
            prop_assert!(!globs.matches(&text) || is_valid && text.contains(['a', 'é']));
        }
    }
}
