//! `minerva sources`: which sources there are, and which of them work.

use futures_util::future::try_join_all;

use super::terminal::{note, print_json, print_lines};
use crate::config::Config;
use crate::engine::options::Overrides;
use crate::search::{SearchOptions, Searcher, SourceReport};
use crate::sources::{Access, SourceInfo};

/// Few enough to take one call of any source's allowance.
const TRIAL_RESULTS: usize = 1;

#[derive(Debug, clap::Parser)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print JSON instead of a table
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Show every source, without calling any (the default)
    List,
    /// Make one call to each source, and say why those that fail do
    Check {
        /// The sources or tabs to check [default: all]
        sources: Vec<String>,
        /// What to search for
        #[arg(long, default_value = "water")]
        query: String,
    },
}

pub fn run(args: Args, config: Config) -> anyhow::Result<()> {
    let searcher = super::search::searcher(&config)?;
    if searcher.lacks_contact() {
        note("Set search.contact to your e-mail address: Wikipedia then allows far more calls.");
    }
    let Some(Action::Check { sources, query }) = args.action else {
        let sources = searcher.catalogue().sources(Access::Full);
        let sources: Vec<_> = sources.iter().map(|source| source.info()).collect();
        return print(&sources, args.json, ["ID", "TAB", "USE", "TERMS"], |source| listing(source));
    };
    let options = Overrides::resolve(&[&config.search.options]);
    let reports = super::block_on(check(&searcher, &sources, &query, options))?;
    print(&reports, args.json, ["ID", "STATUS", "TIME", "DETAIL"], finding)?;
    let failed = reports.iter().filter(|report| !report.is_ok()).count();
    anyhow::ensure!(failed == 0, "{failed} of {} sources failed", reports.len());
    Ok(())
}

async fn check(
    searcher: &Searcher,
    names: &[String],
    query: &str,
    options: SearchOptions,
) -> anyhow::Result<Vec<SourceReport>> {
    let all = searcher.catalogue().sources(Access::Full);
    let all: Vec<_> = all.iter().map(|source| source.info().id.clone()).collect();
    // One search for each, since not all sources may be searched together.
    let trial = async |name: &String| {
        let sources = vec![name.clone()];
        let options = SearchOptions { sources, result_count: TRIAL_RESULTS, ..options.clone() };
        let plan = searcher.plan(query, &options, Access::Full)?;
        anyhow::Ok(searcher.search(&plan).await.sources.clone())
    };
    let names = if names.is_empty() { &all } else { names };
    Ok(try_join_all(names.iter().map(trial)).await?.concat())
}

fn listing(source: &SourceInfo) -> [String; 4] {
    let usage = if source.is_default { "default" } else { "on request" };
    let login = if source.needs_login { ", private" } else { "" };
    let terms = source.attribution.as_ref().map(|attribution| attribution.text.clone());
    let tab = source.tab.name().to_owned();
    [source.id.clone(), tab, format!("{usage}{login}"), terms.unwrap_or_default()]
}

fn finding(report: &SourceReport) -> [String; 4] {
    let detail = match (&report.message, report.total) {
        (Some(message), _) => message.clone(),
        _ if report.count == 0 => "found nothing; try another --query".to_owned(),
        (None, Some(total)) => format!("found {total}"),
        (None, None) => "found results".to_owned(),
    };
    [report.id.clone(), report.status.name().to_owned(), format!("{} ms", report.ms), detail]
}

fn print<T: serde::Serialize>(
    items: &[T],
    as_json: bool,
    headings: [&str; 4],
    row: impl Fn(&T) -> [String; 4],
) -> anyhow::Result<()> {
    if as_json {
        return print_json(&items);
    }
    let rows: Vec<_> =
        [headings.map(str::to_owned)].into_iter().chain(items.iter().map(row)).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [first, second, third] = [0, 1, 2].map(width);
    let line = |[a, b, c, d]: &[String; 4]| {
        format!("{a:first$}  {b:second$}  {c:third$}  {d}").trim_end().to_owned()
    };
    print_lines(&rows.iter().map(line).collect::<Vec<_>>())
}
