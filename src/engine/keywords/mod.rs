//! Keyword groups: which terms belong together.
