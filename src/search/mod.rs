//! Asks the sources, merges their results and has them clustered.

pub mod compute;
