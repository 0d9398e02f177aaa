//! Runs the engine away from the async threads, within bounds.
