//! The search heuristics and the laboratory.

use crate::bench::Bench;

pub fn run(_bench: &Bench) -> anyhow::Result<()> {
    Ok(())
}
