//! Turns analysed text into vectors.
