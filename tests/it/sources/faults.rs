//! Sources that hang, drip, reset, redirect, or send garbage or too much.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use minerva::sources::Status;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use wiremock::ResponseTemplate;

use super::rig::{PATIENT, Rig, calls, mock, one_page, results, statuses, titles};

const HEAD: &str = "HTTP/1.1 200 OK\r\n";
const BODY: &str = r#"{"results": [{"title": "One", "url": "https://one.example/"}]}"#;
const SMALL_LIMIT: &str = "[limits]\nsource_reply_bytes = 100000\n";
/// Leaves a busy machine time for the sources that do answer.
const SHORT: &str = "[search]\ndeadline_ms = 2000\n";

#[derive(Clone, Copy, Debug)]
enum Fault {
    Hang,
    Drip,
    Reset,
    NotHttp,
    CutShort,
    Endless,
    EndlessHeaders,
    EndlessErrorPage,
    ClaimsTooMuch,
    /// Answers once on each connection, and then goes silent without closing it.
    Forgetful,
}

/// The server's address, and how many connections it has had.
async fn faulty(fault: Fault) -> (String, Arc<AtomicUsize>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let connections = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&connections);
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            counter.fetch_add(1, Ordering::Relaxed);
            tokio::spawn(misbehave(fault, stream));
        }
    });
    (url, connections)
}

async fn misbehave(fault: Fault, mut stream: TcpStream) -> std::io::Result<()> {
    if let Fault::Reset = fault {
        // Closing with the request unread sends a reset.
        return stream.readable().await;
    }
    let mut lines = BufReader::new(&mut stream).lines();
    while lines.next_line().await?.is_some_and(|line| !line.is_empty()) {}
    let opening = match fault {
        Fault::Hang | Fault::Reset => String::new(),
        Fault::NotHttp => "220 mail.example ESMTP ready\r\n".to_owned(),
        Fault::Drip | Fault::Endless => format!("{HEAD}\r\n"),
        Fault::EndlessHeaders => HEAD.to_owned(),
        Fault::EndlessErrorPage => "HTTP/1.1 500 Oops\r\n\r\n".to_owned(),
        Fault::CutShort => format!("{HEAD}Content-Length: 9000\r\n\r\n{BODY}"),
        Fault::ClaimsTooMuch => format!("{HEAD}Content-Length: 99999999999\r\n\r\n"),
        Fault::Forgetful => format!("{HEAD}Content-Length: {}\r\n\r\n{BODY}", BODY.len()),
    };
    stream.write_all(opening.as_bytes()).await?;
    loop {
        match fault {
            Fault::CutShort => return Ok(()),
            Fault::Endless | Fault::EndlessErrorPage => stream.write_all(&[b' '; 8_192]).await?,
            Fault::EndlessHeaders => stream.write_all(b"X-More: yes\r\n").await?,
            Fault::Drip => {
                stream.write_all(b" ").await?;
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
            _ => std::future::pending().await,
        }
    }
}

#[tokio::test]
async fn every_fault_is_named_and_the_working_source_still_shows() {
    let faults = [
        (Fault::Hang, Status::Timeout, "did not answer in time"),
        (Fault::Drip, Status::Timeout, "did not answer in time"),
        (Fault::Reset, Status::Unreachable, "closed without an HTTP reply"),
        (Fault::NotHttp, Status::Unreachable, "closed without an HTTP reply"),
        (Fault::EndlessHeaders, Status::Unreachable, "closed without an HTTP reply"),
        (Fault::CutShort, Status::BadReply, "broke off"),
        (Fault::Endless, Status::TooLarge, "limits.source_reply_bytes"),
        (Fault::ClaimsTooMuch, Status::TooLarge, "limits.source_reply_bytes"),
        (Fault::EndlessErrorPage, Status::Failed, "HTTP 500"),
    ];
    let working = mock(results(&[("One", "https://one.example/")])).await;
    let limited = mock(ResponseTemplate::new(429)).await;
    let mut toml = format!("{SHORT}{SMALL_LIMIT}");
    for (position, &(fault, ..)) in faults.iter().enumerate() {
        toml += &one_page(&format!("{position}{fault:?}"), &faulty(fault).await.0);
    }
    toml += &(one_page("limited", &limited.uri()) + &one_page("working", &working.uri()));

    let list = Rig::new(&toml).search("owl").await;
    let expected =
        faults.iter().map(|&(_, status, _)| status).chain([Status::RateLimited, Status::Ok]);
    assert_eq!(statuses(&list), expected.collect::<Vec<_>>());
    for (report, (fault, _, message)) in list.sources.iter().zip(faults) {
        assert!(report.message.as_ref().unwrap().contains(message), "{fault:?}: {report:?}");
    }
    assert_eq!(titles(&list), ["One"]);
}

#[tokio::test]
async fn a_refused_connection_is_named() {
    // Bound, so that nobody else has the port, but not listening.
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}", socket.local_addr().unwrap());
    let list = Rig::of("searxng", &url, "").search("owl").await;
    let message = list.sources[0].message.as_deref();
    assert_eq!(message, Some("could not be reached: the connection was refused"));
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let elsewhere = mock(results(&[])).await;
    let server = mock(ResponseTemplate::new(302).insert_header("location", elsewhere.uri())).await;
    let list = Rig::of("searxng", &server.uri(), "").search("!!g owl").await;
    assert!(list.sources[0].message.as_ref().unwrap().contains("redirects are not followed"));
    assert!(calls(&elsewhere).await.is_empty());
}

