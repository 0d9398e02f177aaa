//! A file of any format. Its length chooses its name.

#![no_main]

use minerva::documents::{ReadOptions, Table};
use minerva_fuzz::{TABLE_LIMITS, use_table};

const NAMES: [&str; 7] = ["a", "a.csv", "a.tsv", "a.json", "a.xml", "a.md", "a.html"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(NAMES[bytes.len() % NAMES.len()]);
    std::fs::write(&path, bytes).unwrap();
    if let Ok(table) = Table::open(&path, &ReadOptions::default(), TABLE_LIMITS) {
        use_table(&table);
    }
});
