//! Reads tables of words: an ontology for fuzzy folders, and a list of keywords to group.

use super::{ReadError, ReadOptions, Table};
use crate::engine::fuzzy::Domain;
use crate::engine::keywords::split_list;

const DOMAIN_NAMES: [&str; 4] = ["domain", "dominio", "topic", "category"];
const SUBDOMAIN_NAMES: [&str; 4] = ["subdomain", "subdominio", "subtopic", "subcategory"];
const KEYWORD_NAMES: [&str; 4] = ["keywords", "keyword", "palabras clave", "terms"];
/// An export may have a title and a date above its header.
const HEADING_ROWS: usize = 4;

/// A list of keywords has no header, so its first line must not be taken for one.
pub fn keyword_reading(encoding: Option<String>) -> ReadOptions {
    ReadOptions { encoding, header_row: Some(0), ..ReadOptions::default() }
}

/// The cells of the keyword column if one is so headed, or else all the cells.
pub fn keywords(table: &Table) -> Vec<&str> {
    let columns = 0..table.headers().len();
    let is_heading = |cell: &str| KEYWORD_NAMES.iter().any(|name| name.eq_ignore_ascii_case(cell));
    let named = KEYWORD_NAMES.iter().find_map(|name| Some((0, table.column(name)?)));
    let headed = table.rows().zip(1..).take(HEADING_ROWS).find_map(|(row, below)| {
        Some((below, columns.clone().find(|&column| is_heading(row.get(column)))?))
    });
    match named.or(headed) {
        Some((below, column)) => table.rows().skip(below).map(|row| row.get(column)).collect(),
        None => table.rows().flat_map(|row| columns.clone().map(move |at| row.get(at))).collect(),
    }
}

/// Rows of a domain, perhaps a subdomain, and keywords. A row with no domain continues the one above, as under a merged cell.
pub fn ontology(table: &Table) -> Result<Vec<Domain>, ReadError> {
    let find = |names: &[&str]| names.iter().find_map(|name| table.column(name));
    let require = |names: &[&str]| {
        let (name, known) = (names[0].to_owned(), table.headers().to_vec());
        find(names).ok_or(ReadError::UnknownColumn { role: "ontology", name, known })
    };
    let (domain, keywords) = (require(&DOMAIN_NAMES)?, require(&KEYWORD_NAMES)?);
    let subdomain = find(&SUBDOMAIN_NAMES);

    let mut domains: Vec<Domain> = Vec::new();
    for row in table.rows() {
        let above = domains.last().filter(|_| row.get(domain).is_empty());
        let named = subdomain.map(|column| row.get(column)).filter(|name| !name.is_empty());
        domains.push(Domain {
            domain: above.map_or(row.get(domain), |above| &above.domain).to_owned(),
            subdomain: named.map(str::to_owned).or_else(|| above?.subdomain.clone()),
            keywords: split_list(row.get(keywords)).map(str::to_owned).collect(),
        });
    }
    Ok(domains)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::limits::Limits;
    use crate::documents::TableLimits;

    fn read(text: &str, name: &str) -> Result<Vec<Domain>, ReadError> {
        let limits = TableLimits::new(&Limits::default());
        ontology(&Table::read(
            text.as_bytes(),
            name,
            &Default::default(),
            limits,
            &Default::default(),
        )?)
    }

    #[test]
    fn a_table_and_the_json_of_the_api_give_the_same_ontology() {
        let table =
            "Domain,Subdomain,Keywords\nSport,Football,\"goal, free kick\"\n,Tennis,serve\n";
        let json = r#"[{"domain": "Sport", "subdomain": "Football", "keywords": ["goal", "free kick"]},
                       {"domain": "Sport", "subdomain": "Tennis", "keywords": ["serve"]}]"#;
        let expected: Vec<Domain> = serde_json::from_str(json).unwrap();
        assert_eq!(read(table, "own.csv").unwrap(), expected);
        assert_eq!(read(json, "own.json").unwrap(), expected);
    }

    #[test]
    fn a_missing_column_is_named() {
        let error = read("domain,notes\nSport,none\n", "own.csv").unwrap_err().to_string();
        assert!(error.contains("keywords"), "{error}");
    }
}
