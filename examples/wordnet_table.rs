//! Rebuilds the compact WordNet table that Minerva ships.
//!
//! ```text
//! apt install wordnet-base
//! cargo run --example wordnet_table
//! ```

use std::fs;
use std::path::PathBuf;

use clap::Parser;
use minerva::engine::wordnet::build_table;

#[derive(Parser)]
struct Arguments {
    /// The folder of WordNet 3.0's database files.
    #[arg(default_value = "/usr/share/wordnet")]
    database: PathBuf,
    /// Where to write the table.
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/wordnet/table.bin"))]
    output: PathBuf,
}

fn main() -> anyhow::Result<()> {
    let Arguments { database, output } = Arguments::parse();
    let table = build_table(|file| fs::read_to_string(database.join(file)))?;
    fs::write(&output, &table)?;
    println!("Wrote {} bytes to {}", table.len(), output.display());
    Ok(())
}
