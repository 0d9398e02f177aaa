//! What the workbench's page shows at each step.

use std::sync::Arc;

use askama::Template;
use askama_web::WebTemplate;
use clap::ValueEnum;

use super::form::{self, Carried};
use super::parcel;
use crate::documents::{Columns, FileFormat, Markup, ReadOptions, Table, web_link};
use crate::engine::options::{Level, Options, Overrides};
use crate::engine::{Clustering, Document, Folder};
use crate::web::account::{Field, option_fields};
use crate::web::{AppState, Page, WebError, search};

const PREVIEW_ROWS: usize = 5;
/// Rows listed in one folder. The download has them all.
const LISTED_ROWS: usize = 50;
const CELL_CHARS: usize = 90;
const TEXT_CHARS: usize = 240;
const HUES: usize = 12;
/// Those that spreadsheets and older systems save text in. A form may name any other.
const ENCODINGS: [&str; 12] = [
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "windows-1254",
    "windows-1256",
    "macintosh",
    "utf-16le",
    "utf-16be",
    "gbk",
    "big5",
    "shift_jis",
    "euc-kr",
];

/// Its optional parts are filled in order, and the last one present decides the step.
#[derive(Template, WebTemplate)]
#[template(path = "workbench/page.html")]
pub(super) struct Workbench {
    pub page: Page,
    pub error: Option<WebError>,
    pub pasted: String,
    pub carried: Option<Carried>,
    pub reading: ReadOptions,
    pub table: Option<Arc<Table>>,
    pub columns: Columns,
    pub query: String,
    /// The values in the form. A preset is not spelled out, so that it can be switched off again.
    pub options: Options,
    /// What was typed for the option that `error` names.
    pub refused_text: Option<String>,
    pub sorted: Option<Sorted>,
    limit_mib: usize,
    limit_rows: usize,
}

/// An entry of a drop-down list.
pub(super) struct Choice {
    value: String,
    label: String,
    is_chosen: bool,
}

impl Workbench {
    pub fn new(page: Page, state: &AppState) -> Self {
        Self {
            options: search::options(state, &page.visitor, &Overrides::default()),
            page,
            error: None,
            pasted: String::new(),
            carried: None,
            reading: ReadOptions::default(),
            table: None,
            columns: Columns::default(),
            query: String::new(),
            refused_text: None,
            sorted: None,
            limit_mib: state.config.limits.body_bytes >> 20,
            limit_rows: state.config.limits.documents,
        }
    }

    pub fn show_changes(&mut self, changes: &Overrides<Options>) {
        let mut values = serde_json::json!(self.options);
        changes.iter().for_each(|(name, value)| values[name] = value.clone());
        self.options = serde_json::from_value(values).expect("each value was checked when set");
    }

    fn step(&self) -> usize {
        usize::from(self.table.is_some()) + usize::from(self.sorted.is_some())
    }

    fn file_name(&self) -> String {
        match self.carried.as_ref().map(|carried| carried.file.name.as_str()) {
            Some("") | None => self.page.t("workbench.pasted_text").to_string(),
            Some(name) => clip(name, CELL_CHARS),
        }
    }

    fn has_problem(&self, code: &str) -> bool {
        self.error.as_ref().is_some_and(|error| error.problem().code == code)
    }

    /// The everyday options, or else all the others.
    fn fields(&self, is_everyday: bool) -> Vec<Field> {
        let mut fields = option_fields(&self.page, &self.options);
        fields.retain(|field| (field.level == Level::Everyday) == is_everyday);
        if let (Some(error), Some(text)) = (&self.error, &self.refused_text) {
            let is_refused =
                |field: &&mut Field| error.problem().field.as_ref() == Some(&field.name);
            if let Some(field) = fields.iter_mut().find(is_refused) {
                (field.value, field.error) = (text.clone(), Some(error.to_string()));
            }
        }
        fields
    }

    /// A list that starts with a blank entry labelled by the key `blank`.
    fn choices(
        &self,
        blank: &str,
        entries: impl IntoIterator<Item = (String, String)>,
        chosen: Option<&str>,
    ) -> Vec<Choice> {
        let blank = (String::new(), self.page.t(blank).to_string());
        let choice = |(value, label): (String, String)| Choice {
            is_chosen: value == chosen.unwrap_or_default(),
            value,
            label,
        };
        std::iter::once(blank).chain(entries).map(choice).collect()
    }

    fn formats(&self) -> Vec<Choice> {
        let label = |format: &FileFormat| match format {
            FileFormat::Lines => self.page.t("workbench.lines").to_string(),
            other => other.to_string(),
        };
        let tables = FileFormat::value_variants().iter().filter(|format| !format.is_page());
        let entries = tables.map(|format| (form::name(format), label(format)));
        self.choices(
            "workbench.automatic",
            entries,
            self.reading.format.as_ref().map(form::name).as_deref(),
        )
    }

