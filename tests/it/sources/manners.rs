//! What backends ask of a client: a contact address, a rate, and waits.

use minerva::sources::Status;
use serde_json::json;
use wiremock::{Request, ResponseTemplate};

use super::rig::{PATIENT, Rig, calls, mock, ok, param, results, source, statuses, titles};

#[tokio::test]
async fn a_contact_address_is_sent_and_raises_the_allowance_at_wikipedia() {
    let server = mock(ok(json!({"query": {"search": []}}))).await;
    let wikipedia = source("wikipedia", "wikipedia", &server.uri());
    let anonymous = Rig::new(&format!("{PATIENT}{wikipedia}"));
    let known = Rig::new(&format!("{PATIENT}contact = 'me@example.org'\n{wikipedia}"));
    assert!(anonymous.searcher.lacks_contact() && !known.searcher.lacks_contact());
    for (rig, eleventh) in [(anonymous, Status::RateLimited), (known, Status::Ok)] {
        for number in 0..10 {
            assert_eq!(statuses(&*rig.search(&format!("owl {number}")).await), [Status::Ok]);
        }
        assert_eq!(statuses(&*rig.search("owl").await), [eleventh]);
    }
    let calls = calls(&server).await;
    assert_eq!(calls.len(), 21);
    assert!(calls[20].headers["user-agent"].to_str().unwrap().ends_with(" (me@example.org)"));
}

#[tokio::test]
async fn each_way_of_asking_for_a_wait_pauses_the_source() {
    let spent = ResponseTemplate::new(403)
        .insert_header("x-ratelimit-remaining", "0")
        .insert_header("x-ratelimit-reset", "4102444800");
    let backoff = json!({"items": [{"question_id": 1}], "has_more": true, "backoff": 600});
    let hours = ResponseTemplate::new(429).insert_header("retry-after", "54000");
    for (kind, reply, first, wait) in [
        ("openalex", hours, Status::RateLimited, 54_000),
        ("github", spent, Status::RateLimited, 86_400),
        ("stackexchange", ok(backoff), Status::Ok, 600),
    ] {
        let server = mock(reply).await;
        let rig = Rig::of(kind, &server.uri(), "page_size = 1");
        assert_eq!(statuses(&*rig.search("owl").await), [first], "{kind}");
        let second = &rig.search("lark").await.sources[0];
        assert_eq!(second.status, Status::Paused, "{kind}");
        assert!((wait / 2..=wait).contains(&second.retry_after.unwrap()), "{second:?}");
        assert_eq!(calls(&server).await.len(), 1, "{kind}");
    }
}

#[tokio::test]
async fn a_wait_holds_when_a_page_fetched_beside_it_names_none() {
    let server = mock(|call: &Request| {
        let page = param(call, "page").unwrap();
        let backoff = (page == "2").then_some(600);
        ok(json!({"items": [{"question_id": page}], "has_more": true, "backoff": backoff}))
    })
    .await;
    let rig = Rig::of("stackexchange", &server.uri(), "page_size = 1\nparallel_pages = 2");
    assert_eq!(rig.search("owl").await.results.len(), 3);
    assert_eq!(statuses(&*rig.search("lark").await), [Status::Paused]);
}

#[tokio::test]
async fn a_limit_met_while_paging_keeps_the_first_page_and_the_cache_still_answers() {
    let server = mock(|call: &Request| match param(call, "pageno").as_deref() {
        Some("1") => results(&[("One", "https://one.example/")]),
        _ => ResponseTemplate::new(429).insert_header("retry-after", "600"),
    })
    .await;
    let rig = Rig::of("searxng", &server.uri(), "");
    let list = rig.search("owl").await;
    assert_eq!((titles(&list), statuses(&list)), (vec!["One"], vec![Status::Ok]));
    assert_eq!(list.sources[0].message.as_deref(), Some("asked for fewer calls for 10 min"));
    assert_eq!(statuses(&*rig.search("lark").await), [Status::Paused]);
    assert_eq!(titles(&*rig.search("owl").await), ["One"]);
}
