//! What all pages share: errors, language, static files and the `serve` command.

use crate::support::{Browser, Process, Reply, Screen, Scripts, Server, minerva};

#[tokio::test]
async fn a_refusal_is_a_page_for_a_browser_and_a_problem_for_a_program() {
    let server = Server::start().await;
    let page = server.get("/nowhere?q=%22owls%22").await;
    assert_eq!((page.status, page.header("content-type")), (404, "text/html; charset=utf-8"));
    assert!(page.text.contains(r#"value="&#34;owls&#34;""#), "{}", page.text);

    assert_eq!(server.get("/api/v1/nowhere").await.json()["code"], "not_found");
    let wrong_method = server.get("/api/v1/cluster").await;
    assert_eq!(wrong_method.json()["code"], "method_not_allowed");
    assert_eq!(wrong_method.header("content-type"), "application/problem+json");
    assert_eq!(wrong_method.header("allow"), "POST");
}

#[tokio::test]
async fn a_chosen_language_beats_the_browsers() {
    let server = Server::start().await;
    let home = || Reply::to(server.client.get(server.url("/")).header("accept-language", "es-CO"));
    assert!(home().await.text.contains("Busca un tema"));

    let switched = server.get("/language?to=en&back=%2Fstatus").await;
    assert_eq!(switched.header("location"), "/status");
    assert!(home().await.text.contains("Search for a topic"));
}

#[tokio::test]
async fn only_the_current_version_of_a_static_file_is_kept_for_good() {
    let server = Server::start().await;
    let current = server.get(&server.state.urls.asset("base.css")).await;
    assert_eq!(current.header("content-type"), "text/css");
    assert!(current.header("cache-control").contains("immutable"));
    assert_eq!(server.get("/static/base.css?v=0").await.header("cache-control"), "no-cache");
    assert_eq!(server.get("/static/..%2FCargo.toml").await.status, 404);
}

#[tokio::test]
async fn the_binary_serves_and_names_a_port_that_is_taken() {
    let server = Server::start().await;
    let process = Process::serve(minerva(server.data_dir()));
    assert_eq!(Reply::to(server.client.get(process.url("/healthz"))).await.status, 200);

    let taken = server.state.config.server.listen.to_string();
    let output = minerva(server.data_dir()).args(["serve", "--listen", &taken]).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen on {taken}")));
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_language_switches_in_a_browser() {
    let server = Server::start().await;
    for (scripts, screen) in [(Scripts::On, Screen::Desktop), (Scripts::Off, Screen::Phone)] {
        let browser = Browser::open(scripts, screen).await;
        browser.visit(&server.url("/")).await;
        browser.fill("#q", "owls").await;
        browser.click("footer a[lang=es]").await;
        assert_eq!(browser.texts("html[lang=es] footer a[lang]").await, ["English"]);
        browser.assert_sound().await;
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_pages_styles_do_not_cover_the_explorers_examples() {
    let server = Server::start().await;
    let browser = Browser::open(Scripts::On, Screen::Desktop).await;
    browser.visit(&server.url("/api")).await;
    browser.click(".opblock-summary-control").await;
    let example = browser.element(".microlight code").await;
    assert_eq!(example.css_value("background-color").await.unwrap(), "rgba(0, 0, 0, 0)");
}
