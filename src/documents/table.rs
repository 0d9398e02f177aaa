//! Named columns of text, whatever format they came in.

use std::ops::Range;

use super::{FileFormat, ReadError, names};

/// All cells share one buffer and empty ones take no room, so a table costs about as much memory
/// as its file, however wide or sparse it is.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub(super) headers: Vec<String>,
    pub(super) text: String,
    pub(super) cells: Vec<StoredCell>,
    pub(super) rows: Vec<StoredRow>,
    pub(super) origin: Origin,
}

#[derive(Debug, Clone)]
pub(super) struct StoredCell {
    pub column: u32,
    pub text: Range<u32>,
}

#[derive(Debug, Clone)]
pub(super) struct StoredRow {
    pub line: usize,
    /// Sorted by column.
    pub cells: Range<usize>,
}

/// What reading found out besides the cells.
#[derive(Debug, Clone, Default)]
pub struct Origin {
    pub format: Option<FileFormat>,
    /// The query that a saved search or a Carrot2 file names.
    pub query: String,
    /// The worksheet that was read.
    pub sheet: Option<String>,
    /// The workbook's visible worksheets.
    pub sheets: Vec<String>,
    /// What was left out, in sentences for the user.
    pub notes: Vec<String>,
}

impl Table {
    /// Column names, each different and none empty.
    pub fn headers(&self) -> &[String] {
        &self.headers
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Finds a column by its exact name, or else ignoring case, accents, spaces and punctuation.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.headers.iter().position(|header| header == name).or_else(|| {
            let key = Some(names::key(name)).filter(|key| !key.is_empty())?;
            self.headers.iter().position(|header| names::key(header) == key)
        })
    }

    /// The column that the user named in `option`.
    pub(super) fn named_column(
        &self,
        option: &'static str,
        name: &str,
    ) -> Result<usize, ReadError> {
        self.column(name).ok_or_else(|| ReadError::UnknownColumn {
            option,
            name: name.to_owned(),
            known: self.headers.clone(),
        })
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        self.rows.iter().map(|row| Row {
            text: &self.text,
            cells: &self.cells[row.cells.clone()],
            line: row.line,
        })
    }

    pub(super) fn pop_row(&mut self) {
        if let Some(row) = self.rows.pop() {
            self.cells.truncate(row.cells.start);
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    text: &'a str,
    cells: &'a [StoredCell],
    line: usize,
}

impl<'a> Row<'a> {
    /// The cell's text with no space around it. Empty when the row has no such cell.
    pub fn get(&self, column: usize) -> &'a str {
        match self.cells.binary_search_by_key(&column, |cell| cell.column as usize) {
            Ok(found) => {
                let Range { start, end } = self.cells[found].text;
                &self.text[start as usize..end as usize]
            }
            Err(_) => "",
        }
    }

    /// The line of the file, or the row of the worksheet, where the row starts. Counts from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}
