//! Refuses a workbook that would take far more memory than its size suggests, before the
//! spreadsheet library opens it.

use std::io::{Cursor, Read};

use quick_xml::events::Event;

use crate::documents::ReadError;
use crate::engine::Cancel;

const MAX_PARTS: usize = 10_000;
/// The library keeps a record for each of these elements, with its own copy of the names of a font
/// and a number format, or of a path.
const RECORDS: [&str; 5] = ["xf", "font", "fill", "border", "sheet"];
const RECORD_BYTES: usize = 300;
/// Records may take this many times the limit, which leaves room for Excel's 65,490 cell styles.
const RECORD_ALLOWANCE: usize = 4;

/// Unpacks every part and counts, because the sizes that an archive declares may be false.
pub(super) fn check(bytes: &[u8], limit: usize, cancel: &Cancel) -> Result<(), ReadError> {
    let too_large = || ReadError::TooManyBytes { limit };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(ReadError::workbook)?;
    if archive.len() > MAX_PARTS {
        return Err(ReadError::workbook(format!("it has more than {MAX_PARTS} parts")));
    }
    let (mut room, mut records, mut longest_name) = (limit, 0, 0);
    let mut content = Vec::new();
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(ReadError::workbook)?;
        if part.size() > room as u64 {
            return Err(too_large());
        }
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        content.clear();
        let mut part = part.take((room as u64).saturating_add(1));
        part.read_to_end(&mut content).map_err(ReadError::workbook)?;
        room = room.checked_sub(content.len()).ok_or_else(too_large)?;
        let (count, longest) = survey(&content, cancel)?;
        records += count;
        if name.contains("styles") || name.ends_with(".rels") {
            longest_name = longest_name.max(longest);
        }
    }
    let record_bytes = records.saturating_mul(RECORD_BYTES + longest_name);
    if record_bytes / RECORD_ALLOWANCE > limit { Err(too_large()) } else { Ok(()) }
}

/// The number of records in a part, and the length of its longest tag or text.
fn survey(content: &[u8], cancel: &Cancel) -> Result<(usize, usize), ReadError> {
    let mut reader = quick_xml::Reader::from_reader(content);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    let (mut records, mut longest) = (0, 0);
    // A part that is not XML, such as a picture, ends the survey with an error.
    while let Ok(event) = reader.read_event() {
        ReadError::check(cancel)?;
        longest = longest.max(event.len());
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                records += usize::from(RECORDS.contains(&tag.local_name().as_ref()));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    Ok((records, longest))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    const LIMIT: usize = 100_000;

    fn check(bytes: &[u8], limit: usize) -> Result<(), ReadError> {
        super::check(bytes, limit, &Cancel::default())
    }

    fn archive(name: &str, content: &str) -> Vec<u8> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
        archive.finish().unwrap().into_inner()
    }

    #[test]
    fn a_zip_bomb_is_refused_even_if_it_lies_about_its_size() {
        let mut bomb = archive("xl/sharedStrings.xml", &" ".repeat(1 << 20));
        assert!(matches!(check(&bomb, LIMIT), Err(ReadError::TooManyBytes { limit: LIMIT })));
        let declared = (1_u32 << 20).to_le_bytes();
        while let Some(at) = bomb.windows(4).position(|window| window == declared) {
            bomb[at..at + 4].copy_from_slice(&100_u32.to_le_bytes());
        }
        assert!(check(&bomb, LIMIT).is_err());
    }

    #[test]
    fn one_long_font_name_cannot_be_copied_into_many_styles() {
        let styles = |font: &str| {
            let xml = format!("<name val=\"{font}\"/>{}", "<xf fontId=\"0\"/>".repeat(500));
            check(&archive("xl/styles.xml", &xml), LIMIT)
        };
        assert!(styles("Calibri").is_ok());
        assert!(matches!(styles(&"x".repeat(10_000)), Err(ReadError::TooManyBytes { .. })));
    }
}
