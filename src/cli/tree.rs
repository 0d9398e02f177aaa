//! Prints folders as a tree.
