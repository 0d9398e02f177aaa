//! Subtopic search length (SSL): the labels and results read to find k results of a subtopic.
//!
//! The published measure has people say which labels fit a subtopic. Here a folder is opened when
//! its label shares a word, other than the query's, with the subtopic's description.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::engine::Folder;
use crate::lab::{Subtopic, Topic};

/// Part of the measure's definition, so not the engine's stop words, which may change.
const FILLER: [&str; 21] = [
    "a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "in", "is", "it", "of", "on",
    "or", "that", "the", "to", "was", "with",
];
/// Words are compared by this many first letters, which serves as stemming in any language.
const KEY_LETTERS: usize = 5;

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\p{L}\p{N}]{2,}").expect("the pattern is valid"));

/// The lengths for k = 1 to 4 of each subtopic that has more than one result.
pub fn of_subtopics(topic: &Topic, folders: &[Folder]) -> Vec<[usize; 4]> {
    let query = keys(&topic.query);
    let labels: Vec<_> = folders.iter().map(|folder| &keys(&folder.label) - &query).collect();
    let searched = topic.subtopics.iter().filter(|subtopic| subtopic.members.len() > 1);
    searched
        .map(|subtopic| {
            let wanted = keys(&subtopic.description);
            let in_folders = folders.iter().zip(&labels).flat_map(|(folder, label)| {
                let opened = if label.is_disjoint(&wanted) { &[][..] } else { &folder.documents };
                [None].into_iter().chain(opened.iter().copied().map(Some))
            });
            lengths(subtopic, in_folders.chain((0..topic.documents.len()).map(Some)))
        })
        .collect()
}

/// `reading` is everything in the order it is read: a result, or none for a label.
fn lengths(subtopic: &Subtopic, reading: impl Iterator<Item = Option<usize>>) -> [usize; 4] {
    let mut seen = HashSet::new();
    let finds = (1..).zip(reading).filter(|(_, item)| {
        item.is_some_and(|result| subtopic.members.contains(&result) && seen.insert(result))
    });
    let mut lengths = [0; 4];
    // A subtopic with fewer than k results is done at its last.
    for (found, (read, _)) in finds.take(lengths.len()).enumerate() {
        lengths[found..].fill(read);
    }
    lengths
}

fn keys(text: &str) -> HashSet<String> {
    let text = text.to_lowercase();
    let words = WORD.find_iter(&text).map(|word| word.as_str());
    words
        .filter(|word| !FILLER.contains(word))
        .map(|word| word.chars().take(KEY_LETTERS).collect())
        .collect()
}
