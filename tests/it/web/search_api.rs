//! `GET /api/v1/search` and `GET /api/v1/sources`

use axum::http::StatusCode;
use serde_json::json;

use super::mock::{Mock, mercury, serve, topic};

#[tokio::test]
async fn a_reply_has_results_folders_and_each_sources_report() {
    let (all, some) = (Mock::giving(mercury()).await, Mock::giving(topic("planet", 1)).await);
    let broken = Mock::failing(StatusCode::TOO_MANY_REQUESTS).await;
    let server = serve(&[("all", &all), ("broken", &broken), ("some", &some)], "").await;

    let reply = server.get("/api/v1/search?q=mercury&sources=all,broken&sources=some").await.json();
    assert_eq!(reply["folders"].as_array().unwrap().len(), 3, "{reply}");
    assert_eq!(reply["results"].as_array().unwrap().len(), mercury().len());
    assert_eq!(reply["results"][0]["sources"], json!(["all", "some"]));
    let statuses = reply["sources"].as_array().unwrap().iter().map(|source| &source["status"]);
    assert_eq!(Vec::from_iter(statuses), ["ok", "rate_limited", "ok"]);

    let health = server.get("/api/v1/sources").await.json();
    let paused = health["sources"].as_array().unwrap().iter().find(|one| one["id"] == "broken");
    assert_eq!(paused.unwrap()["status"], "paused");
}

#[tokio::test]
async fn a_kept_list_is_clustered_again_without_a_new_search() {
    let mock = Mock::giving(mercury()).await;
    let server = serve(&[("a", &mock)], "").await;
    let first = server.get("/api/v1/search?q=mercury").await.json();
    let list = first["list"].as_str().unwrap();
    let again = server.get(&format!("/api/v1/search?q=mercury&list={list}&folder_count=2")).await;
    assert_eq!(again.json()["folders"].as_array().unwrap().len(), 2);
    assert_eq!(mock.searches(), 1);
}

#[tokio::test]
async fn a_wrong_parameter_is_named_before_any_source_is_asked() {
    let mock = Mock::giving(mercury()).await;
    let server = serve(&[("a", &mock)], "").await;
    let long = format!("q={}", "x".repeat(1001));
    let cases = [
        ("", "q"),
        ("q=+", "q"),
        (&long, "q"),
        ("q=a&sources=nowhere", "sources"),
        ("q=a&folder_count=0", "folder_count"),
        ("q=a&result_count=%FF", "result_count"),
        ("q=a&colour=red", "colour"),
    ];
    for (query, field) in cases {
        let reply = server.get(&format!("/api/v1/search?{query}")).await;
        assert_eq!((reply.status, &reply.json()["field"]), (400, &json!(field)), "{query}");
    }
    assert_eq!(mock.searches(), 0);
}

#[tokio::test]
async fn a_saved_choice_that_has_wholly_gone_does_not_fall_back_to_the_web() {
    let web = Mock::giving(mercury()).await;
    let gone = serve(&[("web1", &web)], "[search.options]\nsources = ['notes']").await;
    assert_eq!(gone.get("/api/v1/search?q=mercury").await.json()["field"], "sources");

    let partly = serve(&[("web1", &web)], "[search.options]\nsources = ['notes', 'sample']").await;
    assert_eq!(partly.get("/api/v1/search?q=mercury").await.json()["sources"][0]["id"], "sample");
    assert_eq!(web.searches(), 0);
}
