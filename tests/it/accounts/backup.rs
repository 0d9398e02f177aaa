//! The manual's way to back up, and to go back after an upgrade.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::json;

use super::Storage;
use super::people::Person;
use super::services::Postgres;
use crate::support::shell_example;

/// What a later version might do to the database.
const UPGRADE: &str = "CREATE TABLE later (user_id TEXT REFERENCES users (id));
    UPDATE _sqlx_migrations SET version = version + 1000";

async fn follow_manual(storage: &Storage, step: &str, backup: &Path) {
    let mut shell = shell_example(include_str!("../../../docs/deployment.md"), step);
    shell.current_dir(&storage.folder).env("backup", backup);
    shell.envs(storage.database_url().map(|url| ("DATABASE_URL", url)));
    assert!(shell.status().await.unwrap().success(), "{step}");
}

async fn go_back(old: &Storage, back_up: &str, restored: &Storage, restore: &str) {
    let shelf = tempfile::tempdir().unwrap();
    let backup = shelf.path().join("backup");
    let server = old.spawn();
    let ada = Person::registered(server.url(""), "ada").await;
    ada.prefer(json!({"options": {"seed": 8}})).await;
    follow_manual(old, back_up, &backup).await;
    assert_eq!(backup.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    old.execute(UPGRADE).await;
    ada.prefer(json!({"options": {"seed": 9}})).await;
    drop(server);

    follow_manual(restored, restore, &backup).await;
    let server = restored.spawn();
    assert_eq!(ada.at(server.url("")).preferences().await["options"]["seed"], 8);
}

#[tokio::test]
#[ignore = "needs sqlite3"]
async fn sqlite_goes_back_to_its_backup() {
    let storage = Storage::sqlite();
    go_back(&storage, "VACUUM INTO", &storage, "cp \"$backup\"").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_goes_back_to_its_backup() {
    let [old, empty] = [(); 2].map(|()| Storage::postgres(Postgres::shared()));
    go_back(&old, "pg_dump", &empty, "pg_restore").await;
}
