//! Bundles, fuzzy folders and keyword groups.

mod bundles;
mod fuzzy;
mod keywords;

use std::path::{Path, PathBuf};

use crate::bench::Bench;

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    bundles::run(bench);
    fuzzy::run(bench);
    keywords::run(bench);
    Ok(())
}

/// A file of the data sets kept beside the repository, if it is there.
fn shared(path: &str) -> Option<PathBuf> {
    Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path)).filter(|p| p.exists())
}
