//! `[sources.NAME]`: a source of the operator's, or changes to a built-in one.

use std::fmt;

use serde::Deserialize;

/// Whether `text` can name a source in a URL, a flag and the configuration.
pub fn is_source_id(text: &str) -> bool {
    (1..=64).contains(&text.chars().count())
        && text.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter))
}

/// The keys as written. They are laid over the description of the source's `kind`, and checked
/// with it, when the catalogue is built.
#[derive(Clone, Default, Deserialize)]
#[serde(transparent)]
pub struct SourceConfig(pub toml::Table);

/// Shows no values, since any of them may be a secret.
impl fmt::Debug for SourceConfig {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_set().entries(self.0.keys()).finish()
    }
}