    fn encodings(&self) -> Vec<Choice> {
        let chosen = self.reading.encoding.as_deref();
        let names = ENCODINGS.into_iter().chain(chosen.filter(|name| !ENCODINGS.contains(name)));
        self.choices("workbench.unicode", names.map(|name| (name.into(), name.into())), chosen)
    }

    fn sheets(&self) -> Vec<Choice> {
        let names = self.table.iter().flat_map(|table| &table.origin().sheets);
        let entries = names.map(|name| (name.clone(), name.clone()));
        self.choices("workbench.automatic", entries, self.reading.sheet.as_deref())
    }

    /// The way of reading as hidden fields, for the step at which it is settled.
    fn reading_fields(&self) -> Vec<(&'static str, String)> {
        let ReadOptions { format, encoding, sheet, header_row } = self.reading.clone();
        let fields = [
            ("format", format.as_ref().map(form::name)),
            ("encoding", encoding),
            ("sheet", sheet),
            ("header_row", header_row.map(|line| line.to_string())),
        ];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    fn markups(&self) -> Vec<Choice> {
        let names = [Markup::Text, Markup::Html].map(|markup| form::name(&markup));
        let entries = names.map(|name| {
            let label = self.page.t(format!("workbench.markup_{name}")).to_string();
            (name, label)
        });
        self.choices("workbench.automatic", entries, Some(&form::name(&self.columns.markup)))
    }

    fn column_choices(&self, chosen: &Option<usize>) -> Vec<Choice> {
        let headers = self.table.as_ref().map_or(&[][..], |table| table.headers());
        let entries = headers.iter().map(|name| (name.clone(), clip(name, CELL_CHARS)));
        self.choices("workbench.none", entries, chosen.map(|column| headers[column].as_str()))
    }

    fn is_text(&self, column: usize) -> bool {
        self.columns.text.contains(&column)
    }

    fn is_read(&self, column: usize) -> bool {
        self.is_text(column) || self.columns.title == Some(column)
    }

    fn preview(&self) -> Vec<Vec<String>> {
        let Some(table) = &self.table else { return Vec::new() };
        let columns = 0..table.headers().len();
        let rows = table.rows().take(PREVIEW_ROWS);
        rows.map(|row| columns.clone().map(|at| clip(row.get(at), CELL_CHARS)).collect()).collect()
    }
}

fn clip(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

/// Folders, cut down to what one page can show.
pub(super) struct Sorted {
    groups: Vec<Group>,
    folder_count: usize,
    /// The size of the largest group, which fills its bar.
    largest: usize,
    truncated: usize,
    parcel: String,
}

struct Group {
    label: String,
    terms: String,
    size: usize,
    /// None for the rows that fit no folder.
    hue: Option<usize>,
    subgroups: Vec<Group>,
    /// The first of the rows that no subgroup holds.
    rows: Vec<Listed>,
    unlisted: usize,
}

struct Listed {
    title: String,
    text: String,
    link: Option<url::Url>,
}

impl Sorted {
    pub fn new(clustering: &Clustering, documents: &[Document], other_label: String) -> Self {
        let hues = (0..HUES).cycle();
        let folders = clustering.folders.iter().zip(hues);
        let mut groups: Vec<Group> =
            folders.map(|(folder, hue)| Group::new(folder, Some(hue), documents)).collect();
        if !clustering.other.is_empty() {
            let members = clustering.other.clone();
            let other = Folder { label: other_label, documents: members, ..Folder::default() };
            groups.push(Group::new(&other, None, documents));
        }
        Self {
            largest: groups.iter().map(|group| group.size).max().unwrap_or(1),
            groups,
            folder_count: clustering.folders.len(),
            truncated: clustering.truncated.len(),
            parcel: parcel::pack_folders(&clustering.folders),
        }
    }
}

impl Group {
    fn new(folder: &Folder, hue: Option<usize>, documents: &[Document]) -> Self {
        let filed: rustc_hash::FxHashSet<_> =
            folder.folders.iter().flat_map(|inner| &inner.documents).collect();
        let loose = folder.documents.iter().filter(|document| !filed.contains(document));
        let listed = loose.clone().take(LISTED_ROWS).map(|&at| Listed {
            title: clip(&documents[at].title, TEXT_CHARS),
            text: clip(&documents[at].snippet, TEXT_CHARS),
            link: web_link(&documents[at].url),
        });
        Self {
            label: folder.label.clone(),
            terms: folder.terms.join(" · "),
            size: folder.documents.len(),
            hue,
            subgroups: folder.folders.iter().map(|f| Self::new(f, hue, documents)).collect(),
            rows: listed.collect(),
            unlisted: loose.count().saturating_sub(LISTED_ROWS),
        }
    }
}
