//! Bundles, fuzzy folders and keyword groups.

use crate::bench::Bench;

pub fn run(_bench: &Bench) -> anyhow::Result<()> {
    Ok(())
}
