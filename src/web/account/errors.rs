//! The status and stable code of each account error.

use std::time::Duration;

use axum::http::StatusCode;

use crate::accounts::{AccountError, Invalid};
use crate::web::WebError;

const RETRY_AFTER: Duration = Duration::from_secs(5);

pub fn database_unavailable() -> WebError {
    let detail = "the database is unavailable, so accounts and settings cannot be used just now";
    WebError::new(StatusCode::SERVICE_UNAVAILABLE, "database_unavailable", detail)
        .retry_after(RETRY_AFTER)
}

pub(super) fn registration_closed() -> WebError {
    let detail = "registration is closed on this server; ask its operator for an account";
    WebError::new(StatusCode::FORBIDDEN, "registration_closed", detail)
}

impl From<Invalid> for WebError {
    fn from(invalid: Invalid) -> Self {
        Self::invalid(invalid.field, invalid.expected, invalid.received)
    }
}

impl From<AccountError> for WebError {
    fn from(error: AccountError) -> Self {
        let refuse = |status, code| Self::new(status, code, &error);
        match error {
            AccountError::Invalid(invalid) => invalid.into(),
            AccountError::NameTaken => refuse(StatusCode::CONFLICT, "name_taken").field("username"),
            AccountError::WrongLogin => refuse(StatusCode::UNAUTHORIZED, "wrong_login"),
            AccountError::WrongPassword => {
                refuse(StatusCode::FORBIDDEN, "wrong_password").field("current_password")
            }
            AccountError::WrongRecoveryCode => refuse(StatusCode::UNAUTHORIZED, "wrong_code"),
            AccountError::SetupClosed => refuse(StatusCode::FORBIDDEN, "setup_closed"),
            AccountError::Throttled { retry_after } => {
                refuse(StatusCode::TOO_MANY_REQUESTS, "login_throttled").retry_after(retry_after)
            }
            AccountError::Busy => {
                refuse(StatusCode::SERVICE_UNAVAILABLE, "busy").retry_after(RETRY_AFTER)
            }
            AccountError::NotFound(_) => refuse(StatusCode::NOT_FOUND, "not_found"),
            AccountError::TooMany { .. } => refuse(StatusCode::CONFLICT, "account_full"),
            AccountError::DiskFull => refuse(StatusCode::INSUFFICIENT_STORAGE, "disk_full"),
            AccountError::Unavailable { .. } => database_unavailable(),
            AccountError::DatabaseUrl { .. } | AccountError::Schema(_) => Self::internal(error),
        }
    }
}
