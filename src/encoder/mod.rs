//! The sentence encoder and its model files.
