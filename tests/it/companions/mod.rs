//! Bundles, fuzzy ontology folders and keyword groups.
