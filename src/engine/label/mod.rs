//! Names groups of documents.

/// A caller's own rules about words and labels.
pub trait Filters: std::fmt::Debug + Sync {
    /// Whether to treat this lower-cased word as a stop word.
    fn ignores_word(&self, word: &str) -> bool;
    /// Whether no folder may have this label.
    fn bans_label(&self, label: &str) -> bool;
}
