//! Splits delimited text into rows.
//!
//! The `csv` crate never reports bad quoting: one unclosed quote silently swallows the rest of a
//! file. It also cannot read a space before an opening quote. This scanner does both.

use std::borrow::Cow;

use super::grid::GridRow;
use super::line_breaks;
use crate::documents::{FileFormat, ReadError, TableLimits};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Dialect {
    /// An ASCII character, or none when each line is one cell.
    pub separator: Option<u8>,
    /// Whether a double quote at the start of a cell opens a quoted cell.
    pub quotes: bool,
}

impl Dialect {
    pub fn format(self) -> FileFormat {
        match self.separator {
            Some(b'\t') => FileFormat::Tsv,
            None if !self.quotes => FileFormat::Lines,
            _ => FileFormat::Csv,
        }
    }
}

/// Yields each row with the offset after it, and ends after the first error.
pub(super) struct Records<'a> {
    text: &'a str,
    dialect: Dialect,
    offset: usize,
    line: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, dialect: Dialect, first_line: usize) -> Self {
        Self { text, dialect, offset: 0, line: first_line }
    }

    fn ends_cell(&self, byte: u8) -> bool {
        byte == b'\n' || byte == b'\r' || Some(byte) == self.dialect.separator
    }

    fn row(&mut self) -> Result<GridRow<'a>, ReadError> {
        let mut row = GridRow { line: self.line, ..GridRow::default() };
        for column in 0.. {
            let cell = self.cell()?;
            if !cell.trim().is_empty() {
                if column >= TableLimits::COLUMNS {
                    return Err(ReadError::TooManyColumns { limit: TableLimits::COLUMNS });
                }
                row.cells.push((column, cell));
            }
            let rest = &self.text.as_bytes()[self.offset..];
            self.offset += if rest.starts_with(b"\r\n") { 2 } else { rest.len().min(1) };
            if matches!(rest.first(), None | Some(b'\r' | b'\n')) {
                row.width = Some(column + 1);
                break;
            }
        }
        self.line += 1;
        Ok(row)
    }

    /// Reads one cell and stops at the separator or line end after it.
    fn cell(&mut self) -> Result<Cow<'a, str>, ReadError> {
        let rest = &self.text[self.offset..];
        if self.dialect.quotes
            && let Some(inside) = rest.trim_start_matches(' ').strip_prefix('"')
        {
            let end = closing_quote(inside).ok_or_else(|| self.bad_quote("is never closed"))?;
            let (quoted, after) = (&inside[..end], inside[end + 1..].trim_start_matches(' '));
            if after.bytes().next().is_none_or(|byte| self.ends_cell(byte)) {
                self.offset = self.text.len() - after.len();
                self.line += line_breaks(quoted);
                let has_quotes = quoted.contains('"');
                return Ok(if has_quotes {
                    quoted.replace("\"\"", "\"").into()
                } else {
                    quoted.into()
                });
            }
            // `"Aida" in Verona` can only be meant as it stands; `"a, b" c` could be one cell or two.
            if self.dialect.separator == Some(b'\t') || quoted.bytes().any(|b| self.ends_cell(b)) {
                return Err(self.bad_quote("is not closed at the end of its cell"));
            }
        }
        let end = rest.bytes().position(|byte| self.ends_cell(byte)).unwrap_or(rest.len());
        self.offset += end;
        Ok(rest[..end].into())
    }

    fn bad_quote(&self, fault: &str) -> ReadError {
        let problem = format!("a quote {fault}; inside quoted text, write each quote twice");
        ReadError::Malformed { format: self.dialect.format(), line: self.line, problem }
    }
}

/// The position of the first quote that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + text[from..].find('"')?;
        if text.as_bytes().get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<(GridRow<'a>, usize), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.offset == self.text.len() {
            return None;
        }
        let row = self.row();
        if row.is_err() {
            self.offset = self.text.len();
        }
        Some(row.map(|row| (row, self.offset)))
    }
}
