//! The names people give to themselves and to their tokens.

use unicode_normalization::UnicodeNormalization;

use super::Invalid;

const MAX_NAME_CHARS: usize = 64;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Username(String);

impl Username {
    pub fn parse(text: &str) -> Result<Self, Invalid> {
        checked_name("username", text).map(Self)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Equal for names that differ only in case or in Unicode form.
    pub(super) fn key(&self) -> String {
        self.0.nfkc().flat_map(char::to_lowercase).collect()
    }
}

/// The key of a name as it was typed. One that no account could have gets a key that none has.
pub(super) fn key_of(typed: &str) -> String {
    Username::parse(typed).map(|name| name.key()).unwrap_or_default()
}

pub(super) fn checked_name(field: &'static str, text: &str) -> Result<String, Invalid> {
    let text = text.trim();
    Invalid::unless_length_in(1..=MAX_NAME_CHARS, field, text)?;
    match text.chars().find(|&character| is_invisible(character)) {
        None => Ok(text.to_owned()),
        Some(character) => Err(Invalid {
            field,
            expected: "visible characters".to_owned(),
            received: format!("U+{:04X}", u32::from(character)),
        }),
    }
}

/// Characters that would let one name pass for another or rewrite a terminal's line. The joiners
/// U+200C and U+200D are allowed, because Persian and other scripts need them.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}')
        || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn case_and_unicode_form_do_not_make_a_new_name() {
        let key = |text| Username::parse(text).unwrap().key();
        assert_eq!(key(" José "), key("JOSE\u{301}"));
        assert_eq!(key("ａｄａ"), key("ada"));
    }

    #[test]
    fn empty_long_and_invisible_names_are_refused() {
        for text in ["", "  ", &"x".repeat(65), "a\0b", "a\u{202E}b", "a\nb"] {
            assert_eq!(Username::parse(text).unwrap_err().field, "username");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn an_accepted_name_is_accepted_again_and_safe_to_store(text in "(?s).{0,70}") {
            if let Ok(name) = Username::parse(&text) {
                prop_assert!(!name.key().contains('\0'));
                prop_assert_eq!(Username::parse(name.as_str()).unwrap(), name);
            }
        }
    }
}