fn gzipped(body: &str) -> ResponseTemplate {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(body.as_bytes()).unwrap();
    let reply = ResponseTemplate::new(200).insert_header("content-encoding", "gzip");
    reply.set_body_bytes(encoder.finish().unwrap())
}

#[tokio::test]
async fn odd_bodies_are_read_or_refused() {
    let bytes = |body: &[u8]| ResponseTemplate::new(200).set_body_bytes(body);
    let stray_byte = [&BODY.as_bytes()[..26], b"\xff", &BODY.as_bytes()[26..]].concat();
    for (case, reply, status) in [
        ("compressed", gzipped(BODY), Status::Ok),
        ("byte-order mark", bytes(format!("\u{feff}{BODY}").as_bytes()), Status::Ok),
        ("one bad byte", bytes(&stray_byte), Status::Ok),
        ("large once unpacked", gzipped(&" ".repeat(200_000)), Status::TooLarge),
        (
            "many tiny values",
            bytes(format!("[{}0]", "0,".repeat(20_000)).as_bytes()),
            Status::TooLarge,
        ),
        ("deeply nested", bytes("[".repeat(5_000).as_bytes()), Status::BadReply),
        ("not gzip", bytes(b"plain").insert_header("content-encoding", "gzip"), Status::BadReply),
        ("binary", bytes(&[0, 159, 146, 150]), Status::BadReply),
        ("empty", bytes(b""), Status::BadReply),
        ("wrong shape", bytes(br#"{"results": "none"}"#), Status::BadReply),
    ] {
        let server = mock(reply).await;
        let rig = Rig::new(&format!("{PATIENT}{SMALL_LIMIT}{}", one_page("it", &server.uri())));
        assert_eq!(statuses(&*rig.search("owl").await), [status], "{case}");
    }
}

#[tokio::test]
async fn a_connection_gone_silent_costs_one_search_and_no_pause() {
    let (url, _) = faulty(Fault::Forgetful).await;
    let rig = Rig::new(&format!("{SHORT}{}", one_page("it", &url)));
    for (query, status) in [("one", Status::Ok), ("two", Status::Timeout), ("three", Status::Ok)] {
        assert_eq!(statuses(&*rig.search(query).await), [status], "{query}");
    }
}

#[tokio::test]
async fn an_idle_connection_is_not_used_again() {
    let (url, connections) = faulty(Fault::Forgetful).await;
    let rig = Rig::new(&format!("{PATIENT}idle_seconds = 1\n{}", one_page("it", &url)));
    rig.search("one").await;
    tokio::time::sleep(Duration::from_millis(1_200)).await;
    assert_eq!(statuses(&*rig.search("two").await), [Status::Ok]);
    assert_eq!(connections.load(Ordering::Relaxed), 2);
}

#[tokio::test]
async fn the_pages_that_came_before_a_hang_are_kept() {
    let (url, _) = faulty(Fault::Forgetful).await;
    let list = Rig::new(&format!("{SHORT}{}", super::rig::source("it", "searxng", &url)))
        .search("owl")
        .await;
    assert_eq!((titles(&list), statuses(&list)), (vec!["One"], vec![Status::Ok]));
}
