//! Collects rows into a table, within limits. Every reader writes here.

use rustc_hash::FxHashMap;

use crate::documents::table::{StoredCell, StoredRow};
use crate::documents::{Origin, ReadError, Table, TableLimits};
use crate::engine::Cancel;

const BATCH_ROWS: usize = 2_000;
const BATCH_BYTES: usize = 4 << 20;
pub(super) const MAX_HEADER_BYTES: usize = 200;
/// Even an empty cell takes room in a download, so cells have a limit of their own.
const BYTES_PER_CELL: usize = 8;

/// How far reading has come, in bytes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

type Consumer<'a> = &'a mut dyn FnMut(&Table, Progress) -> Result<(), ReadError>;

pub(super) struct Builder<'a> {
    table: Table,
    positions: FxHashMap<String, usize>,
    pub limits: TableLimits,
    pub cancel: Cancel,
    /// With a consumer, rows are handed over in batches and the table as a whole has no limit.
    consumer: Option<Consumer<'a>>,
    pub row_count: usize,
    /// Counts the files that are finished.
    pub progress: Progress,
    /// How much of the current file has been read.
    pub offset: usize,
}

impl<'a> Builder<'a> {
    pub fn new(limits: TableLimits, consumer: Option<Consumer<'a>>) -> Self {
        Self {
            table: Table::default(),
            positions: FxHashMap::default(),
            limits,
            cancel: Cancel::default(),
            consumer,
            row_count: 0,
            progress: Progress::default(),
            offset: 0,
        }
    }

    pub fn origin(&mut self) -> &mut Origin {
        &mut self.table.origin
    }

    /// The most bytes that one file, or the text held at once, may have.
    pub fn max_bytes(&self) -> usize {
        let addressable = u32::MAX as usize;
        if self.consumer.is_some() { addressable } else { self.limits.bytes.min(addressable) }
    }

    /// The position of the column with this name, which is added if it is new.
    pub fn column(&mut self, name: &str) -> Result<usize, ReadError> {
        let name = name.trim();
        let name = &name[..name.floor_char_boundary(MAX_HEADER_BYTES)];
        let name = if name.is_empty() { "(unnamed)" } else { name };
        if let Some(&position) = self.positions.get(name) {
            return Ok(position);
        }
        let position = self.table.headers.len();
        if position == TableLimits::COLUMNS {
            return Err(ReadError::TooManyColumns { limit: TableLimits::COLUMNS });
        }
        self.table.headers.push(name.to_owned());
        self.positions.insert(name.to_owned(), position);
        Ok(position)
    }

    /// Sets a cell of the row being built.
    pub fn set(&mut self, column: usize, text: &str) -> Result<(), ReadError> {
        // Fixed-width exports pad with NUL.
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
        if text.is_empty() {
            return Ok(());
        }
        let (start, limit) = (self.table.text.len(), self.max_bytes());
        if start + text.len() > limit {
            return Err(ReadError::TooManyBytes { limit });
        }
        self.table.text.push_str(text);
        let text = start as u32..self.table.text.len() as u32;
        self.table.cells.push(StoredCell { column: column as u32, text });
        Ok(())
    }

    pub fn set_named(&mut self, name: &str, text: &str) -> Result<(), ReadError> {
        let column = self.column(name)?;
        self.set(column, text)
    }

    pub fn end_row(&mut self, line: usize) -> Result<(), ReadError> {
        ReadError::check(&self.cancel)?;
        if self.consumer.is_none() && self.row_count == self.limits.rows {
            return Err(ReadError::TooManyRows { limit: self.limits.rows });
        }
        self.row_count += 1;
        let limit = self.max_bytes() / BYTES_PER_CELL;
        let table = &mut self.table;
        if (table.rows.len() + 1) * table.headers.len() > limit {
            return Err(ReadError::TooManyCells { limit });
        }
        let cells = table.rows.last().map_or(0, |row| row.cells.end)..table.cells.len();
        table.cells[cells.clone()].sort_by_key(|cell| cell.column);
        table.rows.push(StoredRow { line, cells });
        if table.rows.len() >= BATCH_ROWS || table.text.len() >= BATCH_BYTES {
            self.hand_over()?;
        }
        Ok(())
    }

    /// For the rows from `first` on. Rows that go out in batches are not there to be summed.
    pub fn remove_totals(&mut self, first: usize) {
        if self.consumer.is_none() {
            super::totals::remove(&mut self.table, first);
        }
    }

    /// Lets the next file of a folder have columns of its own, when rows come in batches.
    pub fn end_table(&mut self) -> Result<(), ReadError> {
        if self.consumer.is_some() {
            self.hand_over()?;
            self.table.headers.clear();
            self.positions.clear();
        }
        Ok(())
    }

    fn hand_over(&mut self) -> Result<(), ReadError> {
        if let Some(consume) = &mut self.consumer
            && !self.table.is_empty()
        {
            let done = (self.progress.done + self.offset as u64).min(self.progress.total);
            consume(&self.table, Progress { done, ..self.progress })?;
            self.table.text.clear();
            self.table.cells.clear();
            self.table.rows.clear();
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Table, ReadError> {
        self.hand_over()?;
        Ok(self.table)
    }
}
