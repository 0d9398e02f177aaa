//! A database that runs out of room.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use reqwest::Method;
use serde_json::json;

use super::people::{Person, labels, mercury_source};
use super::services::Postgres;
use super::{NEW_PASSWORD, PASSWORD, Storage};
use crate::support::Server;

/// A few megabytes of memory, mounted over a folder until this is dropped.
struct SmallDisk(PathBuf);

impl SmallDisk {
    fn mount(folder: &Path, owner: &str) -> Self {
        let options = format!("size=4m,mode=0700,uid={owner}");
        let mut mount = Command::new("mount");
        mount.args(["-t", "tmpfs", "-o", &options, "tmpfs"]).arg(folder);
        assert!(mount.status().unwrap().success());
        Self(folder.to_owned())
    }

    fn fill(&self) {
        let mut filler = File::create(self.0.join("filler")).unwrap();
        let end = io::copy(&mut io::repeat(1), &mut filler).unwrap_err();
        assert_eq!(end.kind(), ErrorKind::StorageFull);
    }

    fn free(&self) {
        std::fs::remove_file(self.0.join("filler")).unwrap();
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        // Lazily, because the database still has its files open.
        let _ = Command::new("umount").arg("--lazy").arg(&self.0).status();
    }
}

#[tokio::test]
#[ignore = "needs root, to mount a small disk"]
async fn under_sqlite() {
    let storage = Storage::sqlite();
    let disk = SmallDisk::mount(storage.folder.path(), "root");
    writes_are_refused_until_there_is_room(&storage, &disk).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL, and root to mount a small disk"]
async fn under_postgres() {
    let (storage, folder) =
        (Storage::postgres(Arc::new(Postgres::own())), tempfile::tempdir().unwrap());
    let disk = SmallDisk::mount(folder.path(), "postgres");
    storage.execute(&format!("CREATE TABLESPACE small LOCATION '{}'", disk.0.display())).await;
    storage.execute("ALTER ROLE minerva SET default_tablespace = small").await;
    writes_are_refused_until_there_is_room(&storage, &disk).await;
}

async fn writes_are_refused_until_there_is_room(storage: &Storage, disk: &SmallDisk) {
    let (_source, toml) = mercury_source().await;
    let server = storage.serve(&toml).await;
    let ada = Person::registered(server.url(""), "ada").await;
    ada.prefer(json!({"options": {"seed": 8}})).await;
    let save = async || ada.submit("/api/v1/saved?q=mercury", &[]).await;
    let count_saved = async || ada.get("/api/v1/saved").await.json().as_array().unwrap().len();
    assert_eq!(save().await.status, 201);

    disk.fill();
    // The pages that the database already has may take a few more.
    let mut acknowledged = 1;
    let refusal = loop {
        match save().await {
            reply if reply.status == 201 => acknowledged += 1,
            reply => break reply,
        }
    };
    assert_eq!((refusal.status, &refusal.json()["code"]), (507, &json!("disk_full")));
    let found = ada.search().await;
    assert!(found["options"]["seed"] == 8 && !labels(&found).is_empty());
    assert_eq!(count_saved().await, acknowledged);
    assert_guessing_is_throttled(&server).await;

    disk.free();
    assert_eq!(save().await.status, 201);
    assert_eq!(count_saved().await, acknowledged + 1);
}

async fn assert_guessing_is_throttled(server: &Server) {
    let stranger = Person::anonymous(server.url(""));
    for _ in 0..8 {
        assert_eq!(stranger.log_in("ada", "a guess").await.status, 401);
    }
    assert_eq!(stranger.log_in("ada", PASSWORD).await.status, 429);
}

/// On a nearly full disk one table may have room while another has none.
async fn refuse_new_rows(storage: &Storage, table: &str) {
    let abort = "BEGIN SELECT RAISE(ABORT, 'no room'); END";
    storage.execute(&format!("CREATE TRIGGER no_room BEFORE INSERT ON {table} {abort}")).await;
}

#[tokio::test]
async fn failed_logins_count_even_when_they_cannot_be_stored() {
    let storage = Storage::sqlite();
    let server = storage.serve("").await;
    Person::registered(server.url(""), "ada").await;
    refuse_new_rows(&storage, "login_failures").await;
    assert_guessing_is_throttled(&server).await;
}

#[tokio::test]
async fn a_password_that_was_changed_is_reported_as_changed() {
    let storage = Storage::sqlite();
    let server = storage.serve("").await;
    let login = json!({"username": "ada", "password": PASSWORD});
    let created = server.post_json("/api/v1/accounts", &login).await.json();
    let ada = Person::anonymous(server.url("")).program("ada").await;
    refuse_new_rows(&storage, "familiar_clients").await;

    let change = json!({"current_password": PASSWORD, "password": NEW_PASSWORD});
    assert_eq!(ada.send(Method::PUT, "/api/v1/account/password", &change).await.status, 204);
    let recovery =
        json!({"username": "ada", "code": created["recovery_codes"][0], "password": PASSWORD});
    assert_eq!(server.post_json("/api/v1/account/recovery", &recovery).await.status, 204);
}
