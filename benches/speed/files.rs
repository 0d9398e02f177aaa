//! File readers and writers, collections and the workbench.

use std::io::{BufWriter, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use minerva::documents::sheet::{Sheet, SheetFormat};
use minerva::documents::{Columns, Table};
use minerva::engine::Document;
use reqwest::multipart::{Form, Part};

use crate::bench::{Bench, SIZES, Target, percentile};
use crate::inputs::List;
use crate::program::{Memory, Program, send};

const FORMATS: [&str; 6] = ["csv", "tsv", "xlsx", "json", "jsonl", "xml"];
const COLLECTION_SIZES: [usize; 3] = [10_000, 100_000, 1_000_000];
/// Documents are generated this many at a time, so that the benchmark itself stays small.
const LIST_SIZE: usize = 10_000;
/// "mercury" is in three generated documents of four, and the others in one of twenty or so.
const QUERIES: [(&str, &str); 5] = [
    ("word", "planet"),
    ("common-word", "mercury"),
    ("two-words", "mercury planet"),
    ("phrase", "\"the mercury\""),
    ("minus", "mercury -planet"),
];

pub fn run(bench: &Bench) -> Result<()> {
    for format in FORMATS {
        for size in SIZES {
            bench.time(&format!("files/read/{format}/library/{size}"), || {
                let bytes = file(size, format)?;
                Ok(move || {
                    let table = Table::read(
                        &bytes,
                        "",
                        &Default::default(),
                        Default::default(),
                        &Default::default(),
                    )?;
                    Ok(Columns::guess(&table).documents(&table))
                })
            });
        }
        for size in SIZES {
            bench.time(&format!("files/read/{format}/cli/{size}"), || {
                let program = Program::new("")?;
                std::fs::write(program.folder().join("input"), file(size, format)?)?;
                Ok(move || program.run(&["cluster", "input", "--representation", "terms"]))
            });
        }
    }
    for format in [SheetFormat::Csv, SheetFormat::Xlsx, SheetFormat::Json] {
        for size in SIZES {
            bench.time(&format!("files/write/{}/library/{size}", format.extension()), || {
                let documents = List::generated(size, 0).documents;
                Ok(move || Ok(sheet(&documents).write(format)?))
            });
        }
    }
    SIZES.into_iter().for_each(|size| workbench(bench, size));
    COLLECTION_SIZES.into_iter().for_each(|size| collection(bench, size));
    Ok(())
}

fn sheet(documents: &[Document]) -> Sheet<'_> {
    let mut sheet = Sheet::new("Documents", ["title", "snippet", "url"]);
    for document in documents {
        sheet.push([&document.title, &document.snippet, &document.url].map(|t| t.as_str().into()));
    }
    sheet
}

fn json_line(Document { title, snippet, url, .. }: &Document) -> String {
    format!("{}\n", serde_json::json!({"title": title, "snippet": snippet, "url": url}))
}

/// Generated text needs no escaping in TSV or XML.
fn file(size: usize, format: &str) -> Result<Vec<u8>> {
    let documents = List::generated(size, 0).documents;
    let join = |row: fn(&Document) -> String| documents.iter().map(row).collect::<String>();
    let tsv = |d: &Document| format!("{}\t{}\t{}\n", d.title, d.snippet, d.url);
    let xml = |d: &Document| {
        let fields = format!("<title>{}</title><snippet>{}</snippet>", d.title, d.snippet);
        format!("<document>{fields}<url>{}</url></document>\n", d.url)
    };
    Ok(match format {
        "csv" => sheet(&documents).to_csv(),
        "xlsx" => sheet(&documents).write(SheetFormat::Xlsx)?,
        "json" => sheet(&documents).to_json(),
        "jsonl" => join(json_line).into(),
        "tsv" => format!("title\tsnippet\turl\n{}", join(tsv)).into(),
        _ => format!("<searchresult>{}</searchresult>", join(xml)).into(),
    })
}

/// From an uploaded CSV file to the page of folders.
fn workbench(bench: &Bench, size: usize) {
    bench.time_server(&format!("files/workbench/page/{size}"), "", || {
        let csv = file(size, "csv")?;
        Ok(async move |server: &crate::program::Server| {
            let form = Form::new()
                .part("file", Part::bytes(csv.clone()).file_name("input.csv"))
                .text("step", "cluster")
                .text("title_column", "title")
                .text("text_column", "snippet")
                .text("representation", "terms");
            send(server.client.post(server.url("/workbench")).multipart(form)).await
        })
    });
}

/// Indexes a JSON Lines file from the command line, and then searches it through a server.
fn collection(bench: &Bench, size: usize) {
    let name = format!("files/collection/{size}");
    let is_largest = COLLECTION_SIZES.last() == Some(&size);
    let figure = |part: &str, value, unit, target| {
        let target = if is_largest { target } else { Target::None };
        bench.figure(&format!("{name} {part}"), value, unit, target);
    };
    bench.case(&name, || {
        let program = Program::new("")?;
        let mut input =
            BufWriter::new(std::fs::File::create(program.folder().join("input.jsonl"))?);
        for seed in 0..size / LIST_SIZE {
            for document in List::generated(LIST_SIZE, seed as u64).documents {
                input.write_all(json_line(&document).as_bytes())?;
            }
        }
        input.flush()?;

        let (started, mut peak) = (Instant::now(), f64::NAN);
        let mut command = program.command(&["collection", "add", "big", "input.jsonl"]);
        let mut child = command.stdout(Stdio::null()).spawn()?;
        while child.try_wait()?.is_none() {
            peak = Memory::of(child.id()).map_or(peak, |memory| memory.peak);
            std::thread::sleep(Duration::from_millis(5));
        }
        ensure!(child.wait()?.success(), "indexing failed");
        let rate = size as f64 / started.elapsed().as_secs_f64();
        figure("indexing", rate, "/s", Target::AtLeast(30_000.0));
        figure("memory", peak, "MiB", Target::AtMost(1_024.0));

        let server = program.serve()?;
        let search = |query: &str| {
            let parameters = [("q", query), ("sources", "big"), ("representation", "terms")];
            let reply =
                bench.runtime.block_on(send(server.get("/api/v1/search").query(&parameters)))?;
            let reply: serde_json::Value = serde_json::from_slice(&reply)?;
            ensure!(reply["sources"][0]["count"].as_u64() > Some(0), "{query} found nothing");
            Ok(())
        };
        let started = Instant::now();
        search("planet")?;
        figure("first search", crate::bench::milliseconds(started.elapsed()), "ms", Target::None);
        for (kind, query) in QUERIES {
            let median = percentile(&bench.repeat(|| search(query))?, 50);
            figure(&format!("search {kind}"), median, "ms", Target::AtMost(50.0));
        }
        Ok(())
    });
}
