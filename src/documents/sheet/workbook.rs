//! Writes sheets as an Excel workbook.

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::Sheet;
use super::cell::{Cell, looks_like_formula};

const COLUMN_WIDTHS: std::ops::RangeInclusive<usize> = 8..=60;
/// Rows looked at to set the widths of the columns.
const MEASURED_ROWS: usize = 100;

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(
        "row {row}, column {column:?} is longer than the 32,767 characters XLSX allows; use CSV"
    )]
    CellTooLong { row: usize, column: String },
    #[error("cannot write the workbook: {0}")]
    Workbook(#[from] XlsxError),
}

/// A workbook with one worksheet for each sheet.
pub fn to_xlsx(sheets: &[Sheet]) -> Result<Vec<u8>, WriteError> {
    // A string cell is never calculated; the prefix keeps it so after someone edits it.
    let (bold, literal) = (Format::new().set_bold(), Format::new().set_quote_prefix());
    let mut workbook = Workbook::new();
    for sheet in sheets {
        let worksheet = workbook.add_worksheet().set_name(&sheet.name)?.set_freeze_panes(1, 0)?;
        for (column, name) in sheet.headers.iter().enumerate() {
            let cells = sheet.rows.iter().take(MEASURED_ROWS).filter_map(|row| row.get(column));
            let longest = cells.map(|cell| cell.for_csv().len()).fold(name.len(), usize::max);
            let width = (longest + 3).clamp(*COLUMN_WIDTHS.start(), *COLUMN_WIDTHS.end());
            worksheet.set_column_width(column as u16, width as f64)?;
            worksheet.write_string_with_format(0, column as u16, name, &bold)?;
        }
        for (row, cells) in (1_u32..).zip(&sheet.rows) {
            for ((column, cell), name) in (0_u16..).zip(cells).zip(&sheet.headers) {
                let written = match cell {
                    Cell::Number(number) => worksheet.write_number(row, column, *number),
                    Cell::Text(text) if looks_like_formula(text) => {
                        worksheet.write_string_with_format(row, column, &**text, &literal)
                    }
                    Cell::Text(text) => worksheet.write_string(row, column, &**text),
                };
                written.map_err(|error| match error {
                    XlsxError::MaxStringLengthExceeded => {
                        WriteError::CellTooLong { row: row as usize + 1, column: name.clone() }
                    }
                    other => other.into(),
                })?;
            }
        }
        if let Some(last) = sheet.headers.len().checked_sub(1) {
            worksheet.autofilter(0, 0, sheet.rows.len() as u32, last as u16)?;
        }
    }
    Ok(workbook.save_to_buffer()?)
}
