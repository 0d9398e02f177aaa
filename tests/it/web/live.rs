//! Pages that arrive in pieces while a source is slow.

use std::time::Duration;

use serde_json::{Value, json};

use super::mock::{Mock, serve, topic};
use crate::support::{Browser, Screen, Scripts, Server};

async fn quick_and_slow() -> (Server, Mock, Mock) {
    let quick = Mock::giving([topic("planet", 10), topic("singer", 10)].concat()).await;
    let slow = Mock::giving(topic("poisoning", 10)).await.held();
    (serve(&[("a-slow", &slow), ("quick", &quick)], "").await, quick, slow)
}

#[tokio::test]
async fn early_results_are_sent_before_the_slow_source_answers() {
    let (server, _quick, slow) = quick_and_slow().await;
    let request = server.client.get(server.url("/search?q=mercury")).header("accept", "text/html");
    let mut response = request.timeout(Duration::from_secs(50)).send().await.unwrap();
    let mut early = Vec::new();
    while !String::from_utf8_lossy(&early).contains("</source-answered>") {
        early.extend(response.chunk().await.unwrap().unwrap());
    }
    let early = String::from_utf8(early).unwrap();
    assert!(early.contains("planet.example") && !early.contains(r#"id="view""#), "{early}");

    slow.release();
    let rest = response.text().await.unwrap();
    assert!(rest.contains("poisoning.example") && rest.trim_end().ends_with("</html>"), "{rest}");
}

/// The driver waits for a page to finish loading, so the page under test is opened in a window of
/// its own and watched from the first.
async fn in_second_window(browser: &Browser, condition: &str, answer: &str) -> Value {
    let script = format!(
        "const done = arguments[0], timer = setInterval(() => {{
            const {{ document }} = second;
            if ({condition}) {{ clearInterval(timer); done({answer}); }}
        }}, 50)"
    );
    browser.execute_async(&script, vec![]).await.unwrap()
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn folders_arrive_without_moving_what_is_being_read() {
    let places = "[...document.querySelectorAll('.result h2')].slice(0, 15)
        .map(title => [title.textContent, title.getBoundingClientRect().top])";
    for screen in [Screen::Desktop, Screen::Phone] {
        let (server, _quick, slow) = quick_and_slow().await;
        let browser = Browser::open(Scripts::On, screen).await;
        browser.visit(&server.url("/")).await;
        let width = if screen == Screen::Phone { 390 } else { 1360 };
        let open =
            "window.second = open('/search?q=mercury', '', `width=${arguments[0]},height=600`)";
        browser.execute(open, vec![json!(width)]).await.unwrap();

        let scrolled = format!("(second.scrollTo(0, 300), {places})");
        let before =
            in_second_window(&browser, "document.querySelector('#early li')", &scrolled).await;
        assert_eq!(before.as_array().unwrap().len(), 15);

        slow.release();
        let is_done = "document.readyState === 'complete'";
        let after = in_second_window(&browser, is_done, places).await;
        for (before, after) in before.as_array().unwrap().iter().zip(after.as_array().unwrap()) {
            let moved = before[1].as_f64().unwrap() - after[1].as_f64().unwrap();
            assert!(before[0] == after[0] && moved.abs() <= 1.0, "{before} became {after}");
        }
        let counts = "['.result', '.result:has(.chip)', '#waiting']
            .map(selector => document.querySelectorAll(selector).length)";
        assert_eq!(in_second_window(&browser, is_done, counts).await, json!([30, 30, 0]));
        let second = browser.windows().await.unwrap().pop().unwrap();
        browser.switch_to_window(second).await.unwrap();
        browser.assert_sound().await;
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn without_scripts_a_slow_page_ends_like_any_other() {
    let (server, quick, slow) = quick_and_slow().await;
    let browser = Browser::open(Scripts::Off, Screen::Desktop).await;
    let late = async {
        while quick.searches() == 0 {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        tokio::time::sleep(Duration::from_millis(400)).await;
        slow.release();
    };
    let url = server.url("/search?q=mercury");
    tokio::join!(browser.visit(&url), late);
    assert!(!browser.element("#waiting").await.is_displayed().await.unwrap());
    assert_eq!(browser.texts(".result").await.len(), 30);
}
