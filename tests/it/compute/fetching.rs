//! `minerva model`, and the download when a server starts.

use std::process::Command;
use std::time::Duration;

use minerva::config::Config;
use minerva::search::compute::Clusterer;
use wiremock::matchers::any;
use wiremock::{Mock, MockServer, ResponseTemplate};

use super::toy_model::ToyModel;
use crate::support::{Server, minerva};

fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn offline_nothing_is_fetched() {
    let data = tempfile::tempdir().unwrap();
    assert!(complaint(minerva(data.path()).args(["model", "fetch"])).contains("--offline"));
    assert!(complaint(minerva(data.path()).args(["model", "check"])).contains("not downloaded"));
    assert!(!data.path().join("models").exists());
}

#[test]
fn check_accepts_an_operators_folder() {
    let model = ToyModel::new();
    let toml = format!("[model]\npath = '{}'", model.path().display());
    std::fs::write(model.path().join("minerva.toml"), toml).unwrap();
    let output = minerva(model.path()).args(["model", "check"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "The sentence encoder works.\n");
}

#[tokio::test]
async fn a_server_asks_for_the_pinned_revision_and_serves_meanwhile() {
    let hub = MockServer::start().await;
    let never = ResponseTemplate::new(200).set_delay(Duration::from_secs(600));
    Mock::given(any()).respond_with(never).mount(&hub).await;
    let server = Server::with_config(&format!("[model]\nhub = '{}'", hub.uri())).await;

    // The test's server is offline, so that it has no web source. This stands in for its start.
    let online = Config { offline: false, ..Config::clone(&server.state.config) };
    Clusterer::new(&online).fetch_model_in_background();
    let asked = async {
        loop {
            match hub.received_requests().await.unwrap().as_slice() {
                [] => tokio::time::sleep(Duration::from_millis(10)).await,
                requests => {
                    return requests.iter().map(|r| r.url.path().to_owned()).collect::<Vec<_>>();
                }
            }
        }
    };
    let paths = tokio::time::timeout(Duration::from_secs(60), asked).await.unwrap();
    let revision = "751bff37182d3f1213fa05d7196b954e230abad9";
    assert_eq!(paths, [format!("/Xenova/all-MiniLM-L6-v2/resolve/{revision}/tokenizer.json")]);

    let body = serde_json::json!({"documents": [{"title": "the cat"}]});
    let reply = server.post_json("/api/v1/cluster", &body).await.json();
    assert_eq!(reply["options"]["representation"], "terms");
}
