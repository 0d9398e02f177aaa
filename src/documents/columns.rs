//! Which columns of a table make up a document.
//!
//! Known names decide first, then known words within longer names, then the cells themselves.
//! The order of the columns plays no part.

use serde::{Deserialize, Serialize};

use super::names::{self, Role};
use super::{Markup, ReadError, Row, Table};
use crate::engine::Document;

/// Cells of each column that the guess looks at.
const SAMPLED_CELLS: usize = 200;
/// The mean number of words from which a column is taken for prose, whatever its name.
const PROSE_WORDS: f32 = 4.0;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct ColumnOptions {
    /// The column with the titles [default: inferred]
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub title_column: Option<String>,
    /// A column with text; may be repeated [default: inferred]
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub text_column: Vec<String>,
    /// The column with the links [default: inferred]
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub url_column: Option<String>,
    /// Whether cells hold HTML
    #[arg(long, default_value = "auto", ignore_case = true, help_heading = "Reading")]
    pub markup: Markup,
}

/// Positions in a table's headers.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Columns {
    pub title: Option<usize>,
    pub text: Vec<usize>,
    pub url: Option<usize>,
    pub markup: Markup,
    id: Option<usize>,
    rank: Option<usize>,
    /// A column that gives each row's markup, as documents in the API do.
    format: Option<usize>,
}

impl Columns {
    /// The columns that `options` name. The rest are guessed, except that once text columns are
    /// named, only a named title is read beside them.
    pub fn choose(table: &Table, options: &ColumnOptions) -> Result<Self, ReadError> {
        let find = |option, name: &String| table.named_column(option, name);
        let mut columns = Self::guess(table);
        if !options.text_column.is_empty() {
            let named = options.text_column.iter().map(|name| find("text-column", name));
            columns.text = named.collect::<Result<_, _>>()?;
            columns.title = None;
        }
        if let Some(name) = &options.title_column {
            columns.title = Some(find("title-column", name)?);
            columns.text.retain(|&column| Some(column) != columns.title);
        }
        if let Some(name) = &options.url_column {
            columns.url = Some(find("url-column", name)?);
        }
        if options.markup != Markup::Auto {
            (columns.markup, columns.format) = (options.markup, None);
        }
        if columns.title.is_none() && columns.text.is_empty() {
            return Err(ReadError::NoText { known: table.headers().to_vec() });
        }
        Ok(columns)
    }

    pub fn guess(table: &Table) -> Self {
        let mut profiles: Vec<Profile> =
            (0..table.headers().len()).map(|column| Profile::new(table, column)).collect();
        profiles.retain(|profile| profile.cells > 0);
        profiles.sort_by(|a, b| a.order().cmp(&b.order()));
        let having = |role| profiles.iter().filter(move |profile| profile.role == Some(role));
        let first = |role| having(role).next().map(|profile| profile.column);

        let mut title = first(Role::Title);
        let mut text: Vec<usize> = having(Role::Text).map(|profile| profile.column).collect();
        if text.is_empty() {
            let unused = || profiles.iter().filter(|p| Some(p.column) != title && !p.has_links);
            let mut prose: Vec<_> = unused().filter(|profile| profile.is_prose()).collect();
            if prose.is_empty() && title.is_none() {
                let wordy = unused().filter(|profile| profile.words > 0.0);
                prose.extend(wordy.max_by(|a, b| a.variety().total_cmp(&b.variety())));
            }
            prose.sort_by(|a, b| a.words.total_cmp(&b.words));
            if title.is_none() && prose.len() > 1 {
                title = Some(prose.remove(0).column);
            }
            text = prose.iter().map(|profile| profile.column).collect();
        }
        let links = profiles.iter().find(|profile| profile.has_links).map(|p| p.column);
        // Files are plain text by the time they are a table.
        let is_pages = table.origin().format.is_some_and(|format| format.is_page());
        Self {
            title,
            text,
            url: first(Role::Url).or(links),
            markup: if is_pages { Markup::Text } else { Markup::Auto },
            id: first(Role::Id),
            rank: table.column("rank"),
            format: table.column("format"),
        }
    }

