//! `minerva bundles`: chooses bundles from a catalogue, or reading packs from a search.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::ensure;

use super::tree::printable;
use crate::config::Config;
use crate::documents::catalogue::{CatalogueOptions, Listing, pair_limits};
use crate::documents::{ReadOptions, Table, TableLimits};
use crate::engine::Cancel;
use crate::engine::bundles::{BundleOptions, BundlesReply, Offer};
use crate::engine::options::Overrides;
use crate::search::packs::{PacksReply, reading_packs};
use crate::search::{Outcome, SearchOptions, Searcher};
use crate::sources::Access;

#[derive(Debug, clap::Parser)]
pub struct Args {
    /// A table with a row for each item, or - for standard input
    #[arg(required_unless_present = "search")]
    file: Option<PathBuf>,
    /// Make reading packs from the results of this query instead
    #[arg(long, value_name = "QUERY", conflicts_with_all = ["file", "pairs", "output"])]
    search: Option<String>,
    /// The sources to search, with commas between them
    #[arg(long, value_name = "IDS", requires = "search")]
    sources: Option<String>,
    /// A table with two ids and a similarity on each line
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// Also show cohesion and diversity at each γ from 0.1 to 0.9
    #[arg(long)]
    trade_off: bool,
    /// Print the API's reply instead of a list
    #[arg(long)]
    json: bool,
    /// Also save the bundled rows, as .csv, .xlsx or .json
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Overrides<BundleOptions>,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    catalogue: CatalogueOptions,
}

pub fn run(args: Args, config: Config) -> anyhow::Result<()> {
    let options = Overrides::resolve(&[&config.bundles, &args.options]);
    let mut out = BufWriter::new(io::stdout().lock());
    match &args.file {
        Some(file) => {
            let table = Table::open(file, &args.reading, TableLimits::new(&config.limits))?;
            from_catalogue(&mut out, &table, &args, options, &config)?;
        }
        None => from_search(&mut out, &args, options, &config)?,
    }
    Ok(out.flush()?)
}

fn from_catalogue(
    out: &mut impl Write,
    table: &Table,
    args: &Args,
    options: BundleOptions,
    config: &Config,
) -> anyhow::Result<()> {
    let output = args.output.as_deref().map(super::cluster::Output::new).transpose()?;
    let reading = ReadOptions { encoding: args.reading.encoding.clone(), ..ReadOptions::default() };
    let pairs =
        args.pairs.as_ref().map(|path| Table::open(path, &reading, pair_limits(&config.limits)));
    let pairs = pairs.transpose()?;
    let listing = Listing::new(table, pairs.as_ref(), &args.catalogue)?;
    eprintln!("{}", printable(&format!("Read {listing}. {}", table.origin().notes.join(" "))));

    let (texts, cancel) =
        (listing.texts(Overrides::resolve(&[&config.options]))?, Cancel::default());
    let offer =
        listing.catalogue(&texts, &cancel)?.offer(&texts, &options, args.trade_off, &cancel)?;
    if let Some(output) = output {
        output.write(&listing.sheet(&offer.chosen))?;
    }
    if args.json {
        let ids = listing.ids();
        let reply = BundlesReply::new(&offer, options, |item| ids[item].as_str().into());
        return Ok(writeln!(out, "{}", serde_json::to_string(&reply)?)?);
    }
    let rows = listing.summaries(&texts);
    Ok(print(out, &offer, |item| rows[item].to_vec())?)
}

fn from_search(
    out: &mut impl Write,
    args: &Args,
    options: BundleOptions,
    config: &Config,
) -> anyhow::Result<()> {
    let searcher = Searcher::new(config)?;
    let search = search_options(config, args.sources.as_deref())?;
    let plan = searcher.plan(args.search.as_deref().unwrap_or_default(), &search, Access::Full)?;
    let list = super::block_on(async { Ok(searcher.search(&plan).await) })?;
    for source in &list.sources {
        source.message.iter().for_each(|why| eprintln!("{} {why}.", source.name));
    }
    ensure!(list.outcome() != Outcome::AllFailed, "no source answered");

    let (query, results) = (plan.query.keywords(), plan.personalise(&list.results));
    let (text_options, cancel) = (Overrides::resolve(&[&config.options]), Cancel::default());
    let offer = reading_packs(&query, &results, text_options, &options, args.trade_off, &cancel)?;
    if args.json {
        let reply = PacksReply::new(&offer, options, results, &list.sources);
        return Ok(writeln!(out, "{}", serde_json::to_string(&reply)?)?);
    }
    Ok(print(out, &offer, |item| vec![results[item].title.clone(), results[item].url.clone()])?)
}

/// The operator's search options, with the sources of a `--sources` flag.
pub(super) fn search_options(
    config: &Config,
    sources: Option<&str>,
) -> anyhow::Result<SearchOptions> {
    let mut chosen = Overrides::default();
    if let Some(sources) = sources {
        chosen.set_text("sources", sources)?;
    }
    Ok(Overrides::resolve(&[&config.search.options, &chosen]))
}

fn print(
    out: &mut impl Write,
    offer: &Offer,
    cells: impl Fn(usize) -> Vec<String>,
) -> io::Result<()> {
    for (bundle, number) in offer.chosen.bundles.iter().zip(1..) {
        let label = printable(bundle.label.as_deref().unwrap_or("Bundle"));
        writeln!(out, "{number}. {label} (cost {})", bundle.rounded_cost())?;
        for &item in &bundle.items {
            let cells: Vec<_> = cells(item).into_iter().filter(|cell| !cell.is_empty()).collect();
            writeln!(out, "   {}", printable(&cells.join(" · ")))?;
        }
    }
    writeln!(out, "\n{:>5} {:>10} {:>10} {:>10}", "gamma", "cohesion", "diversity", "objective")?;
    let is_listed = offer.trade_off.iter().any(|other| other.gamma == offer.chosen.gamma);
    for row in offer.trade_off.iter().chain((!is_listed).then_some(&offer.chosen)) {
        writeln!(
            out,
            "{:>5} {:>10.3} {:>10.3} {:>10.3}",
            row.gamma,
            row.intra,
            row.inter,
            row.objective()
        )?;
    }
    Ok(())
}
