//! `minerva user`, beside a running server.

use std::io::Write;
use std::process::Stdio;

use super::people::{EXPOSED, Person};
use super::{PASSWORD, Storage, on_both_databases};

on_both_databases!(the_operator_adds_disables_resets_and_deletes);

/// What the command prints, as an error if it fails.
fn user(storage: &Storage, arguments: &str, input: &str) -> Result<String, String> {
    let mut command = storage.command();
    command.arg("user").args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

async fn the_operator_adds_disables_resets_and_deletes(storage: Storage) {
    let run = |arguments| user(&storage, arguments, "");
    assert!(user(&storage, "add ada", "short\n").unwrap_err().contains("password: expected 15"));
    let added = user(&storage, "add ada", &format!("{PASSWORD}\r\n")).unwrap();
    assert!(added.contains("Recovery codes"));
    let server = storage.serve(EXPOSED).await;
    let ada = Person::anonymous(server.url("")).program("ada").await;

    run("disable ada").unwrap();
    assert!(run("list").unwrap().starts_with("ada  disabled") && !ada.is_logged_in().await);
    run("enable ADA").unwrap();
    assert!(
        run("list --json").unwrap().contains(r#""disabled": false"#) && ada.is_logged_in().await
    );

    user(&storage, "reset ada", "the operator's new choice").unwrap();
    assert!(!ada.is_logged_in().await);
    assert_eq!(ada.log_in("ada", "the operator's new choice").await.status, 303);

    assert!(run("delete ada").unwrap_err().contains("--yes"));
    run("delete ada --yes").unwrap();
    assert!(run("disable ada").unwrap_err().contains("no such user"));
}
