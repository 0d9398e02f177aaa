//! Reads one worksheet of an Excel workbook, cell by cell.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use super::builder::Builder;
use super::grid::{self, GridRow};
use crate::documents::{FileFormat, ReadError, ReadOptions, TableLimits, names};

/// How many worksheets, and cells of each, are looked at to find the one with the documents.
const SHEETS_TRIED: usize = 20;
const CELLS_TRIED: usize = 200;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(
    bytes: &[u8],
    options: &ReadOptions,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    let (limit, cancel) = (builder.limits.bytes, builder.cancel.clone());
    super::archive::check(bytes, limit, &cancel)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(ReadError::workbook)?;
    let sheets: Vec<String> = (workbook.sheets_metadata().iter())
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect();
    let sheet = match &options.sheet {
        Some(name) => (sheets.iter())
            .find(|sheet| sheet.to_lowercase() == name.to_lowercase())
            .ok_or_else(|| ReadError::UnknownSheet { name: name.clone(), known: sheets.clone() })?,
        None => likeliest_sheet(&mut workbook, &sheets).ok_or(ReadError::Empty)?,
    };
    let origin = builder.origin();
    (origin.format, origin.sheet) = (Some(FileFormat::Xlsx), Some(sheet.clone()));
    origin.sheets = sheets.clone();

    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(ReadError::workbook)?;
    let (mut row, mut text_bytes, mut is_done) = (GridRow::default(), 0, false);
    let mut next_row = || {
        if is_done {
            return Ok(None);
        }
        while let Some(cell) = cells.next_cell().map_err(ReadError::workbook)? {
            ReadError::check(&cancel)?;
            let (line, column) = cell.get_position();
            let (line, column) = (line as usize + 1, column as usize);
            let text = spell(cell.get_value());
            // One long shared string can stand in any number of cells.
            text_bytes += text.len();
            if text_bytes > limit {
                return Err(ReadError::TooManyBytes { limit });
            }
            if text.trim().is_empty() {
                continue;
            }
            if column.max(row.cells.len().saturating_sub(1)) >= TableLimits::COLUMNS {
                return Err(ReadError::TooManyColumns { limit: TableLimits::COLUMNS });
            }
            if line != row.line {
                let next = GridRow { line, cells: vec![(column, text)], width: None };
                return Ok(Some(std::mem::replace(&mut row, next)));
            }
            row.cells.push((column, text));
        }
        is_done = true;
        Ok(Some(std::mem::take(&mut row)))
    };
    let rows = std::iter::from_fn(|| next_row().transpose()).map(|row| row.map(|row| (row, 0)));
    grid::read(rows, options.header_row, builder)
}

/// The first worksheet with a known column name, or else the fullest, so that notes are passed over.
fn likeliest_sheet<'s>(workbook: &mut Workbook, sheets: &'s [String]) -> Option<&'s String> {
    let mut weigh = |sheet: &str| {
        let Ok(mut cells) = workbook.worksheet_cells_reader(sheet) else { return 0_usize };
        let head = std::iter::from_fn(|| cells.next_cell().ok().flatten()).take(CELLS_TRIED);
        let texts = head.map(|cell| spell(cell.get_value())).filter(|text| !text.is_empty());
        texts.map(|text| if names::role(&text).is_some() { CELLS_TRIED + 1 } else { 1 }).sum()
    };
    sheets.iter().take(SHEETS_TRIED).rev().max_by_key(|sheet| weigh(sheet).min(CELLS_TRIED + 1))
}

fn spell<'a>(value: &DataRef<'a>) -> Cow<'a, str> {
    match value {
        DataRef::SharedString(text) => Cow::Borrowed(*text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone().into()
        }
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
        DataRef::Bool(flag) => flag.to_string().into(),
        DataRef::DateTime(time) => spell_time(time).into(),
        DataRef::Error(error) => error.to_string().into(),
        DataRef::Empty => "".into(),
    }
}

fn spell_time(time: &ExcelDateTime) -> String {
    const SECONDS_PER_DAY: f64 = 86_400.0;
    if time.is_duration() || (0.0..1.0).contains(&time.as_f64()) {
        let seconds = (time.as_f64() * SECONDS_PER_DAY).round() as i64;
        let (sign, seconds) = (if seconds < 0 { "-" } else { "" }, seconds.unsigned_abs());
        return format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match time.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}
