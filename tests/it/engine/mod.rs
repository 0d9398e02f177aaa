//! Folders and labels.
