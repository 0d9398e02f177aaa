//! Routes, bodies, templates and errors.

use reqwest::Method;
use serde_json::{Value, json};

use super::{CLUSTER, clusters, post_text, refusal, request};
use crate::support::{Reply, Server};

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

#[tokio::test]
async fn every_listed_algorithm_gives_clusters_of_carrot2s_shape() {
    let server = Server::start().await;
    let list = server.get("/service/list").await.json();
    assert_eq!(keys(&list["templates"]), ["frontend-default", "lingo", "stc", "bkmeans"]);
    assert_eq!(list["templates"]["stc"], json!({"language": "English", "algorithm": "STC"}));
    for algorithm in keys(&list["algorithms"]) {
        let found = clusters(&server, algorithm, json!({})).await;
        assert!(found.len() > 1, "{algorithm}");
        assert!(found.is_sorted_by_key(|it| -(it["documents"].as_array().unwrap().len() as i32)));
        for cluster in found {
            assert_eq!(keys(&cluster), ["labels", "documents", "clusters", "score"]);
            assert_eq!(cluster["score"].is_null(), algorithm == "Bisecting K-Means");
            assert!(!cluster["labels"].as_array().unwrap().contains(&json!("Jaguar")));
        }
    }
    for language in list["algorithms"]["STC"].as_array().unwrap() {
        let body = json!({"algorithm": "STC", "language": language});
        assert_eq!(server.post_json(CLUSTER, &body).await.json(), json!({"clusters": []}));
    }
}

#[tokio::test]
async fn lingo_and_stc_overlap() {
    let server = Server::start().await;
    for algorithm in ["Lingo", "STC"] {
        let found = clusters(&server, algorithm, json!({})).await;
        let members = |label: &str| {
            &found.iter().find(|it| it["labels"] == json!([label])).unwrap()["documents"]
        };
        assert_eq!(members("Big Cat"), &json!([4, 5, 6, 7]));
        assert_eq!(members("Cars"), &json!([0, 1, 2, 3]));
        assert_eq!(members("Guitar"), &json!([3, 8, 9, 10, 11]));
    }
}

#[tokio::test]
async fn bodies_may_have_comments_any_fields_and_trailing_text() {
    let server = Server::start().await;
    let body = r#"{ // No phrase crosses two values.
        "parameters": null, /* "algorithm": "none", */
        "documents": [{"a": ["owl", "nest"]}, {}, {"b": [], "title": "owl", "c": "nest // "}]
    },"#;
    let reply = post_text(&server, "/service/cluster/?template=stc", body).await;
    assert_eq!(reply.header("content-type"), "application/json; charset=UTF-8");
    let cluster = &reply.json()["clusters"][0];
    assert_eq!(cluster["documents"], json!([0, 2]));
    assert!([json!(["Owl"]), json!(["Nest"])].contains(&cluster["labels"]), "{cluster}");
}

#[tokio::test]
async fn a_body_of_several_megabytes_is_read() {
    let server = Server::start().await;
    for comment in ["", "// More than plain JSON.\n"] {
        let body = format!("{comment}{}{}", " ".repeat(3 << 20), request("STC", json!({})));
        assert_eq!(post_text(&server, CLUSTER, &body).await.status, 200);
    }
}

