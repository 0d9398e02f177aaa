//! One column of a table, read with errors that say where.

use super::{CatalogueError, DecimalMark};
use crate::documents::{ReadError, Row, Table};

#[derive(Debug, Clone, Copy)]
pub struct Column<'a> {
    table: &'a Table,
    position: usize,
}

impl<'a> Column<'a> {
    pub(super) fn all(table: &'a Table) -> impl Iterator<Item = Self> {
        (0..table.headers().len()).map(move |position| Self { table, position })
    }

    pub(super) fn named(
        table: &'a Table,
        option: &'static str,
        name: &str,
    ) -> Result<Self, ReadError> {
        Ok(Self { table, position: table.named_column(option, name)? })
    }

    /// The column with one of these names, or else with one of them as a word, as in "Price (€)".
    pub(super) fn called(table: &'a Table, names: &[&str]) -> Option<Self> {
        let has_word = |header: &String| {
            let mut words = header.split(|letter: char| !letter.is_alphanumeric());
            words.any(|word| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
        };
        let exact = names.iter().find_map(|name| table.column(name));
        let position = exact.or_else(|| table.headers().iter().position(has_word))?;
        Some(Self { table, position })
    }

    pub fn name(self) -> &'a str {
        &self.table.headers()[self.position]
    }

    pub(super) fn cells(self) -> impl Iterator<Item = &'a str> {
        self.table.rows().map(move |row| self.of(row))
    }

    pub(super) fn of(self, row: Row<'a>) -> &'a str {
        row.get(self.position)
    }

    pub(super) fn is_numeric(self) -> bool {
        let mark = DecimalMark::of(self.cells()).unwrap_or(DecimalMark::Point);
        self.cells().any(|cell| !cell.is_empty())
            && self.cells().all(|cell| cell.is_empty() || mark.read(cell).is_some())
    }

    /// Every cell as a number that `accept` passes. `accept` gets nothing for an empty cell.
    pub(super) fn numbers(
        self,
        mark: Option<DecimalMark>,
        expected: &'static str,
        accept: impl Fn(Option<f64>) -> Option<f64>,
    ) -> Result<Vec<f64>, CatalogueError> {
        let mark = mark.map_or_else(|| DecimalMark::of(self.cells()), Ok).map_err(|cell| {
            CatalogueError::AmbiguousNumber { column: self.name().into(), cell: cell.into() }
        })?;
        let read = |cell: &str| accept(if cell.is_empty() { None } else { Some(mark.read(cell)?) });
        self.table
            .rows()
            .map(|row| read(self.of(row)).ok_or_else(|| self.refuse(row, expected)))
            .collect()
    }

    pub(super) fn refuse(self, row: Row<'a>, expected: &'static str) -> CatalogueError {
        let cell = self.of(row).chars().take(80).collect();
        CatalogueError::Cell { line: row.line(), column: self.name().into(), expected, cell }
    }
}