    /// Adds the parts that a choice from `later` rows gave to the `appeared` columns.
    pub fn adopt(&mut self, later: &Self, appeared: &[usize]) {
        let has_appeared = |column: &usize| appeared.contains(column);
        self.title = self.title.or(later.title.filter(has_appeared));
        self.url = self.url.or(later.url.filter(has_appeared));
        self.id = self.id.or(later.id.filter(has_appeared));
        (self.rank, self.format) = (later.rank, later.format);
        for column in later.title.iter().chain(&later.text).copied().filter(has_appeared) {
            if Some(column) != self.title && !self.text.contains(&column) {
                self.text.push(column);
            }
        }
    }

    /// The row as a plain-text document.
    pub fn document(&self, row: Row) -> Document {
        let cell = |column: Option<usize>| column.map_or("", |column| row.get(column));
        let markup = match cell(self.format) {
            "html" | "xml" => Markup::Html,
            "text" => Markup::Text,
            _ => self.markup,
        };
        let mut snippet = String::new();
        for text in self.text.iter().map(|&column| row.get(column)).filter(|t| !t.is_empty()) {
            snippet.push_str(if snippet.is_empty() { "" } else { "\n" });
            snippet.push_str(&markup.plain(text));
        }
        Document {
            id: Some(cell(self.id)).filter(|id| !id.is_empty()).map(Into::into),
            url: if markup == Markup::Text {
                cell(self.url).into()
            } else {
                plain_url(cell(self.url))
            },
            rank: cell(self.rank).parse().ok(),
            ..Document::new(markup.plain(cell(self.title)), snippet)
        }
    }

    pub fn documents(&self, table: &Table) -> Vec<Document> {
        table.rows().map(|row| self.document(row)).collect()
    }

    /// For telling the user what was guessed, as in "title from Name, text from Notes".
    pub fn describe(&self, table: &Table) -> String {
        let roles =
            [("title", self.title.as_slice()), ("text", &self.text), ("link", self.url.as_slice())];
        let parts =
            roles.iter().filter(|(_, columns)| !columns.is_empty()).map(|(role, columns)| {
                let names: Vec<_> =
                    columns.iter().map(|&c| format!("{:?}", table.headers()[c])).collect();
                format!("{role} from {}", names.join(" and "))
            });
        parts.collect::<Vec<_>>().join(", ")
    }
}

/// The address in `text`, if it is one that may be shown as a link.
pub fn web_link(text: &str) -> Option<url::Url> {
    url::Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

/// Only `&amp;` is decoded: to an HTML parser, `?a=1&copy=2` holds a copyright sign.
fn plain_url(cell: &str) -> String {
    cell.replace("&amp;amp;", "&").replace("&amp;", "&")
}

/// What a column's name and first cells say about it.
struct Profile<'a> {
    column: usize,
    name: &'a str,
    role: Option<Role>,
    /// Lower for a more telling name.
    name_rank: (bool, usize),
    cells: usize,
    /// The mean number of words in a cell.
    words: f32,
    distinct_share: f32,
    has_links: bool,
}

impl<'a> Profile<'a> {
    fn new(table: &'a Table, column: usize) -> Self {
        let cells = table.rows().map(|row| row.get(column)).filter(|cell| !cell.is_empty());
        let cells: Vec<&str> =
            cells.take(SAMPLED_CELLS).map(|cell| &cell[..cell.floor_char_boundary(500)]).collect();
        let share = |count: usize| count as f32 / cells.len().max(1) as f32;
        let words = share(cells.iter().map(|cell| names::count_words(cell)).sum());
        let has_links = share(cells.iter().filter(|cell| names::is_link(cell)).count()) > 0.5;
        let distinct = cells.iter().collect::<rustc_hash::FxHashSet<_>>().len();

        let name = &table.headers()[column];
        let exact = names::role(name).filter(|&(role, _)| match role {
            Role::Title | Role::Text => words > 0.0 && !has_links,
            Role::Url | Role::Id => true,
        });
        // "Review date" and "Author name" only sound like text.
        let partial = names::role_of_word(name).filter(|&(role, rank)| match role {
            Role::Title => !has_links && words >= if rank == 0 { 1.0 } else { PROSE_WORDS },
            Role::Text => words >= PROSE_WORDS,
            Role::Url => has_links,
            Role::Id => false,
        });
        let found = exact.or(partial);
        Self {
            column,
            name,
            role: found.map(|(role, _)| role),
            name_rank: (exact.is_none(), found.map_or(usize::MAX, |(_, rank)| rank)),
            cells: cells.len(),
            words,
            distinct_share: share(distinct),
            has_links,
        }
    }

