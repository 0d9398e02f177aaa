//! Writes tables as CSV, XLSX and JSON, such that no text can run as a formula.

use std::borrow::Cow;

use rust_xlsxwriter::{Format, Workbook, XlsxError};
use serde::Serialize;
use serde::ser::SerializeSeq;

use super::Table;
use crate::engine::{Clustering, Folder};

/// A spreadsheet reads a cell that starts with one of these as a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Excel rounds longer numbers, which would change an id.
const MAX_NUMBER_CHARS: usize = 15;
const COLUMN_WIDTHS: std::ops::RangeInclusive<usize> = 8..=60;
/// Rows looked at to set the widths of the columns.
const MEASURED_ROWS: usize = 100;
const OTHER: &str = "Other";

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum SheetFormat {
    Csv,
    Xlsx,
    Json,
}

impl SheetFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Json => "json",
        }
    }

    pub fn content_type(self) -> &'static str {
        match self {
            Self::Csv => "text/csv; charset=utf-8",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Self::Json => "application/json",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(
        "row {row}, column {column:?} is longer than the 32,767 characters XLSX allows; use CSV"
    )]
    CellTooLong { row: usize, column: String },
    #[error("cannot write the workbook: {0}")]
    Workbook(#[from] XlsxError),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Number(f64),
}

impl<'a> Cell<'a> {
    /// A number if the text is exactly how that number is written, so `007` and `1.10` stay text.
    pub fn infer(text: &'a str) -> Self {
        let number = Some(text).filter(|text| text.len() <= MAX_NUMBER_CHARS);
        match number.and_then(|text| text.parse::<f64>().ok()) {
            Some(number) if number.is_finite() && number.to_string() == text => {
                Self::Number(number)
            }
            _ => text.into(),
        }
    }

    fn for_csv(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => guarded(text),
            Self::Number(number) => number.to_string().into(),
        }
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

/// A number that is not finite gives an empty cell.
impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { "".into() }
    }
}

impl From<usize> for Cell<'_> {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

impl Serialize for Cell<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Text(ref text) => serializer.serialize_str(text),
            Self::Number(number) if number as i64 as f64 == number => {
                serializer.serialize_i64(number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(number),
        }
    }
}

fn looks_like_formula(text: &str) -> bool {
    let is_signed_number = || text[1..].bytes().all(|b| b.is_ascii_digit() || b == b'.');
    text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(FORMULA_SIGNS)
            && !(text.starts_with('-') && is_signed_number())
}

/// A leading apostrophe makes a spreadsheet show the cell as text.
fn guarded(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Rows to be written. Empty cells at the end of a row may be left out.
#[derive(Debug, Clone)]
pub struct Sheet<'a> {
    name: String,
    headers: Vec<String>,
    rows: Vec<Vec<Cell<'a>>>,
}

impl<'a> Sheet<'a> {
    /// `name` becomes the worksheet's: at most 31 characters, and none of `[]:*?/\`.
    pub fn new(name: &str, headers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let headers = headers.into_iter().map(Into::into).collect();
        Self { name: name.to_owned(), headers, rows: Vec::new() }
    }

    /// A table that was read, cell for cell.
    pub fn from_table(name: &str, table: &'a Table) -> Self {
        let mut sheet = Self::new(name, table.headers());
        for row in table.rows() {
            sheet.push((0..table.headers().len()).map(|column| Cell::infer(row.get(column))));
        }
        sheet
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Cell<'a>>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Adds a `folder` column and, if any folder is divided, a `subfolder` column. Row `i` must
    /// be the clustering's document `i`.
    pub fn with_folders(mut self, clustering: &'a Clustering) -> Self {
        let folders = &clustering.folders;
        self.add_labels("folder", folders.iter(), OTHER);
        if folders.iter().any(|folder| !folder.folders.is_empty()) {
            self.add_labels("subfolder", folders.iter().flat_map(|folder| &folder.folders), "");
        }
        self
    }

    fn add_labels(&mut self, name: &str, folders: impl Iterator<Item = &'a Folder>, rest: &'a str) {
        let column = self.headers.len();
        let is_free = |name: &String| !self.headers.iter().any(|h| h.eq_ignore_ascii_case(name));
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let name = std::iter::once(name.to_owned()).chain(numbered).find(is_free);
        self.headers.extend(name);
        for row in &mut self.rows {
            row.resize(column, "".into());
            row.push(rest.into());
        }
        for folder in folders {
            for &document in &folder.documents {
                if let Some(row) = self.rows.get_mut(document) {
                    row[column] = folder.label.as_str().into();
                }
            }
        }
    }

    pub fn write(&self, format: SheetFormat) -> Result<Vec<u8>, WriteError> {
        match format {
            SheetFormat::Csv => Ok(self.to_csv()),
            SheetFormat::Xlsx => to_xlsx(std::slice::from_ref(self)),
            SheetFormat::Json => Ok(self.to_json()),
        }
    }

    /// UTF-8, with the byte-order mark that Excel needs unless everything is ASCII.
    pub fn to_csv(&self) -> Vec<u8> {
        // Where the list separator is a semicolon, Excel would start a new cell at an unquoted one.
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::new());
        let headers: Vec<Cell> = self.headers.iter().map(|name| name.as_str().into()).collect();
        for row in std::iter::once(&headers).chain(&self.rows) {
            let cells = (0..headers.len()).map(|at| row.get(at).map_or("".into(), Cell::for_csv));
            let cells: Vec<Cow<str>> = cells.collect();
            writer.write_record(cells.iter().map(|cell| cell.as_bytes())).expect("rows are even");
        }
        let text = writer.into_inner().expect("memory takes every write");
        if text.is_ascii() { text } else { ["\u{feff}".as_bytes(), &text].concat() }
    }

