//! The compute pool and the sentence encoder.
