//! Text with `{name}` or `{name|filter}` in it. Any other brace is just a brace.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Debug, Clone, PartialEq)]
pub struct Placeholder {
    pub name: String,
    pub filter: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
enum Part {
    Text(String),
    Slot(Placeholder),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Template {
    parts: Vec<Part>,
}

impl Template {
    pub fn parse(text: &str) -> Self {
        let mut parts = Vec::new();
        for (position, piece) in text.split('{').enumerate() {
            let slot = piece.split_once('}').filter(|(name, _)| position > 0 && is_name(name));
            let literal = match slot {
                Some((inside, after)) => {
                    parts.push(Part::Slot(Placeholder::parse(inside)));
                    after.to_owned()
                }
                None if position > 0 => format!("{{{piece}"),
                None => piece.to_owned(),
            };
            parts.extend((!literal.is_empty()).then_some(Part::Text(literal)));
        }
        Self { parts }
    }

    /// A template that is one value and nothing else.
    pub fn of(name: &str) -> Self {
        Self { parts: vec![Part::Slot(Placeholder { name: name.to_owned(), filter: None })] }
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.parts.iter().filter_map(|part| match part {
            Part::Slot(placeholder) => Some(placeholder),
            Part::Text(_) => None,
        })
    }

    /// The placeholder, when there is nothing beside it.
    pub fn only(&self) -> Option<&Placeholder> {
        self.placeholders().next().filter(|_| self.parts.len() == 1)
    }

    /// Nothing if any placeholder has no value. `value` is also given the text so far.
    pub fn fill<'a>(
        &self,
        mut value: impl FnMut(&Placeholder, &str) -> Option<Cow<'a, str>>,
    ) -> Option<String> {
        let mut filled = String::new();
        for part in &self.parts {
            match part {
                Part::Text(text) => filled.push_str(text),
                Part::Slot(placeholder) => {
                    let text = value(placeholder, &filled)?;
                    filled.push_str(&text);
                }
            }
        }
        Some(filled)
    }
}

impl Placeholder {
    fn parse(inside: &str) -> Self {
        let (name, filter) = inside.split_once('|').map_or((inside, None), |(n, f)| (n, Some(f)));
        // OpenSearch descriptions mark optional parameters with a question mark.
        Self { name: name.trim_end_matches('?').to_owned(), filter: filter.map(str::to_owned) }
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.@|?".contains(c))
}

/// Numbers and flags are accepted as their text. The error quotes nothing, as a header may hold a key.
impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => Ok(Self::parse(&text)),
            toml::Value::Array(_) | toml::Value::Table(_) => Err(D::Error::custom("expected text")),
            scalar => Ok(Self::parse(&scalar.to_string())),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn fill(text: &str) -> Option<String> {
        Template::parse(text).fill(|slot, _| (slot.name == "a").then_some("{a}!".into()))
    }

    #[test]
    fn a_value_is_put_in_once() {
        assert_eq!(fill("x{a}y{a?}").as_deref(), Some("x{a}!y{a}!"));
        assert_eq!(fill("x{b}"), None);
    }

    #[test]
    fn other_braces_are_text() {
        assert_eq!(
            fill(r#"{"q": {a}} {!lucene} {"#).as_deref(),
            Some(r#"{"q": {a}!} {!lucene} {"#)
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn parsing_loses_no_text(text in "[{}aé. \"]{0,16}") {
            let spelled = Template::parse(&text).fill(|slot, _| Some(format!("{{{}}}", slot.name).into()));
            prop_assert_eq!(spelled, Some(text));
        }
    }
}
