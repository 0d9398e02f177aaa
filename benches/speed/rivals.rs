//! The other algorithms' own targets, and the Carrot2 routes.

use crate::bench::Bench;

pub fn run(_bench: &Bench) -> anyhow::Result<()> {
    Ok(())
}
