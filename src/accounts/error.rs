//! What can go wrong with an account.

use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum AccountError {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("that user name is taken")]
    NameTaken,
    /// The same whether or not the account exists.
    #[error("the user name or the password is wrong")]
    WrongLogin,
    #[error("that is not the current password")]
    WrongPassword,
    #[error("the user name or the recovery code is wrong")]
    WrongRecoveryCode,
    #[error("this link has been used, or the server already has an account")]
    SetupClosed,
    #[error("too many failed attempts; try again in {} seconds", retry_after.as_secs())]
    Throttled { retry_after: Duration },
    #[error("too many logins are waiting; try again in a moment")]
    Busy,
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("an account can hold {limit} {what}; delete one first")]
    TooMany { what: &'static str, limit: i64 },
    #[error("the database's disk is full, so nothing was changed")]
    DiskFull,
    /// `cause` is for the operator and must not reach a client.
    #[error("the database is unavailable: {cause}")]
    Unavailable { cause: String },
    #[error("DATABASE_URL: {problem}")]
    DatabaseUrl { problem: String },
    #[error("the database does not fit this version of Minerva; a newer one may have upgraded it")]
    Schema(#[source] sqlx::migrate::MigrateError),
}

/// A refused value. `received` describes it without quoting it, since it may be a password.
#[derive(Debug, thiserror::Error)]
#[error("{field}: expected {expected}, but got {received}")]
pub struct Invalid {
    pub field: &'static str,
    pub expected: String,
    pub received: String,
}

impl Invalid {
    pub(super) fn unless_length_in(
        range: std::ops::RangeInclusive<usize>,
        field: &'static str,
        text: &str,
    ) -> Result<(), Self> {
        let length = text.chars().count();
        if range.contains(&length) {
            return Ok(());
        }
        Err(Self {
            field,
            expected: format!("{} to {} characters", range.start(), range.end()),
            received: format!("{length} characters"),
        })
    }
}
