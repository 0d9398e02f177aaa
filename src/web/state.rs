//! What all requests share.

use std::sync::Arc;

use super::body::BodyBudget;
use super::guard::Guard;
use super::search::KeptFolders;
use super::{StartError, Urls};
use crate::accounts::Accounts;
use crate::config::Config;
use crate::search::Searcher;
use crate::search::compute::Clusterer;

pub type AppState = Arc<App>;

pub struct App {
    pub config: Arc<Config>,
    pub urls: Urls,
    pub searcher: Searcher,
    pub clusterer: Clusterer,
    pub accounts: Accounts,
    pub(super) guard: Guard,
    pub(super) bodies: BodyBudget,
    pub(super) folders: KeptFolders,
}

impl App {
    pub async fn start(config: Config) -> Result<AppState, StartError> {
        let mut searcher = Searcher::new(&config)?;
        let accounts = Accounts::open(&config).await?;
        if accounts.is_shared() {
            searcher = searcher.with_store(Arc::new(accounts.clone()));
        }
        Ok(Arc::new(Self {
            urls: Urls::new(config.server.base_path()),
            guard: Guard::new(&config),
            folders: KeptFolders::new(&config),
            bodies: BodyBudget::new(&config.limits),
            searcher,
            accounts,
            clusterer: Clusterer::new(&config),
            config: Arc::new(config),
        }))
    }
}
