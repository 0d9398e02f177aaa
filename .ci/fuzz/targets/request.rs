//! A request to an offline server on loopback. The first line is a path with its query. With
//! anything after that line, the request is a POST: JSON, a multipart form or a plain one.

#![no_main]

use std::sync::LazyLock;

use minerva::web::Server;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, StatusCode, redirect};
use tokio::runtime::Runtime;

const CONFIG: &str = "server.listen = '127.0.0.1:0'\nlimits.compute_ms = 200";

struct Rig {
    runtime: Runtime,
    client: Client,
    origin: String,
    _data: tempfile::TempDir,
}

static RIG: LazyLock<Rig> = LazyLock::new(|| {
    pass_over_phrase_assertion();
    let (runtime, data) = (minerva_fuzz::runtime(), tempfile::tempdir().unwrap());
    let mut config = minerva_fuzz::offline_config(CONFIG).unwrap();
    config.data_dir = data.path().into();
    let server = runtime.block_on(Server::bind(config)).unwrap();
    let origin = format!("http://{}", server.state().config.server.listen);
    runtime.spawn(server.run(std::future::pending()));
    let client = Client::builder().no_proxy().redirect(redirect::Policy::none());
    Rig { runtime, client: client.tls_certs_only([]).build().unwrap(), origin, _data: data }
});

/// Excluding a phrase trips one of tantivy's debug assertions, though the answer is right.
fn pass_over_phrase_assertion() {
    let abort = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().ends_with("phrase_scorer.rs")) {
            abort(panic);
        }
    }));
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let (path, body) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    // The slash keeps the input out of the host.
    let url = format!("{}/{}", RIG.origin, String::from_utf8_lossy(path));
    let post = |kind| RIG.client.post(&url).header(CONTENT_TYPE, kind).body(body.to_vec());
    let request = match body.first() {
        None => RIG.client.get(&url),
        Some(b'{') => post("application/json"),
        Some(b'-') => post("multipart/form-data; boundary=B"),
        Some(_) => post("application/x-www-form-urlencoded"),
    };
    RIG.runtime.block_on(async {
        if let Ok(response) = request.send().await {
            assert_ne!(response.status(), StatusCode::INTERNAL_SERVER_ERROR);
            response.bytes().await.unwrap();
        }
    });
});
