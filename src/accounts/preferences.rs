//! Each user's preferences, as one JSON document.

use serde_json::Value;
use sqlx::AnyConnection;

use super::{AccountError, Accounts, Result, User};

const STORE: &str = "UPDATE users SET preferences = $1 WHERE id = $2";

impl Accounts {
    pub async fn preferences(&self, user: &User) -> Result<Value> {
        let query = sqlx::query_scalar::<_, String>("SELECT preferences FROM users WHERE id = $1");
        let stored = query.bind(&user.id).fetch_optional(self.database.reader());
        Ok(decode(&self.database.run(stored).await?.ok_or(AccountError::NotFound("user"))?))
    }

    /// The write is on disk when this returns.
    pub async fn set_preferences(&self, user: &User, preferences: &Value) -> Result<()> {
        let statement = sqlx::query(STORE).bind(preferences.to_string()).bind(&user.id);
        let is_stored = self.database.write(statement).await?;
        if is_stored { Ok(()) } else { Err(AccountError::NotFound("user")) }
    }

    /// Edits the stored preferences under a lock, so that edits made at once are all kept.
    pub async fn edit_preferences<E: From<AccountError>>(
        &self,
        user: &User,
        edit: impl FnOnce(Value) -> std::result::Result<Value, E>,
    ) -> std::result::Result<(), E> {
        let work = async |connection: &mut AnyConnection| {
            // A write that changes nothing is the row lock that both databases have.
            let lock = sqlx::query_scalar::<_, String>(
                "UPDATE users SET preferences = preferences WHERE id = $1 RETURNING preferences",
            );
            let Some(stored) = lock.bind(&user.id).fetch_optional(&mut *connection).await? else {
                return Ok(Err(AccountError::NotFound("user").into()));
            };
            let edited = match edit(decode(&stored)) {
                Ok(edited) => edited.to_string(),
                Err(refusal) => return Ok(Err(refusal)),
            };
            sqlx::query(STORE).bind(edited).bind(&user.id).execute(&mut *connection).await?;
            Ok(Ok(()))
        };
        self.database.transaction(work).await?
    }
}

/// Text damaged outside Minerva reads as no preferences, so that its owner can still log in.
pub(super) fn decode(stored: &str) -> Value {
    serde_json::from_str(stored).unwrap_or_default()
}
