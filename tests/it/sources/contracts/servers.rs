//! The operator's own servers, and APIs described in the configuration alone.

use serde_json::json;

use super::*;

fn stored(document: usize) -> Value {
    json!({"headline": [title(document)], "content": "Q&A tips", "url": link(document)})
}

#[tokio::test]
async fn elasticsearch() {
    Contract {
        kind: "elasticsearch",
        keys: "index = 'docs'\npage_size = 30\nusername = 'me'\npassword = 'secret'\n\
            fields = { title = 'headline', snippet = 'content' }",
        path: "/docs/_search",
        sent: &[
            ("/query/simple_query_string/query", r#""r&d \"big cat\" -car""#),
            ("/query/simple_query_string/fields", r#"["headline","content"]"#),
            ("authorization", "Basic bWU6c2VjcmV0"),
        ],
        window: |call| (number(call, "/from"), number(call, "/size")),
        reply: |documents| {
            let hits = each(documents, |n| json!({"_id": n, "_source": stored(n)}));
            let hits = json!({"total": {"value": HELD, "relation": "eq"}, "hits": hits});
            json!({"timed_out": false, "_shards": {"failed": 0}, "hits": hits}).to_string()
        },
        calls: 3,
        first_url: "https://a.example/0",
        total: Some(67),
        empty: &[r#"{"hits": {"total": 0, "hits": []}}"#],
        failures: &[
            (200, r#"{"timed_out": true, "hits": {"hits": []}}"#, Status::Failed),
            (404, r#"{"error": {"type": "index_not_found_exception"}}"#, Status::Failed),
            (401, "Unauthorized", Status::Denied),
        ],
    }
    .holds()
    .await;
}

#[tokio::test]
async fn solr() {
    Contract {
        kind: "solr",
        keys: "index = 'docs'\npage_size = 30\nfields.title = 'headline'",
        path: "/solr/docs/select",
        sent: &[("q", QUERY), ("qf", "headline content"), ("defType", "edismax"), ("uf", "-*")],
        window: |call| (number(call, "start"), number(call, "rows")),
        reply: |documents| {
            json!({"response": {"numFound": HELD, "docs": each(documents, stored)}}).to_string()
        },
        calls: 3,
        first_url: "https://a.example/0",
        total: Some(67),
        empty: &[],
        failures: &[
            (200, r#"{"error": {"msg": "no servers"}}"#, Status::Failed),
            (404, "<html>Not Found</html>", Status::Failed),
        ],
    }
    .holds()
    .await;
}

#[tokio::test]
async fn meilisearch() {
    Contract {
        kind: "meilisearch",
        keys: "index = 'docs'\npage_size = 30\nkey = 'secret'\nfields.title = 'headline'",
        path: "/indexes/docs/search",
        sent: &[("/q", r#""r&d \"big cat\"""#), ("authorization", "Bearer secret")],
        window: |call| (number(call, "/offset"), number(call, "/limit")),
        reply: |documents| {
            json!({"hits": each(documents, stored), "estimatedTotalHits": HELD}).to_string()
        },
        calls: 3,
        first_url: "https://a.example/0",
        total: Some(67),
        empty: &[],
        failures: &[
            (403, r#"{"code": "invalid_api_key"}"#, Status::Denied),
            (503, "", Status::Failed),
        ],
    }
    .holds()
    .await;
}

#[tokio::test]
async fn a_json_api_that_ignores_the_count() {
    Contract {
        kind: "json",
        keys: r#"
            path = "/v2/find"
            params = { text = "{query}", skip = "{offset}", take = "{count}", fuzzy = false }
            hits = "data.pages"
            total = "data.count"
            fields = { title = "meta.name", snippet = "{kind} {topic}", url = "https://a.example/{id}" }
        "#,
        path: "/v2/find",
        sent: &[("text", "r&d big cat"), ("take", "100"), ("fuzzy", "false")],
        window: |call| (number(call, "skip"), 25),
        reply: |documents| {
            let hit = |n| json!({"id": n, "meta": {"name": title(n)}, "kind": "Q&A", "topic": "tips"});
            json!({"data": {"count": "67", "pages": each(documents, hit)}}).to_string()
        },
        calls: 3,
        first_url: "https://a.example/0",
        total: Some(67),
        empty: &[],
        failures: &[(200, r#"{"error": "no index"}"#, Status::Failed), (200, "{}", Status::BadReply)],
    }
    .holds()
    .await;
}

#[tokio::test]
async fn an_rss_feed_with_the_names_of_an_opensearch_description() {
    Contract {
        kind: "feed",
        keys: "path = '/rss'\nparams = { q = '{searchTerms}', start = '{startIndex?}', hl = '{language?}' }",
        path: "/rss",
        sent: &[("q", "r&d big cat"), ("start", "1"), ("hl", "es")],
        window: |call| (number(call, "start") - 1, 40),
        reply: |documents| {
            let text = "<description>Q&amp;amp;A &lt;b&gt;tips&lt;/b&gt;</description>";
            let item = |n| format!("<item><title>Page {n}</title><link>/p/{n}</link>{text}</item>");
            let items: String = documents.map(item).collect();
            format!("<rss><channel><s:totalResults>{HELD}</s:totalResults>{items}</channel></rss>")
        },
        calls: 2,
        first_url: "MOCK/p/0",
        total: Some(67),
        empty: &["<rss version='2.0'><channel/></rss>"],
        failures: &[(200, "<rss><channel><item><title>Error</title></item></channel></rss>", Status::Failed)],
    }
    .holds()
    .await;
}
