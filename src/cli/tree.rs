//! Prints folders as a tree.

use std::io::{self, Write};

use crate::engine::{Clustering, Folder};

const MAX_LINE_CHARS: usize = 100;

/// How many documents to list under each folder.
#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Shown {
    /// Documents to list under each folder
    #[arg(long, value_name = "N", default_value_t = 3)]
    show: usize,
    /// List every document
    #[arg(long, conflicts_with = "show")]
    all: bool,
}

/// `describe` gives the line for a document's position.
pub fn print(
    out: &mut impl Write,
    clustering: &Clustering,
    shown: Shown,
    describe: impl Fn(usize) -> String,
) -> io::Result<()> {
    let limit = if shown.all { usize::MAX } else { shown.show };
    let other =
        Folder { label: "Other".into(), documents: clustering.other.clone(), ..Folder::default() };
    let folders = clustering
        .folders
        .iter()
        .chain([&other].into_iter().filter(|other| !other.documents.is_empty()));
    for folder in folders {
        writeln!(out, "{}", heading(folder))?;
        print_contents(out, folder, "", limit, &describe)?;
    }
    Ok(())
}

fn heading(folder: &Folder) -> String {
    format!("{} ({})", one_line(&folder.label), folder.documents.len())
}

/// Subfolders come first, then the documents that none of them holds.
fn print_contents(
    out: &mut impl Write,
    folder: &Folder,
    indent: &str,
    limit: usize,
    describe: &impl Fn(usize) -> String,
) -> io::Result<()> {
    let filed: rustc_hash::FxHashSet<_> =
        folder.folders.iter().flat_map(|f| &f.documents).collect();
    let loose: Vec<usize> =
        folder.documents.iter().copied().filter(|d| !filed.contains(d)).collect();
    let mut lines: Vec<String> =
        loose.iter().take(limit).map(|&d| one_line(&describe(d))).collect();
    if loose.len() > limit && limit > 0 {
        lines.push(format!("… {} more", loose.len() - limit));
    }
    let last = (folder.folders.len() + lines.len()).saturating_sub(1);
    let branch =
        |at: usize| if at == last { ("└── ", "    ") } else { ("├── ", "│   ") };
    for (at, inner) in folder.folders.iter().enumerate() {
        let (twig, below) = branch(at);
        writeln!(out, "{indent}{twig}{}", heading(inner))?;
        print_contents(out, inner, &format!("{indent}{below}"), limit, describe)?;
    }
    for (at, line) in (folder.folders.len()..).zip(&lines) {
        writeln!(out, "{indent}{}{line}", branch(at).0)?;
    }
    Ok(())
}

/// Control characters go, so that a document cannot send commands to the terminal.
pub fn printable(text: &str) -> String {
    let words = text.split(|c: char| c.is_control() || c.is_whitespace());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A link at the end of a long line is kept whole, so that it can still be opened.
fn one_line(text: &str) -> String {
    let text = printable(text);
    let link = text.rfind(" http").filter(|&at| !text[at + 1..].contains(' '));
    let (words, link) = text.split_at(link.unwrap_or(text.len()));
    match words.char_indices().nth(MAX_LINE_CHARS) {
        Some((end, _)) => format!("{}…{link}", words[..end].trim_end()),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subfolders_nest_and_the_rest_is_counted() {
        let inner = Folder { label: "Owls".into(), documents: vec![0, 1], ..Folder::default() };
        let birds = Folder {
            label: "Birds".into(),
            documents: vec![0, 1, 2],
            folders: vec![inner],
            ..Folder::default()
        };
        let mut out = Vec::new();
        let clustering = Clustering::new(vec![birds], 4, Default::default());
        print(&mut out, &clustering, Shown { show: 1, all: false }, |d| format!("doc\n{d}"))
            .unwrap();
        assert_eq!(
            String::from_utf8(out).unwrap(),
            "Birds (3)\n├── Owls (2)\n│   ├── doc 0\n│   └── … 1 more\n└── doc 2\nOther (1)\n└── doc 3\n"
        );
    }

    #[test]
    fn a_line_holds_no_escape_and_keeps_its_link() {
        assert_eq!(one_line("\x1b[2Jowl\u{9b}"), "[2Jowl");
        let line = one_line(&format!("{} https://a.example/owl", "word ".repeat(40)));
        assert!(line.ends_with("word… https://a.example/owl"), "{line}");
    }
}
