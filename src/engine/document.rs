//! The engine's input.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A search result or any other short text. Every field may be empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Document {
    /// The caller's own name for the document. It only breaks ties between equal ranks.
    pub id: Option<String>,
    pub title: String,
    pub snippet: String,
    pub url: String,
    /// Lower is better. Without one, a document's rank is its position.
    pub rank: Option<i64>,
    pub format: Format,
}

impl Document {
    /// A plain-text document with no address.
    pub fn new(title: impl Into<String>, snippet: impl Into<String>) -> Self {
        Self { title: title.into(), snippet: snippet.into(), ..Self::default() }
    }
}

/// How to read a document's title and snippet.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Text,
    Html,
    Xml,
}
