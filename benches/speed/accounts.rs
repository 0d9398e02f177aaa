//! Logins, tokens and preferences.

use crate::bench::Bench;

pub fn run(_bench: &Bench) -> anyhow::Result<()> {
    Ok(())
}
