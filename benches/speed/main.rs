//! Times Minerva through the library, the HTTP API, the pages and the command line.
//!
//! `cargo bench` runs every case, and `cargo bench -- PATTERN` those whose names match.
//! `docs/speed.md` explains the method.

mod accounts;
mod bench;
mod carrot2;
mod clustering;
mod companions;
mod encoder;
mod fan_out;
mod files;
mod framework;
mod inputs;
mod load;
mod program;
mod rivals;
mod source;
mod web;

use clap::Parser;

use bench::{Bench, Settings};

fn main() -> anyhow::Result<()> {
    let bench = Bench::new(Settings::parse())?;
    clustering::run(&bench)?;
    encoder::run(&bench)?;
    carrot2::run(&bench)?;
    framework::run(&bench)?;
    rivals::run(&bench)?;
    files::run(&bench)?;
    companions::run(&bench)?;
    fan_out::run(&bench)?;
    web::run(&bench)?;
    accounts::run(&bench)?;
    load::run(&bench)?;
    bench.finish()
}