#[tokio::test]
async fn what_a_comment_holds_counts_against_no_limit() {
    let comment = format!("// {}\n", ",".repeat(300_000));
    let body = format!(r#"{{"documents": [{comment} {{"title": "owl"}}]}}"#);
    let reply = post_text(&Server::start().await, "/service/cluster?template=stc", &body).await;
    assert_eq!(reply.status, 200);
}

#[tokio::test]
async fn flags_are_on_as_in_carrot2() {
    let server = Server::start().await;
    for (value, is_on) in [("", true), ("=", true), ("=YES", true), ("=1", false), ("=no", false)] {
        let path = format!("/service/cluster/x?indent{value}&serviceInfo{value}&unknown=1");
        let reply = server.post_json(&path, &request("STC", json!({}))).await;
        assert_eq!(reply.text.contains('\n'), is_on, "{value}");
        assert_eq!(reply.json()["serviceInfo"]["clusteringTimeMillis"].is_u64(), is_on, "{value}");
    }
}

#[tokio::test]
async fn a_page_on_another_site_may_call_both_routes() {
    let server = Server::start().await;
    let calls = [
        (Method::OPTIONS, CLUSTER, 200),
        (Method::OPTIONS, "/service/list", 200),
        (Method::GET, "/service/list/", 200),
        (Method::POST, "/service/cluster?template=lingo", 200),
        (Method::POST, CLUSTER, 400),
        (Method::GET, CLUSTER, 405),
        (Method::POST, "/service/list", 405),
    ];
    for (method, path, status) in calls {
        let call = server.client.request(method, server.url(path)).body("{}");
        let call =
            call.header("origin", "https://app.example").header("sec-fetch-site", "cross-site");
        let reply = Reply::to(call).await;
        assert_eq!((reply.status, reply.header("access-control-allow-origin")), (status, "*"));
        assert_eq!(reply.header("access-control-allow-credentials"), "");
    }
}

#[tokio::test]
async fn the_operators_template_lies_under_the_request() {
    let server = Server::start().await;
    let folder = server.data_dir().join("carrot2-templates");
    std::fs::create_dir(&folder).unwrap();
    let template = r#"{"algorithm": "STC", "language": "English", // Few clusters.
        "parameters": {"maxClusters": 1, "preprocessing": {"wordDfThreshold": 2}}}"#;
    std::fs::write(folder.join("04 brief.json"), format!("\u{FEFF}{template}")).unwrap();
    std::fs::write(folder.join("broken.json"), "{").unwrap();

    let list = server.get("/service/list").await.json();
    assert_eq!(keys(&list["templates"])[4..], ["brief"]);
    let documents = &request("", json!({}))["documents"];
    for (parameters, count, ignored) in [
        (json!({}), 1, "preprocessing.wordDfThreshold"),
        (json!({"maxClusters": 2, "preprocessing": {}}), 2, ""),
    ] {
        let body = json!({"documents": documents, "parameters": parameters});
        let reply = server.post_json("/service/cluster?template=brief", &body).await;
        assert_eq!(reply.json()["clusters"].as_array().unwrap().len(), count);
        assert_eq!(reply.header("minerva-ignored-parameters"), ignored);
    }
}

#[tokio::test]
async fn mistakes_are_named_in_carrot2s_order() {
    let server = Server::start().await;
    let cases = [
        ("?template=none", "{", "Template not available: none"),
        ("?template=", "{}", "Template not available: "),
        ("", "{", "the body is not valid JSON"),
        ("", "null", "body: expected an object"),
        ("", r#"{"query": "a"}"#, "query: expected"),
        ("", r#"{"documents": null}"#, "documents: expected an array"),
        ("", r#"{"documents": ["text"]}"#, "documents[0]: expected an object"),
        ("", r#"{"documents": [{}, {"id": 7}]}"#, "documents[1].id: expected a string or an"),
        (
            "",
            r#"{"documents": [{"tags": ["a", ["b"]]}]}"#,
            "documents[0].tags[1]: expected a string",
        ),
        ("", "{}", "algorithm: expected a name"),
        ("", r#"{"algorithm": "lingo", "parameters": {"a": 1}}"#, "Algorithm not available: lingo"),
        ("", r#"{"algorithm": "STC", "parameters": {"a": 1}}"#, "parameters.a: expected"),
        ("", r#"{"algorithm": "gbhs-rank"}"#, "language: expected a name"),
        ("?template=stc", r#"{"language": "Klingon"}"#, "Language not available: Klingon"),
    ];
    for (query, body, start) in cases {
        let message = refusal(&post_text(&server, &format!("{CLUSTER}{query}"), body).await);
        assert!(message.starts_with(start), "{body}: {message}");
    }
}

#[tokio::test]
async fn the_operators_limits_apply() {
    let server = Server::with_config("[limits]\ndocuments = 2\ndocument_chars = 5").await;
    let post = async |documents: Value| {
        server.post_json("/service/cluster?template=stc", &json!({"documents": documents})).await
    };
    let reply = post(json!([{}, {}, {}])).await;
    assert_eq!((reply.status, &reply.json()["type"]), (413, &json!("BAD_REQUEST")));
    let reply = post(json!([{"a": "owl"}, {"a": "owl nests"}])).await;
    assert_eq!(reply.header("minerva-truncated-documents"), "1");
}

#[tokio::test]
async fn the_two_routes_are_described_at_carrot2s_address() {
    let description = Server::start().await.get("/service/openapi/dcs.yaml").await.json();
    assert_eq!(keys(&description["paths"]), [CLUSTER, "/service/list"]);
    assert!(description["components"]["schemas"]["Carrot2Request"].is_object());
}
