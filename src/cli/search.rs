//! `minerva search`: asks the sources and prints the folders.

use std::io::{BufWriter, Write};

use super::tree;
use crate::config::Config;
use crate::engine::options::{Options, Overrides};
use crate::search::compute::Clusterer;
use crate::search::{Outcome, Plan, SearchOptions, SearchReply, SearchResult, Searcher};
use crate::sources::Access;

#[derive(Debug, clap::Parser)]
pub struct Args {
    /// Words, "a phrase", -word and site:host. Quote a query that has operators
    #[arg(required = true)]
    query: Vec<String>,
    /// Print the API's reply instead of a tree
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    shown: tree::Shown,
    #[command(flatten)]
    search: Overrides<SearchOptions>,
    #[command(flatten)]
    options: Overrides<Options>,
}

pub fn run(args: Args, config: Config) -> anyhow::Result<()> {
    let (searcher, clusterer) = (Searcher::new(&config)?, Clusterer::new(&config));
    let search = Overrides::resolve(&[&config.search.options, &args.search]);
    let options = Overrides::resolve(&[&config.options, &args.options]);
    let plan = searcher.plan(&args.query.join(" "), &search, Access::Full)?;
    let reply = super::block_on(async {
        let list = searcher
            .search_watched(&plan, |progress| clusterer.prefetch(&progress.documents(), &options))
            .await;
        Ok(SearchReply::cluster(&plan, &list, &clusterer, options).await?)
    })?;

    let mut out = BufWriter::new(std::io::stdout().lock());
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&reply)?)?;
    } else {
        let line = |position| describe(&reply.results[position]);
        tree::print(&mut out, &reply.clustered.clustering, args.shown, line)?;
    }
    out.flush()?;
    for note in notes(&plan, &reply) {
        eprintln!("{}", tree::printable(&note));
    }
    anyhow::ensure!(reply.outcome != Outcome::AllFailed, "no source answered");
    Ok(())
}

fn describe(result: &SearchResult) -> String {
    let text = if result.title.is_empty() { &result.snippet } else { &result.title };
    let place = Some(&result.url).filter(|url| !url.is_empty()).or(result.id.as_ref());
    place.map_or_else(|| text.clone(), |place| format!("{text}  {place}"))
}

/// Failures, and the credit that each source with results requires.
fn notes(plan: &Plan, reply: &SearchReply) -> Vec<String> {
    let mut notes = Vec::new();
    for (source, report) in plan.sources.iter().zip(&reply.sources) {
        let extent = if report.is_ok() { " gave part of its results, then" } else { "" };
        notes.extend(report.message.as_ref().map(|why| format!("{}{extent} {why}.", report.name)));
        let attribution = source.info().attribution.as_ref().filter(|_| report.count > 0);
        notes.extend(attribution.map(|attribution| format!("{}.", attribution.text)));
    }
    if reply.outcome == Outcome::NothingFound {
        notes.push("Nothing found.".to_owned());
    }
    notes
}
