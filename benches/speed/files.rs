//! File readers, collections and exports.

use crate::bench::Bench;

pub fn run(_bench: &Bench) -> anyhow::Result<()> {
    Ok(())
}
