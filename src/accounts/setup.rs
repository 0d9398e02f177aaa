//! The one-time link that creates the first account where registration is closed.

use sqlx::AnyConnection;

use super::users::insert_user;
use super::{AccountError, Accounts, Password, Registered, Result, Secret, Username};

impl Accounts {
    /// The secret of a new link, while there is no account. Every replica's link works on all.
    pub async fn offer_setup(&self) -> Result<Option<Secret>> {
        let secret = Secret::generate();
        let statement = sqlx::query(
            "INSERT INTO setup_links (secret_hash) SELECT $1 WHERE NOT EXISTS (SELECT 1 FROM users)",
        );
        Ok(self.database.write(statement.bind(secret.hash())).await?.then_some(secret))
    }

    pub async fn check_setup(&self, link: &Secret) -> Result<()> {
        let query = sqlx::query("SELECT secret_hash FROM setup_links WHERE secret_hash = $1");
        let found = query.bind(link.hash()).fetch_optional(self.database.reader());
        self.database.run(found).await?.map(drop).ok_or(AccountError::SetupClosed)
    }

    pub async fn register_first(
        &self,
        link: &Secret,
        username: Username,
        password: Password,
    ) -> Result<Registered> {
        self.check_setup(link).await?;
        let password_hash = self.hasher.hash(password).await?;
        let work = async |connection: &mut AnyConnection| {
            // Of two requests at once, only one finds rows to delete.
            let claim = sqlx::query(
                "DELETE FROM setup_links WHERE NOT EXISTS (SELECT 1 FROM users)
                 AND EXISTS (SELECT 1 FROM setup_links WHERE secret_hash = $1)",
            );
            if claim.bind(link.hash()).execute(&mut *connection).await?.rows_affected() == 0 {
                return Ok(None);
            }
            insert_user(connection, &username, password_hash).await
        };
        self.database.transaction(work).await?.ok_or(AccountError::SetupClosed)
    }
}
