//! From bytes to a [`Table`]: decoding, choosing a reader, and walking folders.

mod archive;
mod builder;
mod delimited;
mod folder;
mod grid;
mod json;
mod page;
#[cfg(test)]
mod properties;
mod records;
#[cfg(test)]
mod tests;
mod totals;
mod xlsx;
mod xml;

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use self::builder::Builder;
pub use self::builder::Progress;
use super::{FileFormat, Origin, ReadError, ReadOptions, Table, TableLimits};
use crate::engine::Cancel;

/// Files that people try, by their first bytes, which no reader here takes.
const UNSUPPORTED: [(&[u8], &str); 3] = [
    (b"\xd0\xcf\x11\xe0", "an old or password-protected Office file"),
    (b"%PDF-", "a PDF file"),
    (b"\x1f\x8b", "a gzip archive"),
];
/// The bytes looked at to tell text from other data.
const SNIFFED_BYTES: usize = 400;

impl Table {
    /// Reads a file's content. `name` only hints at the format, and may be empty.
    pub fn read(
        bytes: &[u8],
        name: &str,
        options: &ReadOptions,
        limits: TableLimits,
        cancel: &Cancel,
    ) -> Result<Self, ReadError> {
        if page_format(name, options).is_some() {
            return Err(ReadError::NotATable);
        }
        let mut builder = Builder::new(limits, None);
        builder.cancel = cancel.clone();
        read_bytes(bytes, name, options, &mut builder)?;
        builder.finish()
    }

    /// Reads a file, a folder of files, or standard input when the path is `-`.
    pub fn open(
        path: &Path,
        options: &ReadOptions,
        limits: TableLimits,
    ) -> Result<Self, ReadError> {
        let mut builder = Builder::new(limits, None);
        folder::read_path(path, options, &mut builder)?;
        builder.finish()
    }
}

/// Reads like [`Table::open`], but any number of rows, which `consume` gets a few at a time.
pub fn read_in_batches<E: From<ReadError>>(
    path: &Path,
    options: &ReadOptions,
    limits: TableLimits,
    mut consume: impl FnMut(&Table, Progress) -> Result<(), E>,
) -> Result<Origin, E> {
    let mut failure = None;
    let mut consumer = |table: &Table, progress| {
        consume(table, progress).map_err(|error| {
            failure = Some(error);
            ReadError::Stopped
        })
    };
    let mut builder = Builder::new(limits, Some(&mut consumer));
    let outcome = folder::read_path(path, options, &mut builder).and_then(|()| builder.finish());
    outcome.map(|table| table.origin).map_err(|error| failure.unwrap_or_else(|| error.into()))
}

fn read_bytes(
    bytes: &[u8],
    name: &str,
    options: &ReadOptions,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    if bytes.len() > builder.max_bytes() {
        return Err(ReadError::TooManyBytes { limit: builder.max_bytes() });
    }
    if let Some((_, kind)) = UNSUPPORTED.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(ReadError::Unsupported(kind));
    }
    if options.format.map_or(bytes.starts_with(b"PK\x03\x04"), |f| f == FileFormat::Xlsx) {
        return xlsx::read(bytes, options, builder);
    }
    let text = decode(bytes, options.encoding.as_deref())?;
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    let suggested = options.format.or(FileFormat::of_name(name));
    if let Some(format) = page_format(name, options) {
        return page::read(&text, name, format, builder);
    }
    let text = without_code_fence(&text);
    let rows_before = builder.row_count;
    match options.format.or_else(|| recognise(text, suggested)) {
        Some(FileFormat::Json | FileFormat::Jsonl) => json::read(text, builder)?,
        Some(FileFormat::Xml) => xml::read(text, builder)?,
        format => {
            let is_table = matches!(suggested, Some(FileFormat::Csv | FileFormat::Tsv));
            delimited::read(text, format, is_table, options.header_row, builder)?;
        }
    }
    if builder.row_count == rows_before { Err(ReadError::Empty) } else { Ok(()) }
}

/// The format of a file that is one document. A `.txt` file alone is rather a table or a list.
fn page_format(name: &str, options: &ReadOptions) -> Option<FileFormat> {
    let suggested = FileFormat::of_name(name).filter(|&format| format != FileFormat::Text);
    options.format.or(suggested).filter(|format| format.is_page())
}

/// A byte-order mark overrides the named encoding, which is UTF-8 by default.
fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<Cow<'a, str>, ReadError> {
    let encoding = match label {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| ReadError::UnknownEncoding(label.chars().take(40).collect()))?,
        None => UTF_8,
    };
    let (text, encoding, has_errors) = encoding.decode(bytes);
    let head = &text.as_bytes()[..text.len().min(SNIFFED_BYTES)];
    if head.iter().filter(|&&byte| byte == 0).count() * 8 > head.len() {
        return Err(ReadError::Binary);
    }
    if has_errors {
        let valid = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(ReadError::Undecodable {
            encoding: encoding.name(),
            line: 1 + line_breaks(valid),
        });
    }
    Ok(text)
}

/// Text pasted from a chat or a README comes inside a Markdown fence. The opening line's break is
/// kept, so that lines keep their numbers.
fn without_code_fence(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric()))
}

/// JSON and XML are known by their name or their first characters. The rest is delimited text.
fn recognise(text: &str, suggested: Option<FileFormat>) -> Option<FileFormat> {
    let text = text.trim_start();
    // A line of text may start with a bracket too, as in "[solved] …".
    let after_bracket = text.strip_prefix(['[', '{']).map(str::trim_start);
    if after_bracket.is_some_and(|rest| rest.starts_with(['{', '"', ']', '}'])) {
        Some(FileFormat::Json)
    } else if text.starts_with("<?xml") || text.starts_with("<searchresult") {
        Some(FileFormat::Xml)
    } else {
        suggested.filter(|f| matches!(f, FileFormat::Json | FileFormat::Jsonl | FileFormat::Xml))
    }
}

fn line_breaks(text: &str) -> usize {
    let count = |wanted: u8| text.bytes().filter(|&byte| byte == wanted).count();
    match count(b'\n') {
        0 => count(b'\r'),
        breaks => breaks,
    }
}