    fn order(&self) -> ((bool, usize), &str) {
        (self.name_rank, self.name)
    }

    /// A category repeats itself, however long its name.
    fn is_prose(&self) -> bool {
        self.words >= PROSE_WORDS && self.distinct_share > 0.5
    }

    fn variety(&self) -> f32 {
        self.words * self.distinct_share
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(csv: &str) -> Table {
        Table::read(
            csv.as_bytes(),
            "a.csv",
            &Default::default(),
            Default::default(),
            &Default::default(),
        )
        .unwrap()
    }

    fn guess(csv: &str) -> String {
        let table = table(csv);
        Columns::guess(&table).describe(&table).replace('"', "")
    }

    #[test]
    fn known_names_decide_in_any_order_and_spelling() {
        assert_eq!(
            guess("BODY,Link,Título,Summary\nlong,https://a.example,Owls,short"),
            "title from Título, text from Summary and BODY, link from Link"
        );
    }

    #[test]
    fn a_known_word_counts_only_over_the_right_kind_of_cells() {
        assert_eq!(
            guess(
                "Review date,Author name,Product title,review_text,Comments\n\
                 3 May 2024,Shop One,Kettle,It boils very fast and quietly,12"
            ),
            "title from Product title, text from review_text"
        );
    }

    #[test]
    fn unknown_names_leave_it_to_the_cells() {
        assert_eq!(
            guess(
                "n,kind,long,short,where\n\
                 1,bird,Barn owls hunt over open fields at dusk,Owls of open fields,http://a.example\n\
                 2,bird,Swifts sleep on the wing for months on end,Swifts in the air,http://b.example"
            ),
            "title from short, text from long, link from where"
        );
        assert_eq!(guess("n,kind,what\n1,bird,barn owl\n2,bird,swift"), "text from what");
    }

    #[test]
    fn named_columns_replace_the_guess_and_a_wrong_name_lists_the_right_ones() {
        let table = table("title,text,notes\nOwls,They hunt,Seen twice");
        let choose = |name: &str| {
            let options = ColumnOptions { text_column: vec![name.into()], ..Default::default() };
            Columns::choose(&table, &options).map(|columns| columns.documents(&table))
        };
        assert_eq!(choose("NOTES").unwrap(), [Document::new("", "Seen twice")]);
        assert_eq!(
            choose("note").unwrap_err().to_string(),
            "text-column: expected one of the columns title, text, notes, but got \"note\""
        );
    }

    #[test]
    fn a_table_of_numbers_has_no_text() {
        let error = Columns::choose(&table("x,y\n1,2"), &Default::default()).unwrap_err();
        assert!(matches!(error, ReadError::NoText { .. }), "{error}");
    }

    #[test]
    fn a_row_may_state_its_markup_and_rank() {
        let table = table(
            "title,format,rank,url\n<T> &amp;,text,2,\n<q>Hi</q>,html,1,http://a.example/?a&amp;copy=2",
        );
        let documents = Columns::guess(&table).documents(&table);
        assert_eq!((&*documents[0].title, documents[0].rank), ("<T> &amp;", Some(2)));
        assert_eq!(
            (&*documents[1].title, &*documents[1].url),
            ("Hi", "http://a.example/?a&copy=2")
        );
    }
}
