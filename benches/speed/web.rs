//! The pages.

use std::time::Duration;

use anyhow::{Context, Result};
use regex::Regex;
use reqwest::RequestBuilder;
use reqwest::header::{ACCEPT, ACCEPT_ENCODING};

use crate::bench::{Bench, Target, percentile};
use crate::inputs::List;
use crate::program::{Server, send};
use crate::source::Source;

const TERMS: &str = "[options]\nrepresentation = 'terms'\n";

pub fn run(bench: &Bench) -> Result<()> {
    three_sources(bench);
    for size in [100, 500] {
        open_folder(bench, size);
    }
    for (name, path) in [("home", "/"), ("status", "/status"), ("openapi", "/api/v1/openapi.json")]
    {
        bench.time_server(&format!("web/{name}/page"), "", || {
            Ok(async move |server: &Server| send(as_browser(server, path)).await)
        });
    }
    Ok(())
}

fn as_browser(server: &Server, path: &str) -> RequestBuilder {
    server.get(path).header(ACCEPT, "text/html").header(ACCEPT_ENCODING, "gzip")
}

/// A new query each time, from request to compressed page. The sources answer at once, and their
/// time on loopback is counted too, so this is more than Minerva's own share.
fn three_sources(bench: &Bench) {
    let name = "web/search-three-sources/page/200";
    bench.case(name, || {
        let list = List::generated(200, 1);
        let mut toml = TERMS.to_owned();
        let mut sources = Vec::new();
        for (id, documents) in ["a", "b", "c"].into_iter().zip(list.documents.chunks(67)) {
            let documents = documents.to_vec();
            let answer =
                move |query: &str| List { query: query.into(), documents: documents.clone() };
            let source = bench.runtime.block_on(Source::start(id, Duration::ZERO, answer));
            toml += &source.toml();
            sources.push(source);
        }
        let server = Server::start(&toml)?;
        let (mut number, mut bytes) = (0, 0);
        let times = bench.repeat(|| {
            number += 1;
            let request =
                as_browser(&server, "/search").query(&[("q", format!("{} {number}", list.query))]);
            bytes = bench.runtime.block_on(send(request))?.len();
            Ok(())
        })?;
        bench.figure(name, percentile(&times, 50), "ms", Target::AtMost(10.0));
        bench.figure(&format!("{name} weight"), bytes as f64 / 1000.0, "KB", Target::AtMost(60.0));
        Ok(())
    });
}

fn open_folder(bench: &Bench, size: usize) {
    let name = format!("web/open-folder/page/{size}");
    bench.case(&name, || {
        let source = bench.runtime.block_on(Source::generated("a", size, Duration::ZERO));
        let server = Server::start(&format!("{TERMS}{}", source.toml()))?;
        let search = server.get(&format!("/search?q=mercury&result_count={size}"));
        let page = String::from_utf8(bench.runtime.block_on(send(search))?.into())?;
        let link = Regex::new(r#"/search\?[^"]*folder=[^"]*"#)?.find(&page).context("no folder")?;
        let link = link.as_str().replace("&#38;", "&");
        let times = bench.repeat(|| bench.runtime.block_on(send(as_browser(&server, &link))))?;
        bench.figure(&name, percentile(&times, 50), "ms", Target::None);
        Ok(())
    });
}
