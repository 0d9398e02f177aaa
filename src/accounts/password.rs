//! Passwords and their Argon2id hashes.
//!
//! Hashing runs off the async threads and on at most half of the cores, so a crowd of logins
//! leaves room for searches.

use std::ops::RangeInclusive;
use std::sync::Arc;

use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Argon2, Params};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use unicode_normalization::UnicodeNormalization;

use super::{AccountError, Invalid, Result};

const LENGTH: RangeInclusive<usize> = 15..=1024;
const MAX_WAITING: usize = 128;
const MAX_PARALLEL: usize = 4;

/// Above OWASP's least of 19 MiB. From 32 MiB on, glibc also hands the block straight back to the
/// system, where it would keep a smaller one for each thread that ever hashed.
const MEMORY_KIB: u32 = 32 * 1024;
const PASSES: u32 = 2;

/// A password that is long enough to be set.
pub struct Password(String);

impl Password {
    pub fn parse(text: &str) -> std::result::Result<Self, Invalid> {
        Invalid::unless_length_in(LENGTH, "password", text)?;
        Ok(Self(normalise(text)))
    }
}

/// Keyboards differ in how they encode an accent. One character past the limit is enough to tell
/// that text is too long to match.
fn normalise(text: &str) -> String {
    text.chars().take(LENGTH.end() + 1).nfkc().collect()
}

pub(super) struct Hasher {
    waiting: Semaphore,
    running: Arc<Semaphore>,
}

/// The right to hash. The blocking thread shares it, so a client that hangs up cannot free it early.
pub(super) struct Turn(Arc<OwnedSemaphorePermit>);

impl Hasher {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            waiting: Semaphore::new(MAX_WAITING),
            running: Arc::new(Semaphore::new((cores / 2).clamp(1, MAX_PARALLEL))),
        }
    }

    pub async fn turn(&self) -> Result<Turn> {
        let _place = self.waiting.try_acquire().map_err(|_| AccountError::Busy)?;
        let permit = self.running.clone().acquire_owned().await.map_err(|_| AccountError::Busy)?;
        Ok(Turn(Arc::new(permit)))
    }

    pub async fn hash(&self, password: Password) -> Result<String> {
        self.turn().await?.run(move || hash(&password.0)).await
    }
}

impl Turn {
    /// With no stored hash this does the same work, so timing does not show who has an account.
    pub async fn verify(&self, password: &str, stored: Option<String>) -> Result<bool> {
        let password = normalise(password);
        self.run(move || match stored {
            Some(stored) => argon2().verify_password(password.as_bytes(), stored.as_str()).is_ok(),
            None => {
                std::hint::black_box(hash(&password));
                false
            }
        })
        .await
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let permit = Arc::clone(&self.0);
        let task = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            work()
        });
        task.await.map_err(|_| AccountError::Busy)
    }
}

fn argon2() -> Argon2<'static> {
    Params::new(MEMORY_KIB, PASSES, 1, None).expect("the costs are in range").into()
}

fn hash(password: &str) -> String {
    let hash = argon2().hash_password_with_salt(password.as_bytes(), &rand::random::<[u8; 16]>());
    hash.expect("the password and the salt are of allowed lengths").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_is_the_only_rule_and_counts_characters() {
        assert!(Password::parse(&" ".repeat(15)).is_ok());
        assert!(Password::parse(&"鍵".repeat(1024)).is_ok());
        let refused = Password::parse(&"鍵".repeat(14)).err().unwrap().to_string();
        assert_eq!(refused, "password: expected 15 to 1024 characters, but got 14 characters");
    }

    #[tokio::test]
    async fn a_hash_is_argon2id_and_matches_either_spelling_of_an_accent() {
        let hasher = Hasher::new();
        let stored = hasher.hash(Password::parse("café con leche fría").unwrap()).await.unwrap();
        assert!(stored.starts_with("$argon2id$v=19$m=32768,t=2,p=1$"));
        let turn = hasher.turn().await.unwrap();
        assert!(turn.verify("cafe\u{301} con leche fría", Some(stored.clone())).await.unwrap());
        assert!(!turn.verify("cafe con leche fría", Some(stored)).await.unwrap());
        assert!(!turn.verify("café con leche fría", None).await.unwrap());
    }

    #[tokio::test]
    async fn a_full_queue_turns_the_next_login_away() {
        let hasher = Hasher::new();
        let _crowd = hasher.waiting.try_acquire_many(MAX_WAITING as u32).unwrap();
        assert!(matches!(hasher.turn().await, Err(AccountError::Busy)));
    }
}
