//! Search backends, fan-out and merging.
