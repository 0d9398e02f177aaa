//! The XML of a worksheet, inside a sound workbook. Mutating a whole one only breaks its checksums.

#![no_main]

use std::io::{Cursor, Write};

use minerva::documents::sheet::{Sheet, SheetFormat};
use minerva::documents::{ReadOptions, Table};
use minerva::engine::Cancel;
use minerva_fuzz::{TABLE_LIMITS, use_table};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const WORKSHEET: &str = "xl/worksheets/sheet1.xml";

static WORKBOOK: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| {
    Sheet::new("Rows", ["title", "text", "cost"]).write(SheetFormat::Xlsx).unwrap()
});

fn workbook_with(worksheet: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let mut original = ZipArchive::new(Cursor::new(&*WORKBOOK))?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let replaced = original.index_for_name(WORKSHEET);
    for index in (0..original.len()).filter(|&index| Some(index) != replaced) {
        copy.raw_copy_file(original.by_index_raw(index)?)?;
    }
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    copy.start_file(WORKSHEET, stored)?;
    copy.write_all(worksheet)?;
    Ok(copy.finish()?.into_inner())
}

libfuzzer_sys::fuzz_target!(|worksheet: &[u8]| {
    let workbook = workbook_with(worksheet).unwrap();
    let (options, cancel) = (ReadOptions::default(), Cancel::default());
    if let Ok(table) = Table::read(&workbook, "a.xlsx", &options, TABLE_LIMITS, &cancel) {
        use_table(&table);
    }
});
