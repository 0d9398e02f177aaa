//! What the commands print, and where.

use std::fs;
use std::process::Stdio;

use super::{TOPICS, outcome, run};
use crate::support::minerva;

#[test]
fn no_text_of_a_file_reaches_the_terminal_as_a_command() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("numbers.csv", "\u{1b}[2Jx,\u{1b}[2Jy\n1,2\n");
    write("rows.csv", "title,text\nOwl \u{9b}2J,Barn \u{1b}]0;x\u{7} owl\n");
    run(folder.path(), "collection add rows rows.csv").unwrap();
    for printed in [
        run(folder.path(), "cluster numbers.csv").unwrap_err(),
        run(folder.path(), "cluster rows.csv").unwrap(),
        run(folder.path(), "bundles rows.csv --k 1").unwrap(),
        run(folder.path(), "search owl").unwrap(),
        run(folder.path(), "search owl --json").unwrap(),
    ] {
        let has_command = printed.contains(|c: char| c.is_control() && c != '\n');
        assert!(printed.contains("2J") && !has_command, "{printed:?}");
    }
}

#[test]
fn a_reader_that_has_left_is_no_failure() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rows.csv"), TOPICS).unwrap();
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let mut command = minerva(folder.path());
    command.current_dir(folder.path()).args(["cluster", "rows.csv"]);
    assert!(outcome(command.stderr(closed())).unwrap().contains("Owl"));
    assert!(command.stdout(closed()).status().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let error = outcome(minerva(folder.path()).arg("sources").stdout(full)).unwrap_err();
    assert!(error.contains("cannot write to standard output: No space left"), "{error}");
}
