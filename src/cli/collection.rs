//! `minerva collection`

use crate::config::Config;

#[derive(Debug, clap::Parser)]
pub struct Args {}

pub fn run(_args: Args, _config: Config) -> anyhow::Result<()> {
    super::block_on(async { anyhow::bail!("this command is not built yet") })
}
