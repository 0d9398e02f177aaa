//! SearXNG servers on loopback that answer when the test lets them, and results with known topics.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Json;
use axum::extract::Query;
use axum::http::StatusCode;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::watch;

use crate::support::Server;

pub struct Mock {
    url: String,
    searches: Arc<AtomicUsize>,
    may_answer: watch::Sender<bool>,
}

impl Mock {
    pub async fn giving(results: Vec<Value>) -> Self {
        Self::start(StatusCode::OK, results).await
    }

    pub async fn failing(status: StatusCode) -> Self {
        Self::start(status, Vec::new()).await
    }

    async fn start(status: StatusCode, results: Vec<Value>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (searches, (may_answer, mut gate)) =
            (Arc::<AtomicUsize>::default(), watch::channel(true));
        let counter = searches.clone();
        let answer = move |Query(query): Query<HashMap<String, String>>| async move {
            gate.wait_for(|&is_open| is_open).await.ok();
            let is_first_page = query["pageno"] == "1";
            counter.fetch_add(is_first_page.into(), Ordering::SeqCst);
            (status, Json(json!({"results": if is_first_page { results } else { Vec::new() }})))
        };
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(answer)).into_future());
        Self { url, searches, may_answer }
    }

    pub fn held(self) -> Self {
        self.may_answer.send_replace(false);
        self
    }

    pub fn release(&self) {
        self.may_answer.send_replace(true);
    }

    pub fn searches(&self) -> usize {
        self.searches.load(Ordering::SeqCst)
    }
}

/// A server on these sources, with no cache of their replies and no deadline worth the name.
pub async fn serve(sources: &[(&str, &Mock)], more_config: &str) -> Server {
    let mut config = "[search]\ndeadline_ms = 60_000\ncache_seconds = 0\n".to_owned();
    for (id, mock) in sources {
        config +=
            &format!("[sources.{id}]\nkind = 'searxng'\nname = '{id}'\nurl = '{}'\n", mock.url);
    }
    Server::with_config(&(config + more_config)).await
}

pub fn result(url: &str, title: &str, snippet: &str) -> Value {
    json!({"url": url, "title": title, "content": snippet})
}

/// `count` results on one meaning of "mercury", from the site `<meaning>.example`.
pub fn topic(meaning: &str, count: usize) -> Vec<Value> {
    let words = match meaning {
        "planet" => ["orbit", "crater", "telescope", "spacecraft", "solar"],
        "poisoning" => ["fish", "toxic", "symptoms", "exposure", "kidney"],
        _ => ["concert", "album", "band", "voice", "stage"],
    };
    let nth = |n: usize| {
        let [first, second, third] = [n, n + 1, n + 3].map(|place| words[place % words.len()]);
        let snippet =
            format!("The {meaning}, its {first}, the {second} and its {third}, item {n}x{meaning}");
        result(
            &format!("https://{meaning}.example/{n}"),
            &format!("Mercury {meaning}: {first} {n}"),
            &snippet,
        )
    };
    (0..count).map(nth).collect()
}

/// Three topics of eight results each, and five results that have nothing in common.
pub fn mercury() -> Vec<Value> {
    let strays = ["outboard", "sedan", "newspaper", "basketball", "mythology"];
    let strays = strays.map(|word| result(&format!("https://{word}.example/"), word, ""));
    [topic("planet", 8), topic("poisoning", 8), topic("singer", 8), strays.into()].concat()
}

/// The values of every link, asset and form address in a page.
pub fn addresses(html: &str) -> Vec<String> {
    let address = regex::Regex::new(r#"\b(?:href|src|action)="([^"]*)""#).unwrap();
    let unescape = |text: &str| text.replace("&#38;", "&").replace("&amp;", "&");
    address.captures_iter(html).map(|found| unescape(&found[1])).collect()
}
