//! One of a data set's files. The published ones are tab-separated with no quoting, and have titles
//! that begin with a quotation mark, so the reader of users' tables does not suit them.

use std::path::PathBuf;

use crate::lab::LabError;

/// A header that names its columns is looked for among this many lines.
const LEADING_LINES: usize = 10;

pub struct Sheet<const COLUMNS: usize> {
    pub path: PathBuf,
    /// Each row's line number and cells. Missing cells are empty.
    pub rows: Vec<(usize, [String; COLUMNS])>,
}

impl<const COLUMNS: usize> Sheet<COLUMNS> {
    /// Takes the columns with these names, or the first ones if the header has other names. A name
    /// may list alternatives, as `query|description`.
    pub fn read(path: PathBuf, names: [&str; COLUMNS]) -> Result<Self, LabError> {
        let text = std::fs::read_to_string(&path).map_err(LabError::file(&path))?;
        let text = text.trim_start_matches('\u{feff}');
        let lines: Vec<_> = text.split(if text.contains('\n') { '\n' } else { '\r' }).collect();
        let mut leading = lines.iter().take(LEADING_LINES).enumerate();
        let named = leading.find_map(|(at, line)| Some((at, columns_named(line, names)?)));
        let (header, columns) = named.unwrap_or((0, std::array::from_fn(|column| column)));
        // Only a program that quotes every cell would quote the header.
        let is_quoted = lines[header].starts_with('"');

        let rows = (1..).zip(lines).skip(header + 1).filter(|(_, line)| !line.trim().is_empty());
        let rows = rows.map(|(number, line)| {
            let cell = |column| line.split('\t').nth(column).unwrap_or_default().trim();
            let text = |cell: &str| if is_quoted { unquoted(cell) } else { cell.to_owned() };
            (number, columns.map(cell).map(text))
        });
        Ok(Self { rows: rows.collect(), path })
    }
}

fn columns_named<const COLUMNS: usize>(
    line: &str,
    names: [&str; COLUMNS],
) -> Option<[usize; COLUMNS]> {
    let mut columns = [0; COLUMNS];
    let find =
        |name| line.split('\t').position(|it| unquoted(it.trim()).eq_ignore_ascii_case(name));
    for (column, name) in columns.iter_mut().zip(names) {
        *column = name.split('|').find_map(find)?;
    }
    Some(columns)
}

fn unquoted(cell: &str) -> String {
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map_or_else(|| cell.to_owned(), |inner| inner.replace("\"\"", "\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for text in [
            "ID\ttitle\n1\t\"Owl\" facts\n",
            "ID\tname\ttitle\n1\t\"Owl\" facts\tnone\n",
            "key\ttext\r\n1 \t\"Owl\" facts\r\n",
            "\u{feff}Title\tid\r\"Owl\" facts\t1\r",
            "My results\n\nnote\tID\ttitle\n\t1\t\"Owl\" facts",
            "\"ID\"\t\"title\"\n\"1\"\t\"\"\"Owl\"\" facts\"\n",
        ] {
            std::fs::write(&file, text).unwrap();
            let rows = Sheet::read(file.path().into(), ["ID", "name|title"]).unwrap().rows;
            let cells: Vec<_> = rows.into_iter().map(|(_, cells)| cells).collect();
            assert_eq!(cells, [["1", "\"Owl\" facts"]], "{text:?}");
        }
    }
}
