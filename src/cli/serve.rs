//! `minerva serve`

use crate::config::Config;

#[derive(Debug, clap::Parser)]
pub struct Args {}

pub fn run(_args: Args, _config: Config) -> anyhow::Result<()> {
    super::block_on(async { anyhow::bail!("this command is not built yet") })
}

impl Args {
    /// The arguments of a bare `minerva`.
    pub fn from_environment() -> Self {
        clap::Parser::parse_from(["minerva"])
    }
}
