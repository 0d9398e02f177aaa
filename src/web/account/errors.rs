//! The status and stable code of each account error.

use std::time::Duration;

use crate::accounts::{AccountError, Invalid};
use crate::web::{Code, WebError};

const RETRY_AFTER: Duration = Duration::from_secs(5);

pub fn database_unavailable() -> WebError {
    let detail = "the database is unavailable, so accounts and settings cannot be used just now";
    WebError::new(Code::DatabaseUnavailable, detail).retry_after(RETRY_AFTER)
}

pub(super) fn registration_closed() -> WebError {
    let detail = "registration is closed on this server; ask its operator for an account";
    WebError::new(Code::RegistrationClosed, detail)
}

impl From<Invalid> for WebError {
    fn from(invalid: Invalid) -> Self {
        Self::invalid(invalid.field, invalid.expected, invalid.received)
    }
}

impl From<AccountError> for WebError {
    fn from(error: AccountError) -> Self {
        let refuse = |code| Self::new(code, &error);
        match error {
            AccountError::Invalid(invalid) => invalid.into(),
            AccountError::NameTaken => refuse(Code::NameTaken).field("username"),
            AccountError::WrongLogin => refuse(Code::WrongLogin),
            AccountError::WrongPassword => refuse(Code::WrongPassword).field("current_password"),
            AccountError::WrongRecoveryCode => refuse(Code::WrongRecoveryCode),
            AccountError::SetupClosed => refuse(Code::SetupClosed),
            AccountError::Throttled { retry_after } => {
                refuse(Code::LoginThrottled).retry_after(retry_after)
            }
            AccountError::Busy => refuse(Code::Busy).retry_after(RETRY_AFTER),
            AccountError::NotFound(_) => refuse(Code::NotFound),
            AccountError::TooMany { .. } => refuse(Code::AccountFull),
            AccountError::DiskFull => refuse(Code::DiskFull),
            AccountError::Unavailable { .. } => database_unavailable(),
            AccountError::DatabaseUrl { .. } | AccountError::Schema(_) => Self::internal(error),
        }
    }
}
