//! `minerva keywords`: groups keywords by how related their search results are.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use indicatif::ProgressBar;

use super::tree::printable;
use crate::config::Config;
use crate::documents::{Table, TableLimits, vocabulary};
use crate::engine::keywords::{KeywordOptions, Keywords};
use crate::engine::options::Overrides;
use crate::search::Searcher;
use crate::search::compute::Pool;
use crate::search::keywords::{Estimate, KeywordsReply, Survey};
use crate::sources::Access;

#[derive(Debug, clap::Parser)]
pub struct Args {
    /// From 2 to 200 keywords. Quote a phrase
    #[arg(required_unless_present = "file")]
    keywords: Vec<String>,
    /// Read keywords from a list, or from a table with a keyword column; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The encoding of a file with no byte-order mark, such as gbk [default: utf-8]
    #[arg(long, value_name = "NAME", requires = "file")]
    encoding: Option<String>,
    /// The sources to ask, with commas between them
    #[arg(long, value_name = "IDS")]
    sources: Option<String>,
    /// Only say how many calls to other servers it would take
    #[arg(long)]
    plan: bool,
    /// Print the API's reply instead of a list
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Overrides<KeywordOptions>,
}

pub fn run(args: Args, config: Config) -> anyhow::Result<()> {
    let mut entries = args.keywords.clone();
    if let Some(file) = &args.file {
        let reading = vocabulary::keyword_reading(args.encoding.clone());
        let table = Table::open(file, &reading, TableLimits::new(&config.limits))?;
        entries.extend(vocabulary::keywords(&table).into_iter().map(String::from));
    }
    let keywords = Keywords::parse(&entries.join("\n"))?;
    let searcher = Searcher::new(&config)?;
    let search = super::bundles::search_options(&config, args.sources.as_deref())?;
    let sources = searcher.catalogue().select(&search.sources, Access::Full)?;
    let options = KeywordOptions::layered(&[&config.keywords, &args.options]);
    let survey = Survey::plan(keywords, sources, options, search)?;

    let mut out = BufWriter::new(io::stdout().lock());
    match (args.plan, args.json) {
        (true, true) => writeln!(out, "{}", serde_json::to_string(&survey.estimate())?)?,
        (true, false) => print_estimate(&mut out, &survey.estimate())?,
        (false, true) => {
            writeln!(out, "{}", serde_json::to_string(&ask(&survey, &searcher, &config)?)?)?
        }
        (false, false) => print_groups(&mut out, &ask(&survey, &searcher, &config)?)?,
    }
    Ok(out.flush()?)
}

fn ask(survey: &Survey, searcher: &Searcher, config: &Config) -> anyhow::Result<KeywordsReply> {
    let estimate = survey.estimate();
    if estimate.calls > 0 {
        print_estimate(&mut io::stderr(), &estimate)?;
    }
    let (bar, pool) = (ProgressBar::new(survey.query_count() as u64), Pool::new(&config.limits));
    let run = survey.run(searcher, &pool, |progress| bar.set_position(progress.done as u64));
    let reply = super::block_on(async { Ok(run.await?) });
    bar.finish_and_clear();
    for source in reply.iter().flat_map(|reply| &reply.sources) {
        source.message.iter().for_each(|why| eprintln!("{} {why}.", source.name));
    }
    reply
}

fn print_estimate(out: &mut impl Write, estimate: &Estimate) -> io::Result<()> {
    for source in &estimate.sources {
        let overlap = match source.calls_for_joint_counts {
            _ if source.joint_counts => "joint counts".to_owned(),
            Some(calls) => format!("the lists alone (joint counts would take {calls} more calls)"),
            None => "the lists alone".to_owned(),
        };
        let (name, calls, depth) = (&source.name, source.calls, source.depth);
        writeln!(
            out,
            "{name}: up to {calls} calls, {depth} results a keyword, overlap from {overlap}."
        )?;
    }
    Ok(())
}

fn print_groups(out: &mut impl Write, reply: &KeywordsReply) -> io::Result<()> {
    let grouped = &reply.grouped;
    for group in &grouped.groups {
        writeln!(out, "{}", group.keywords.join(", "))?;
        writeln!(out, "    {}", printable(&group.topic_words.join(", ")))?;
    }
    if !grouped.unmatched.is_empty() {
        writeln!(out, "Nothing was found for: {}", grouped.unmatched.join(", "))?;
    }
    if grouped.bounded {
        writeln!(
            out,
            "There were too many possible groups to try, so the largest were grown greedily."
        )?;
    }
    Ok(())
}
