//! How long after the deadline a reply comes when sources fail.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;
use wiremock::matchers::any;
use wiremock::{Mock, MockServer, ResponseTemplate};

use crate::bench::{Bench, Target, milliseconds};
use crate::program::{Server, send};
use crate::source::Source;

const NAME: &str = "sources/past-deadline/api";
const DEADLINE: Duration = Duration::from_millis(500);
const RUNS: usize = 10;

pub fn run(bench: &Bench) -> Result<()> {
    if let Some(worst) = bench.case(NAME, || bench.runtime.block_on(worst_delay())) {
        bench.figure(NAME, milliseconds(worst), "ms", Target::AtMost(100.0));
    }
    Ok(())
}

/// With one instant, one hanging and one rate-limited source.
async fn worst_delay() -> Result<Duration> {
    let instant = Source::generated("instant", 100, Duration::ZERO).await;
    let hanging = Source::generated("hanging", 1, 100 * DEADLINE).await;
    let limited = MockServer::start().await;
    Mock::given(any()).respond_with(ResponseTemplate::new(429)).mount(&limited).await;
    let toml = format!(
        "search.deadline_ms = {}\nsources.limited = {{ kind = 'searxng', url = '{}' }}\n{}{}",
        DEADLINE.as_millis(),
        limited.uri(),
        instant.toml(),
        hanging.toml(),
    );
    let mut worst = Duration::ZERO;
    for _ in 0..RUNS {
        // A server that has met these sources before would have paused them.
        let server = Server::start(&toml)?;
        let started = Instant::now();
        let body = send(server.get("/api/v1/search?q=owl")).await?;
        worst = worst.max(started.elapsed().saturating_sub(DEADLINE));
        let reply: Value = serde_json::from_slice(&body)?;
        let statuses = [0, 1, 2].map(|source| &reply["sources"][source]["status"]);
        ensure!(statuses == ["timeout", "ok", "rate_limited"], "unexpected: {statuses:?}");
    }
    Ok(worst)
}
