//! All that the commands print goes through here, so that no text can send the terminal a command.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;
use serde::Serialize;

/// Prints `text` and a line break on standard output.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    write(io::stdout().lock(), text).context("cannot write to standard output")
}

pub fn print_lines(lines: &[String]) -> anyhow::Result<()> {
    if lines.is_empty() { Ok(()) } else { print(lines.join("\n")) }
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    print(serde_json::to_string(value)?)
}

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn note(text: impl Display) {
    write(io::stderr().lock(), text).ok();
}

fn write(mut out: impl Write, text: impl Display) -> io::Result<()> {
    out.write_all(escape_controls(&format!("{text}\n")).as_bytes())?;
    out.flush()
}

/// Spells control characters as JSON does, so that JSON keeps its meaning.
fn escape_controls(text: &str) -> Cow<'_, str> {
    let is_command = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    if !text.contains(is_command) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if is_command(c) {
            escaped.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            escaped.push(c);
        }
    }
    escaped.into()
}

/// The words of `text` with one space between them.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_control() || c.is_whitespace());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escaped_json_holds_no_control_and_reads_back() {
        let text = "\u{1b}[2J\u{9b}2J\u{7f}\r é";
        let json = serde_json::to_string(text).unwrap();
        let escaped = escape_controls(&json);
        assert!(!escaped.contains(char::is_control), "{escaped:?}");
        assert_eq!(serde_json::from_str::<String>(&escaped).unwrap(), text);
    }
}
