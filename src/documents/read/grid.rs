//! Finds the header among the first rows of a worksheet or a delimited file.
//!
//! People put titles, export notes and group names above the column names, and sometimes leave
//! the names out altogether.

use std::borrow::Cow;

use super::builder::Builder;
use crate::documents::numbers::CURRENCIES;
use crate::documents::{ReadError, names};

/// Rows that are looked at before the header is chosen.
pub(super) const HEAD_ROWS: usize = 40;
/// A longer cell is taken for content, unless it is a question, as a survey's columns are.
const MAX_NAME_CHARS: usize = 60;

#[derive(Debug, Clone, Default)]
pub(super) struct GridRow<'a> {
    pub line: usize,
    /// The cells that are not blank, with their columns, left to right.
    pub cells: Vec<(usize, Cow<'a, str>)>,
    /// How many cells a delimited line has, blank ones included. A worksheet has no right edge.
    pub width: Option<usize>,
}

impl GridRow<'_> {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|(_, text)| text.trim())
    }

    pub fn known_names(&self) -> usize {
        self.texts().filter(|text| names::role(text).is_some()).count()
    }

    /// A data frame's export leaves the name of its first column blank.
    fn filled(&self) -> usize {
        let has_blank_corner = self.cells.len() > 1 && self.cells[0].0 == 1 && self.width.is_some();
        self.cells.len() + usize::from(has_blank_corner)
    }

    fn is_comment(&self) -> bool {
        self.texts().next().is_some_and(|text| text.starts_with("# ") && text.contains(':'))
    }

    /// Units such as `(€)` under the names, or the rule of a Markdown table.
    fn is_units(&self) -> bool {
        self.texts().all(|text| {
            let is_rule = text.contains('-') && text.chars().all(|c| c == '-' || c == ':');
            let unit = text.trim_matches(['(', ')', '[', ']', ' ']);
            is_rule || unit == "%" || unit.strip_prefix(CURRENCIES) == Some("")
        })
    }

    fn could_be_names(&self) -> bool {
        let is_name = |text: &str| {
            !names::is_link(text)
                && (text.chars().nth(MAX_NAME_CHARS).is_none() || text.contains('?'))
        };
        self.texts().all(is_name) && self.texts().next().is_some_and(|t| t.parse::<f64>().is_err())
    }

    /// Numbers name columns when they are years or a rising scale. Any other is a row's own figure.
    fn has_figure(&self) -> bool {
        let numbers = self.texts().filter_map(|text| text.replace(',', ".").parse::<f64>().ok());
        let numbers: Vec<f64> = numbers.filter(|number| number.is_finite()).collect();
        let are_years = numbers.iter().all(|number| (1900.0..2100.0).contains(number));
        let is_scale = numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b);
        !(are_years || is_scale) || numbers.iter().any(|number| number.fract() != 0.0)
    }
}

/// Where the table starts among the first rows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Start {
    pub row: usize,
    pub is_header: bool,
}

/// `head` must not be empty.
pub(super) fn find_start(head: &[GridRow]) -> Start {
    let first = head.iter().position(|row| !row.is_comment()).unwrap_or(0);
    let share = |filled: usize| head[first..].iter().filter(|row| row.filled() == filled).count();
    let usual = head[first..].iter().map(GridRow::filled).max_by_key(|&n| (share(n), n));
    let usual = usual.unwrap_or(1);
    let full = (first..head.len()).find(|&row| head[row].filled() >= usual).unwrap_or(first);

    // Known names settle it. They may come a little later, under a title as full as the rows.
    let may_be_header = |&row: &usize| match row <= full {
        true => head[row].filled() * 2 > usual,
        false => head[row].could_be_names() && head[row].filled() > head[full].filled(),
    };
    let alone = |&row: &usize| usual == 1 && row == full + 1;
    let named = (first..head.len().min(full + 3))
        .filter(|row| may_be_header(row) || alone(row) && head[full].known_names() == 0)
        .map(|row| (head[row].known_names(), row))
        .max();
    if let Some((1.., row)) = named {
        return Start { row, is_header: true };
    }
    if head[full].cells.len() > 1 {
        let is_header = head[full].could_be_names() && !head[full].has_figure();
        return Start { row: full, is_header };
    }
    // One column: a word or two above longer texts is a name, perhaps under a title and a gap.
    let words = |row: &GridRow| row.texts().map(names::count_words).sum::<usize>();
    let is_name = |row: usize| {
        head.len() > row + 1
            && words(&head[row]) <= 2
            && head[row + 1..].iter().all(|r| words(r) > 2)
    };
    if is_name(full + 1) && head[full + 1].line > head[full].line + 1 {
        return Start { row: full + 1, is_header: true };
    }
    Start { row: full, is_header: is_name(full) }
}

