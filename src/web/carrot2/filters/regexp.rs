//! Regular expressions in Java's syntax, run by an engine that takes linear time.

use regex::{RegexSet, RegexSetBuilder};

const MAX_COMPILED_BYTES: usize = 1 << 20;

/// What Java spells differently or means more narrowly.
const REWRITES: [(&str, &str); 17] = [
    ("(?)", ""),
    (r"\w", "[[:word:]]"),
    (r"\W", "[[:^word:]]"),
    (r"\d", "[0-9]"),
    (r"\D", "[^0-9]"),
    (r"\h", r"[\t\p{Zs}]"),
    (r"\Z", r"\z"),
    (r"\<", "<"),
    (r"\>", ">"),
    (r"\p{Alpha}", "[[:alpha:]]"),
    (r"\p{Alnum}", "[[:alnum:]]"),
    (r"\p{Digit}", "[[:digit:]]"),
    (r"\p{Lower}", "[[:lower:]]"),
    (r"\p{Upper}", "[[:upper:]]"),
    (r"\p{Punct}", "[[:punct:]]"),
    (r"\p{Blank}", "[[:blank:]]"),
    (r"\p{XDigit}", "[[:xdigit:]]"),
];

/// The error is the pattern at fault, or else says that together they are too large.
pub fn compile(patterns: &[String]) -> Result<RegexSet, String> {
    let build = |patterns: &[String]| {
        let translated = patterns.iter().map(|pattern| translate(pattern));
        RegexSetBuilder::new(translated).size_limit(MAX_COMPILED_BYTES).build()
    };
    build(patterns).map_err(|error| {
        let is_at_fault = |pattern: &&[String]| build(pattern).is_err();
        let suspects = if matches!(error, regex::Error::Syntax(_)) { patterns } else { &[] };
        suspects.chunks(1).find(is_at_fault).map_or_else(|| error.to_string(), <[_]>::concat)
    })
}

fn translate(java: &str) -> String {
    let (mut rest, mut translated) = (java, String::new());
    while !rest.is_empty() {
        if let Some(quoted) = rest.strip_prefix(r"\Q") {
            let (literal, after) = quoted.split_once(r"\E").unwrap_or((quoted, ""));
            translated.push_str(&regex::escape(literal));
            rest = after;
        } else if let Some((from, to)) = REWRITES.iter().find(|(from, _)| rest.starts_with(from)) {
            translated.push_str(to);
            rest = &rest[from.len()..];
        } else {
            // An escaped character is copied with its backslash, so that it starts nothing.
            let mut letters = rest.chars();
            translated.extend(letters.by_ref().take(1 + usize::from(rest.starts_with('\\'))));
            rest = letters.as_str();
        }
    }
    translated
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn matches(pattern: &str, text: &str) -> bool {
        compile(&[pattern.to_owned()]).unwrap().is_match(text)
    }

    #[test]
    fn patterns_mean_what_they_do_in_java() {
        assert!(matches(r"(?)^[0-9]\s*.*", "7 Wonders") && matches("onder", "7 Wonders"));
        assert!(!matches("wonder", "7 Wonders") && matches("(?i)wonder", "7 Wonders"));
        assert!(matches(r"^[\w-]+$", "a-1") && !matches(r"^\p{Alpha}+$", "é"));
        assert!(matches(r"^\\d$", r"\d") && matches(r"^a\(?\)$", "a)"));
    }

    #[test]
    fn an_error_names_the_pattern_or_the_size() {
        assert_eq!(compile(&["a".to_owned(), "(?=b)".to_owned()]).unwrap_err(), "(?=b)");
        assert!(compile(&["(a{999}){999}".to_owned()]).unwrap_err().contains("size limit"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn quoted_text_matches_itself(text in r"[(?)\\dw.\[é]{0,8}") {
            let pattern = format!(r"^\Q{text}\E$");
            prop_assert!(matches(&pattern, &text));
        }
    }
}
