//! Bundles: a few good sets rather than one list.
