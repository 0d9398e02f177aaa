//! Reads users' files into documents.
