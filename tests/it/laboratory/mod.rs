//! The hyper-heuristic framework and the laboratory.

mod benchmarks;
mod command;
mod heuristics;

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::support::minerva;

/// The meanings of "mercury", each with four results.
const SUBTOPICS: [(&str, [&str; 4]); 3] = [
    (
        "The planet",
        [
            "Mercury planet orbit near the sun",
            "Mercury planet craters mapped from orbit",
            "Smallest planet Mercury crosses the sun",
            "Mercury planet probe enters orbit",
        ],
    ),
    (
        "Poisoning by the metal",
        [
            "Mercury poisoning symptoms from fish",
            "Mercury poisoning treatment and symptoms",
            "Fish and the risk of mercury poisoning",
            "Mercury poisoning risk in children",
        ],
    ),
    (
        "The singer",
        [
            "Freddie Mercury, singer of Queen",
            "Queen singer Mercury in concert",
            "Singer Freddie Mercury remembered",
            "Mercury the singer and his last concert",
        ],
    ),
];

/// A place to run `minerva lab`, with a data set `tiny` of three lists.
struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        let mut files = ["topics.txt", "subTopics.txt", "results.txt", "STRel.txt"]
            .map(|name| (name, String::from("header\n")));
        let [(_, topics), (_, subtopics), (_, results), (_, links)] = &mut files;
        for topic in 1..=3 {
            topics.push_str(&format!("{topic}\t=mercury <script>\n"));
            for (subtopic, (description, titles)) in SUBTOPICS.iter().enumerate() {
                subtopics.push_str(&format!("{topic}.{subtopic}\t{description}\n"));
                for (number, title) in titles.iter().enumerate() {
                    results.push_str(&format!("{topic}.{subtopic}{number}\t\t{title}\t\n"));
                    links.push_str(&format!("{topic}.{subtopic}\t{topic}.{subtopic}{number}\n"));
                }
            }
        }
        std::fs::create_dir(bench.path("tiny")).unwrap();
        for (name, text) in files {
            std::fs::write(bench.path("tiny").join(name), text).unwrap();
        }
        bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = minerva(self.0.path());
        command.current_dir(self.0.path()).arg("lab").args(arguments.split_whitespace());
        command
    }

    fn lab(&self, arguments: &str) -> String {
        printed(&mut self.command(arguments))
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn rows(&self, name: &str) -> Vec<HashMap<String, String>> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }
}

/// What a command that must succeed prints.
fn printed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}
