//! `[accounts]`: who may register and what needs a login.

use std::num::{NonZeroU16, NonZeroU32};

use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AccountsConfig {
    /// Whether anyone may create an account; see [`Self::is_open`].
    pub open_registration: Option<bool>,
    /// Whether collections and keyed sources work without a login. Unset, only on a local server.
    pub public_sources: Option<bool>,
    /// Ask for a login before everything.
    pub require_login: bool,
    /// How long a browser's login lasts.
    pub login_days: NonZeroU16,
    /// The most PostgreSQL connections of one replica.
    pub database_connections: NonZeroU32,
    /// Selects PostgreSQL. It comes from the environment, so that the file holds no password.
    #[serde(skip)]
    pub database_url: Option<DatabaseUrl>,
}

impl Default for AccountsConfig {
    fn default() -> Self {
        Self {
            open_registration: None,
            public_sources: None,
            require_login: false,
            login_days: const { NonZeroU16::new(180).unwrap() },
            database_connections: const { NonZeroU32::new(8).unwrap() },
            database_url: None,
        }
    }
}

impl AccountsConfig {
    /// Whether anyone may register. A required login would mean little if they could by default.
    pub fn is_open(&self, is_exposed: bool) -> bool {
        self.open_registration.unwrap_or(!is_exposed && !self.require_login)
    }

    /// Takes `DATABASE_URL`, if it is set.
    pub fn read_environment(&mut self) {
        let url = std::env::var("DATABASE_URL").ok();
        self.database_url = url.filter(|url| !url.is_empty()).map(DatabaseUrl);
    }
}

/// A connection string, which may hold a password and so never prints.
#[derive(Clone)]
pub struct DatabaseUrl(pub String);

impl std::fmt::Debug for DatabaseUrl {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("DatabaseUrl(…)")
    }
}