/// Reads rows into `builder`. `header_row` is the user's word on which line has the names.
pub(super) fn read<'a>(
    rows: impl Iterator<Item = Result<(GridRow<'a>, usize), ReadError>>,
    header_row: Option<usize>,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    let first_line = header_row.unwrap_or(0);
    let mut rows = rows.filter(|row| {
        !row.as_ref().is_ok_and(|(row, _)| row.cells.is_empty() || row.line < first_line)
    });
    let head = rows.by_ref().take(HEAD_ROWS).map(|row| row.map(|(row, _)| row));
    let head: Vec<GridRow> = head.collect::<Result<_, _>>()?;
    let start = match header_row {
        Some(line @ 1..) if head.first().is_none_or(|row| row.line != line) => {
            return Err(ReadError::NoHeaderAt(line));
        }
        _ if head.is_empty() => return Err(ReadError::Empty),
        Some(line) => Start { row: 0, is_header: line > 0 },
        None => find_start(&head),
    };
    if start.row > 0 {
        let line = head[start.row].line;
        builder.origin().notes.push(format!("Skipped what stands above line {line}."));
    }
    let header = start.is_header.then(|| &head[start.row]);
    let mut body = &head[start.row + usize::from(start.is_header)..];
    if let [first, rest @ ..] = body
        && header.is_some_and(|names| names.cells.len() > 1)
        && first.is_units()
    {
        builder.origin().notes.push(format!("Skipped the symbols on line {}.", first.line));
        body = rest;
    }
    let (mut layout, rows_before) = (Layout::new(header, body, builder)?, builder.row_count);
    if body.is_empty() {
        return Err(ReadError::NoRows);
    }
    for row in body {
        layout.add(row, builder)?;
    }
    for row in rows {
        let (row, offset) = row?;
        builder.offset = offset;
        layout.add(&row, builder)?;
    }
    builder.remove_totals(rows_before);
    Ok(())
}

/// Which column of the table each column of the grid goes to. Unused ones go nowhere.
struct Layout {
    columns: Vec<Option<usize>>,
    width: Option<usize>,
}

impl Layout {
    fn new(
        header: Option<&GridRow>,
        sample: &[GridRow],
        builder: &mut Builder,
    ) -> Result<Self, ReadError> {
        let mut layout = Self { columns: Vec::new(), width: header.and_then(|row| row.width) };
        let cells = header.into_iter().chain(sample).flat_map(|row| &row.cells);
        let used: std::collections::BTreeSet<usize> = cells.map(|cell| cell.0).collect();
        for column in used {
            let name = header.and_then(|row| row.cells.iter().find(|cell| cell.0 == column));
            layout.name(column, name.map(|cell| &*cell.1), builder)?;
        }
        Ok(layout)
    }

    fn name(
        &mut self,
        column: usize,
        name: Option<&str>,
        builder: &mut Builder,
    ) -> Result<usize, ReadError> {
        let name = name.map_or_else(|| format!("Column {}", column + 1), |n| n.trim().to_owned());
        let mut position = builder.column(&name)?;
        if self.columns.contains(&Some(position)) {
            // The number goes first, because long names are cut.
            position = builder.column(&format!("Column {}: {name}", column + 1))?;
        }
        self.columns.resize(self.columns.len().max(column + 1), None);
        self.columns[column] = Some(position);
        Ok(position)
    }

    fn add(&mut self, row: &GridRow, builder: &mut Builder) -> Result<(), ReadError> {
        for (column, text) in &row.cells {
            if let Some(columns) = self.width.filter(|width| column >= width) {
                let cells = row.width.unwrap_or_default();
                return Err(ReadError::ExtraCells { line: row.line, cells, columns });
            }
            let position = match self.columns.get(*column) {
                Some(&Some(position)) => position,
                _ => self.name(*column, None, builder)?,
            };
            builder.set(position, text)?;
        }
        builder.end_row(row.line)
    }
}
