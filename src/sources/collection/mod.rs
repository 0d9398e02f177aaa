//! Local collections, indexed with tantivy.
