//! OpenSearch and Meilisearch themselves, loaded with the `ambient` results.

use std::time::Duration;

use minerva::search::{Outcome, SearchOptions};
use minerva::sources::Status;
use reqwest::RequestBuilder;
use serde_json::{Value, json};

use super::rig::{Rig, statuses};
use crate::support::{Server, shared};

fn setting(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is set by .ci/search-servers.sh"))
}

fn ambient() -> Vec<Value> {
    let text = std::fs::read_to_string(shared("benchmarks/ambient/results.txt")).unwrap();
    let document = |(id, line): (usize, &str)| {
        let cells: Vec<_> = line.split('\t').collect();
        json!({"id": id, "url": cells[1], "title": cells[2], "snippet": cells.get(3)})
    };
    text.lines().skip(1).enumerate().map(document).collect()
}

async fn send(request: RequestBuilder) -> Value {
    request.send().await.unwrap().error_for_status().unwrap().json().await.unwrap()
}

#[tokio::test]
#[ignore = "needs OpenSearch and ../shared"]
async fn opensearch() {
    let (url, client) = (setting("MINERVA_TEST_OPENSEARCH"), Server::new_client());
    let action = |document: &Value| json!({"index": {"_id": document["id"].to_string()}});
    let lines: String = ambient().iter().map(|one| format!("{}\n{one}\n", action(one))).collect();
    let bulk = client.post(format!("{url}/ambient/_bulk?refresh=true")).body(lines);
    assert_eq!(send(bulk.header("content-type", "application/x-ndjson")).await["errors"], false);
    serves_ambient("opensearch", &url, "").await;
}

#[tokio::test]
#[ignore = "needs Meilisearch and ../shared"]
async fn meilisearch() {
    let (url, client) = (setting("MINERVA_TEST_MEILISEARCH"), Server::new_client());
    let key = setting("MINERVA_TEST_MEILISEARCH_KEY");
    let upload = client.post(format!("{url}/indexes/ambient/documents")).json(&ambient());
    let task = format!("{url}/tasks/{}", send(upload.bearer_auth(&key)).await["taskUid"]);
    loop {
        let task = send(client.get(&task).bearer_auth(&key)).await;
        match task["status"].as_str() {
            Some("succeeded") => break,
            Some("enqueued" | "processing") => tokio::time::sleep(Duration::from_millis(200)).await,
            _ => panic!("indexing failed: {task}"),
        }
    }
    serves_ambient("meilisearch", &url, "key_env = 'MINERVA_TEST_MEILISEARCH_KEY'").await;
    for key in ["", "key = 'wrong'"] {
        let rig = Rig::of("meilisearch", &url, &format!("index = 'ambient'\n{key}"));
        assert_eq!(statuses(&*rig.search("jaguar").await), [Status::Denied]);
    }
}

async fn serves_ambient(kind: &str, url: &str, keys: &str) {
    let rig = |more: &str| Rig::of(kind, url, &format!("{keys}\n{more}"));
    let whole = rig("index = 'ambient'");
    let all = SearchOptions { result_count: 500, ..SearchOptions::default() };
    let texts = async |query| -> Vec<String> {
        let list = whole.search_with(query, &all).await;
        assert_eq!(statuses(&list), [Status::Ok], "{query}");
        list.results
            .iter()
            .map(|r| format!("{} {} {}", r.title, r.snippet, r.url).to_lowercase())
            .collect()
    };

    let jaguar = texts("jaguar").await;
    assert!(jaguar[..90].iter().all(|text| text.contains("jag")), "{jaguar:?}");
    assert!(jaguar.iter().any(|text| text.contains(" car ")));
    let carless = texts("jaguar -car").await;
    assert!(carless.len() >= 50 && !carless.iter().any(|text| text.contains(" car ")));
    for (query, wanted, unwanted) in [
        ("jaguar \"panthera onca\"", "panthera onca", "dealer"),
        ("jaguar site:wikipedia.org", "wikipedia.org/", "dealer"),
    ] {
        let found = texts(query).await;
        assert!((1..jaguar.len()).contains(&found.len()), "{query}");
        assert!(
            found.iter().all(|text| text.contains(wanted) && !text.contains(unwanted)),
            "{found:?}"
        );
    }
    texts("App\\Xml (c++ title:* | ~").await;

    let (at_once, paged) = (whole.search("jaguar").await, rig("index = 'ambient'\npage_size = 20"));
    assert_eq!(paged.search("jaguar").await.results, at_once.results);
    assert!(at_once.sources[0].total >= Some(90));
    assert_eq!(whole.search("qzxwvkjq").await.outcome(), Outcome::NothingFound);
    let missing = rig("index = 'missing'").search("jaguar").await;
    assert!(missing.sources[0].message.as_ref().unwrap().contains("check its address and index"));
}
