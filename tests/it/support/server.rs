//! The real server, inside the test's process, on a free loopback port.

use std::path::Path;

use minerva::config::Config;
use minerva::web::{self, AppState};
use reqwest::header::{ACCEPT, HeaderMap};
use reqwest::{Client, RequestBuilder};
use serde_json::Value;
use tempfile::TempDir;

/// Offline, with an empty data folder. It stops with the test's runtime.
pub struct Server {
    pub state: AppState,
    /// Keeps cookies and follows no redirect.
    pub client: Client,
    data: TempDir,
}

impl Server {
    pub async fn start() -> Self {
        Self::with_config("").await
    }

    pub async fn with_config(toml: &str) -> Self {
        Self::prepared(toml, |_| {}).await
    }

    /// `prepare` may change the configuration or fill its data folder before the start.
    pub async fn prepared(toml: &str, prepare: impl FnOnce(&mut Config)) -> Self {
        let data = tempfile::tempdir().unwrap();
        let mut config = Config::parse(toml, Path::new("test.toml")).unwrap();
        config.data_dir = data.path().to_owned();
        config.offline = true;
        config.server.listen = ([127, 0, 0, 1], 0).into();
        prepare(&mut config);

        let server = web::Server::bind(config).await.unwrap();
        let state = server.state().clone();
        tokio::spawn(server.run(std::future::pending()));
        Self { state, client: Self::new_client(), data }
    }

    /// A client with no cookies yet, to play another visitor.
    pub fn new_client() -> Client {
        let builder = Client::builder().no_proxy().cookie_store(true).tls_certs_only([]);
        builder.redirect(reqwest::redirect::Policy::none()).build().unwrap()
    }

    pub fn data_dir(&self) -> &Path {
        self.data.path()
    }

    /// `path` is taken as it is, so it includes any base path.
    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.state.config.server.listen)
    }

    /// Asks as a browser does, so that a refusal outside the API comes as a page.
    pub async fn get(&self, path: &str) -> Reply {
        Reply::to(self.client.get(self.url(path)).header(ACCEPT, "text/html,*/*")).await
    }

    pub async fn post_json(&self, path: &str, body: &Value) -> Reply {
        Reply::to(self.client.post(self.url(path)).json(body)).await
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    pub async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Self { status, headers, text: response.text().await.unwrap() }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    /// A header's value, or nothing if it is missing.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
