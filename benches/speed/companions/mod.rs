//! Bundles, fuzzy folders and keyword groups.

mod bundles;
mod fuzzy;
mod keywords;

use crate::bench::Bench;

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    bundles::run(bench);
    fuzzy::run(bench);
    keywords::run(bench);
    Ok(())
}
