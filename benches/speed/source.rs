//! A stand-in for SearXNG on loopback, so that searches can be timed without the web.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use serde_json::json;
use wiremock::matchers::any;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use crate::inputs::List;

pub struct Source {
    id: &'static str,
    server: MockServer,
}

impl Source {
    /// Answers each query with its own generated list of `size` results, after `delay`.
    pub async fn generated(id: &'static str, size: usize, delay: Duration) -> Self {
        let seed =
            move |query: &str| BuildHasherDefault::<DefaultHasher>::new().hash_one((id, query));
        Self::start(id, delay, move |query| List::generated(size, seed(query))).await
    }

    pub async fn start(
        id: &'static str,
        delay: Duration,
        answer: impl Fn(&str) -> List + Send + Sync + 'static,
    ) -> Self {
        let respond = move |request: &Request| {
            let parameters: HashMap<_, _> = request.url.query_pairs().collect();
            if parameters.get("pageno").is_some_and(|page| page != "1") {
                return ResponseTemplate::new(200).set_body_json(json!({"results": []}));
            }
            let results: Vec<_> = (answer(&parameters["q"]).documents.iter())
                .map(|d| json!({"title": d.title, "content": d.snippet, "url": d.url}))
                .collect();
            ResponseTemplate::new(200).set_body_json(json!({"results": results})).set_delay(delay)
        };
        let server = MockServer::builder().disable_request_recording().start().await;
        Mock::given(any()).respond_with(respond).mount(&server).await;
        Self { id, server }
    }

    /// Its section of a configuration file.
    pub fn toml(&self) -> String {
        format!("[sources.{}]\nkind = 'searxng'\nurl = '{}'\n", self.id, self.server.uri())
    }
}
