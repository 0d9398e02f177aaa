//! `minerva cluster`: sorts the documents of a file or a folder into folders.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::ValueEnum;

use super::guidance::GuidanceFlags;
use super::tree;
use crate::config::Config;
use crate::documents::sheet::{Sheet, SheetFormat};
use crate::documents::{ColumnOptions, Columns, ReadOptions, Table, TableLimits};
use crate::engine::options::{Options, Overrides};
use crate::engine::{Clustering, Document};
use crate::search::compute::{ClusterTask, Clusterer};

#[derive(Debug, clap::Parser)]
pub struct Args {
    /// A CSV, TSV, XLSX, JSON, JSON Lines, Carrot2 XML or text file, a folder, or - for standard input
    file: PathBuf,
    /// The query that found the documents, which no label will just repeat
    #[arg(long)]
    query: Option<String>,
    /// Print the API's reply instead of a tree
    #[arg(long)]
    json: bool,
    /// Also save the table with a folder column, as .csv, .xlsx or .json
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    shown: tree::Shown,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    columns: ColumnOptions,
    #[command(flatten)]
    options: Overrides<Options>,
    #[command(flatten)]
    guidance: GuidanceFlags,
}

pub fn run(args: Args, config: Config) -> anyhow::Result<()> {
    let output = args.output.as_deref().map(Output::new).transpose()?;
    let table = Table::open(&args.file, &args.reading, TableLimits::new(&config.limits))?;
    let columns = Columns::choose(&table, &args.columns)?;
    let documents = columns.documents(&table);
    eprintln!("{}", tree::printable(&summary(&table, &columns)));
    let blank = documents.iter().filter(|d| d.title.is_empty() && d.snippet.is_empty()).count();
    if blank > 0 {
        eprintln!("Rows with no text, which go to Other: {blank}.");
    }

    let query = args.query.as_ref().unwrap_or(&table.origin().query);
    let options = Overrides::resolve(&[&config.options, &args.options]);
    let mut task = ClusterTask::new(query, documents, options);
    args.guidance.apply(&mut task, &config)?;
    let clustered = Clusterer::new(&config).cluster_blocking(&task)?;
    let clustering = &clustered.clustering;
    if !clustering.truncated.is_empty() {
        let (count, limit) = (clustering.truncated.len(), config.limits.document_chars);
        eprintln!("Documents cut to {limit} characters (limits.document_chars): {count}.");
    }
    if let Some(output) = output {
        output.save(&table, clustering)?;
    }

    let mut out = BufWriter::new(std::io::stdout().lock());
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&clustered)?)?;
    } else {
        tree::print(&mut out, clustering, args.shown, |at| describe(&task.documents[at]))?;
    }
    Ok(out.flush()?)
}

fn summary(table: &Table, columns: &Columns) -> String {
    let origin = table.origin();
    let noun = if table.len() == 1 { "document" } else { "documents" };
    let sheet = origin.sheet.as_ref().map(|name| format!(" of the sheet {name:?}"));
    let (count, sheet, notes) = (table.len(), sheet.unwrap_or_default(), origin.notes.join(" "));
    format!("Read {count} {noun}{sheet}: {}. {notes}", columns.describe(table))
}

fn describe(document: &Document) -> String {
    let text = [&document.title, &document.snippet].into_iter().find(|text| !text.is_empty());
    text.map_or("(no text)", String::as_str).to_owned()
}

pub(super) struct Output<'a> {
    path: &'a Path,
    format: SheetFormat,
}

impl<'a> Output<'a> {
    pub(super) fn new(path: &'a Path) -> anyhow::Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let format = SheetFormat::from_str(&extension, true).ok().with_context(|| {
            format!("output: expected a name that ends in .csv, .xlsx or .json, but got {path:?}")
        })?;
        Ok(Self { path, format })
    }

    fn save(&self, table: &Table, clustering: &Clustering) -> anyhow::Result<()> {
        self.write(&Sheet::from_table("Documents", table).with_folders(clustering))
    }

    pub(super) fn write(&self, sheet: &Sheet) -> anyhow::Result<()> {
        crate::documents::replace_file(self.path, &sheet.write(self.format)?)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