    /// An array with one object for each row.
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("keys are text and numbers finite")
    }
}

impl Serialize for Sheet<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Object<'r>(&'r [String], &'r [Cell<'r>]);
        impl Serialize for Object<'_> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().zip(self.1))
            }
        }
        let mut rows = serializer.serialize_seq(Some(self.rows.len()))?;
        self.rows.iter().try_for_each(|row| rows.serialize_element(&Object(&self.headers, row)))?;
        rows.end()
    }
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

#[cfg(test)]
mod tests {
    use calamine::Reader;

    use super::*;

    fn sheet(cells: &[&'static str]) -> Sheet<'static> {
        let mut sheet = Sheet::new("Test", ["=name"]);
        cells.iter().for_each(|cell| sheet.push([Cell::infer(cell)]));
        sheet
    }

    #[test]
    fn csv_disarms_formulas_but_not_numbers() {
        let csv = sheet(&["=1+1", " @SUM(A1)", "-2+3", "\t=1", "a;=1", "-5", "-1.50"]).to_csv();
        let lines: Vec<&str> = std::str::from_utf8(&csv).unwrap().lines().collect();
        let texts = ["\"'=name\"", "\"'=1+1\"", "\"' @SUM(A1)\"", "\"'-2+3\"", "\"'\t=1\""];
        assert_eq!(lines, [&texts[..], &["\"a;=1\"", "-5", "-1.50"]].concat());
    }

    #[test]
    fn xlsx_holds_formulas_as_text() {
        let bytes = sheet(&["=1+1", "007", "12"]).write(SheetFormat::Xlsx).unwrap();
        let mut workbook = calamine::Xlsx::new(std::io::Cursor::new(bytes)).unwrap();
        assert_eq!(workbook.worksheet_formula("Test").unwrap().used_cells().count(), 0);
        let range = workbook.worksheet_range("Test").unwrap();
        let cells: Vec<_> = range.rows().skip(1).map(|row| row[0].clone()).collect();
        assert_eq!(cells, ["=1+1".into(), "007".into(), calamine::Data::Float(12.0)]);
    }

    #[test]
    fn a_cell_too_long_for_xlsx_is_named_rather_than_cut() {
        let mut sheet = Sheet::new("Test", ["body"]);
        sheet.push(["x".repeat(40_000).into()]);
        let error = sheet.write(SheetFormat::Xlsx).unwrap_err().to_string();
        assert!(error.starts_with("row 2, column \"body\""), "{error}");
    }

    #[test]
    fn folder_columns_do_not_replace_the_users_own() {
        let inner = Folder { label: "Owls".into(), documents: vec![1], ..Folder::default() };
        let outer = Folder { label: "Birds".into(), folders: vec![inner.clone()], ..inner };
        let clustering = Clustering::new(vec![outer], 2, Default::default());
        let mut sheet = Sheet::new("Test", ["Folder"]);
        sheet.push(["inbox".into()]);
        sheet.push([7_usize.into()]);
        assert_eq!(
            serde_json::to_value(sheet.with_folders(&clustering)).unwrap(),
            serde_json::json!([
                {"Folder": "inbox", "folder 2": "Other", "subfolder": ""},
                {"Folder": 7, "folder 2": "Birds", "subfolder": "Owls"},
            ])
        );
    }
}
