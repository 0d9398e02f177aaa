//! Safe defaults: exposure, host names, CSRF, cookies and rate limits.

use reqwest::Method;
use serde_json::json;

use super::PASSWORD;
use super::people::{EXPOSED, Person, between, mercury_source};
use crate::support::{Reply, Server, minerva};

#[tokio::test]
async fn a_local_server_answers_only_to_its_own_names() {
    let (local, exposed) = (Server::start().await, Server::with_config(EXPOSED).await);
    let status = async |server: &Server, host| {
        Reply::to(server.client.get(server.url("/settings")).header("host", host)).await.status
    };
    for host in ["localhost:9", "[::1]", "127.0.0.1", "app.localhost"] {
        assert_eq!(status(&local, host).await, 200, "{host}");
    }
    for host in ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example:80"] {
        assert_eq!(
            (status(&local, host).await, status(&exposed, host).await),
            (403, 200),
            "{host}"
        );
    }
}

#[tokio::test]
async fn an_exposed_server_keeps_registration_and_collections_closed_until_told() {
    let opened = "[accounts]\nopen_registration = true\npublic_sources = true";
    for (toml, expected) in [("", [403, 403, 401]), (opened, [201, 200, 200])] {
        let exposed = format!("{EXPOSED}{toml}");
        let server = Server::prepared(&exposed, |config| {
            let notes = config.data_dir.join("notes.jsonl");
            std::fs::write(&notes, r#"{"title": "Secret plans", "snippet": "Owls"}"#).unwrap();
            let mut add = minerva(&config.data_dir);
            assert!(
                add.args(["collection", "add", "notes"])
                    .arg(notes)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
        });
        let server = server.await;
        let account = json!({"username": "ada", "password": PASSWORD});
        let form = [("username", "bob"), ("password", PASSWORD)];
        let statuses = [
            server.post_json("/api/v1/accounts", &account).await.status,
            Person::anonymous(server.url("")).submit("/register", &form).await.status,
            server.get("/api/v1/search?q=owls&sources=notes").await.status,
        ];
        assert_eq!(statuses, expected);
        assert_eq!(server.get("/settings").await.text.contains(r#"value="notes""#), toml == opened);
    }
}

#[tokio::test]
async fn forms_from_other_sites_are_refused_and_honest_clients_are_not() {
    let server = Server::with_config("[server]\nbase_url = 'http://localhost:9'").await;
    let ada = Person::registered(server.url(""), "ada").await;
    let own = server.url("");
    let cases: [(&[(&str, &str)], bool); 8] = [
        (&[], true),
        (&[("sec-fetch-site", "same-origin"), ("origin", "null")], true),
        (&[("origin", &own)], true),
        (&[("origin", "http://localhost:9")], true),
        (&[("sec-fetch-site", "cross-site"), ("origin", "https://evil.example")], false),
        (&[("sec-fetch-site", "same-site")], false),
        (&[("origin", "https://evil.example")], false),
        (&[("origin", "null")], false),
    ];
    for (headers, is_allowed) in cases {
        for path in ["/login", "/settings/reset"] {
            let request = ada
                .request(Method::POST, path)
                .form(&[("username", "ada"), ("password", PASSWORD)]);
            let request =
                headers.iter().fold(request, |request, header| request.header(header.0, header.1));
            let expected = if is_allowed { 303 } else { 403 };
            assert_eq!(Reply::to(request).await.status, expected, "{path} {headers:?}");
        }
    }
}

#[tokio::test]
async fn cookie_flags_follow_the_base_url() {
    for (base, name, path) in [
        ("http://h.example", "minerva-login=", "Path=/;"),
        ("https://h.example", "__Host-minerva-login=", "Secure; Path=/;"),
        ("https://h.example/find/", "__Secure-minerva-login=", "Secure; Path=/find/;"),
    ] {
        let toml = format!("[server]\nbase_url = '{base}'\n[accounts]\nopen_registration = true");
        let server = Server::with_config(&toml).await;
        let fields = [("username", "ada"), ("password", PASSWORD)];
        let reply = Person::anonymous(server.url("")).submit("/register", &fields).await;
        let cookies =
            reply.headers.get_all("set-cookie").iter().map(|value| value.to_str().unwrap());
        let cookie = cookies.into_iter().find(|cookie| cookie.starts_with(name)).unwrap();
        assert!(cookie.contains(&format!("; HttpOnly; SameSite=Lax; {path}")), "{cookie}");
        let sent_back = cookie.split(';').next().unwrap();
        let request = server.client.get(server.url("/account")).header("cookie", sent_back);
        assert_eq!(Reply::to(request).await.status, 200);
    }
}

#[tokio::test]
async fn every_reply_has_the_security_headers() {
    let server = Server::start().await;
    for path in ["/", "/login", "/nowhere", "/static/base.css", "/api/v1/preferences"] {
        let reply = server.get(path).await;
        let policy = reply.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{path}");
        assert_eq!(reply.header("referrer-policy"), "same-origin");
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
    }
}

#[tokio::test]
async fn links_forms_and_redirects_stay_under_the_base_path() {
    let toml =
        "[server]\nbase_url = 'http://h.example/find/'\n[accounts]\nopen_registration = true";
    let server = Server::with_config(toml).await;
    let (ada, stranger) = (
        Person::registered(server.url("/find"), "ada").await,
        Person::anonymous(server.url("/find")),
    );
    assert_eq!(stranger.get("/saved").await.header("location"), "/find/login?back=%2Fsaved");
    for path in
        ["/", "/nowhere", "/login", "/register", "/recover", "/settings", "/account", "/saved"]
    {
        let page = ada.get(path).await.text;
        let links = ["href=\"", "src=\"", "action=\""]
            .into_iter()
            .flat_map(|start| page.split(start).skip(1));
        for link in links.map(|rest| rest.split('"').next().unwrap()) {
            assert!(link.starts_with("/find/") || link.starts_with('#'), "{link} on {path}");
        }
    }
}

#[tokio::test]
async fn forwarded_addresses_count_only_through_a_trusted_proxy() {
    let (_source, source) = mercury_source().await;
    for (proxy, second_client) in [("127.0.0.1", 200), ("192.0.2.0/24", 429)] {
        let toml =
            format!("[server]\nsearches_per_minute = 1\ntrusted_proxies = ['{proxy}']\n{source}");
        let server = Server::with_config(&toml).await;
        let search = async |client| {
            let request = server.client.get(server.url("/api/v1/search?q=mercury"));
            Reply::to(request.header("x-forwarded-for", client)).await.status
        };
        let statuses = [
            search("198.51.100.1").await,
            search("198.51.100.1").await,
            search("198.51.100.2").await,
        ];
        assert_eq!(statuses, [200, 429, second_client]);
    }
}

#[tokio::test]
async fn a_limited_search_keeps_its_query_and_says_when_to_retry() {
    let (_source, source) = mercury_source().await;
    let server = Server::with_config(&format!("[server]\nsearches_per_minute = 2\n{source}")).await;
    for _ in 0..2 {
        assert_eq!(server.get("/search?q=mercury").await.status, 200);
    }
    let refused = server.get("/search?q=snowy+owl").await;
    assert_eq!(
        (refused.status, between(&refused.text, r#"id="q" value=""#, "\"")),
        (429, "snowy owl")
    );
    assert!((1..=30).contains(&refused.header("retry-after").parse::<u64>().unwrap()));
    let ada = Person::registered(server.url(""), "ada").await;
    assert_eq!(ada.get("/search?q=mercury").await.status, 200, "a user has a budget of their own");
}

#[tokio::test]
async fn a_local_server_lets_a_script_call_it_freely() {
    let server = Server::start().await;
    for _ in 0..400 {
        assert_eq!(
            server.post_json("/api/v1/cluster", &json!({"documents": []})).await.status,
            200
        );
    }
}

#[tokio::test]
async fn guessing_is_throttled_while_the_owners_browser_still_gets_in() {
    let server = Server::start().await;
    let ada = Person::registered(server.url(""), "ada").await;
    let stranger = Person::anonymous(server.url(""));
    for _ in 0..8 {
        assert_eq!(stranger.log_in("ada", "a guess").await.status, 401);
    }
    let refused = stranger.log_in("ada", PASSWORD).await;
    assert!(refused.status == 429 && !refused.header("retry-after").is_empty());
    assert!(refused.text.contains(r#"value="ada""#));
    assert_eq!(ada.log_in("ada", PASSWORD).await.status, 303);
}
