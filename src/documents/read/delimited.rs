//! Reads CSV, TSV and plain lines, working out the separator and the use of quotes.

use super::builder::Builder;
use super::grid::{self, GridRow, HEAD_ROWS};
use super::records::{Dialect, Records};
use crate::documents::{FileFormat, ReadError};

/// Between equal fits the later wins, because it is the less likely to be part of a sentence.
const SEPARATORS: [u8; 4] = [b',', b'|', b';', b'\t'];
/// The separator is worked out from no more than this.
const SAMPLE_BYTES: usize = 1 << 20;
const LINES: Dialect = Dialect { separator: None, quotes: false };

/// `is_table` says that the file's name or the user promised CSV, so that weak signs are enough.
pub(super) fn read(
    text: &str,
    format: Option<FileFormat>,
    is_table: bool,
    header_row: Option<usize>,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    let (declared, text, first_line) = match declared_separator(text) {
        Some((separator, rest)) => (Some(separator), rest, 2),
        None => (None, text, 1),
    };
    let separator = match format {
        Some(FileFormat::Lines) => None,
        Some(FileFormat::Tsv) => Some(b'\t'),
        _ => declared.or_else(|| infer_separator(text, is_table)),
    };
    let dialect = match separator {
        Some(b'\t') => Dialect { separator, quotes: tsv_has_quotes(text) },
        None if !is_table || format == Some(FileFormat::Lines) => LINES,
        _ => Dialect { separator, quotes: true },
    };
    builder.origin().format = Some(dialect.format());
    let records = Records::new(text, dialect, first_line);
    if dialect == LINES && header_row.is_none_or(|line| line == 0) {
        return read_lines(records, header_row.is_none(), builder);
    }
    grid::read(records, header_row, builder)
}

/// Every line is a document, except a first one that just says "title" or "text".
fn read_lines(
    records: Records,
    may_have_name: bool,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    let mut column = None;
    for record in records {
        let (row, offset) = record?;
        let Some((_, text)) = row.cells.first() else { continue };
        let position = match column {
            Some(position) => position,
            None if may_have_name && row.known_names() > 0 => {
                column = Some(builder.column(text)?);
                continue;
            }
            None => *column.insert(builder.column("text")?),
        };
        builder.offset = offset;
        builder.set(position, text)?;
        builder.end_row(row.line)?;
    }
    Ok(())
}

/// Excel's `sep=;` line, and the text after it.
fn declared_separator(text: &str) -> Option<(u8, &str)> {
    let rest = text.strip_prefix("sep=")?;
    let separator = rest.bytes().next().filter(|byte| SEPARATORS.contains(byte))?;
    let rest = ["\r\n", "\n", "\r"].iter().find_map(|end| rest[1..].strip_prefix(end))?;
    Some((separator, rest))
}

/// The separator that gives known column names, or else the most rows as wide as the first.
fn infer_separator(text: &str, is_table: bool) -> Option<u8> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let fit = |separator: u8| {
        let quotes = separator != b'\t' || tsv_has_quotes(sample);
        let head: Vec<GridRow> =
            Records::new(sample, Dialect { separator: Some(separator), quotes }, 1)
                .map_while(|record| Some(record.ok()?.0))
                .filter(|row| !row.cells.is_empty())
                .take(HEAD_ROWS)
                .collect();
        if head.is_empty() {
            return None;
        }
        let start = grid::find_start(&head);
        let (first, rows) = (&head[start.row], &head[start.row..]);
        let known_names = if start.is_header { first.known_names() } else { 0 };
        let percent_even =
            rows.iter().filter(|row| row.width == first.width).count() * 100 / rows.len();
        let is_likely = match (known_names, is_table || separator == b'\t') {
            (1.., _) => true,
            (0, true) => percent_even > 50 && rows.len() * 2 > head.len(),
            // Sentences have commas too.
            (0, false) => percent_even == 100 && start.is_header && start.row < 3 && rows.len() > 2,
        };
        (first.width > Some(1) && is_likely).then_some((known_names, percent_even))
    };
    // One known name alone on the first line is a table of one column, whatever the rows hold.
    let first_line = sample.lines().next().unwrap_or_default();
    let has_separator = first_line.bytes().any(|byte| SEPARATORS.contains(&byte));
    let is_one_column = !has_separator && crate::documents::names::role(first_line).is_some();
    let fits = SEPARATORS.into_iter().filter_map(|separator| Some((fit(separator)?, separator)));
    let ((known_names, _), separator) = fits.max_by_key(|&(fit, _)| fit)?;
    (known_names > 0 || !is_one_column).then_some(separator)
}

/// Spreadsheets quote TSV as they do CSV, but most programs write it with no quoting, and then a
/// cell may well begin with a quote. It counts as quoted only if that reading works throughout
/// and does not join lines that are complete rows by themselves.
fn tsv_has_quotes(text: &str) -> bool {
    if !text.contains('"') {
        return false;
    }
    let rows = |quotes| Records::new(text, Dialect { separator: Some(b'\t'), quotes }, 1);
    let Ok(quoted_rows) = rows(true).try_fold(0, |count, row| row.map(|_| count + 1)) else {
        return false;
    };
    let (mut plain_rows, mut width, mut is_even) = (0, None, true);
    for (row, _) in rows(false).flatten() {
        plain_rows += 1;
        is_even &= row.cells.is_empty() || *width.get_or_insert(row.width) == row.width;
    }
    quoted_rows == plain_rows || !is_even
}
