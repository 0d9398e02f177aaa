//! What the workbench's forms say.

use clap::ValueEnum;

use super::parcel;
use super::upload::{File, Upload};
use crate::documents::{Columns, ReadOptions, Table};
use crate::engine::options::{Declared, InvalidOption, Options, Overrides};
use crate::sources::collection::sample_table;
use crate::web::{AppState, WebError};

/// Room in a request for everything but the file.
const OTHER_FIELDS_SHARE: usize = 32;

/// A file, and the same packed for the next page.
#[derive(Debug, Clone)]
pub(super) struct Carried {
    pub file: File,
    pub parcel: String,
}

impl Carried {
    /// A newly chosen file wins over pasted text, and both over what the last page carried.
    pub async fn from_form(form: &Upload, state: &AppState) -> Result<Self, WebError> {
        let (pool, limit) = (state.clusterer.pool(), state.config.limits.body_bytes);
        let example = form
            .text("example")
            .map(|_| File { name: "sample.tsv".to_owned(), bytes: sample_table().into() });
        let fresh = example.or(form.file("file").cloned());
        if let Some(file) = fresh.or_else(|| form.text("pasted").map(File::pasted)) {
            let bytes = file.bytes.clone();
            let parcel = pool.run(file.work(), move |_| parcel::pack(&bytes)).await?;
            let room = limit - limit / OTHER_FIELDS_SHARE;
            if parcel.len() > room {
                return Err(WebError::limit("file", "limits.body_bytes", room, parcel.len()));
            }
            return Ok(Self { file, parcel });
        }
        let missing = || WebError::invalid("file", "a file or pasted text", "neither");
        let parcel = form.text("data").ok_or_else(missing)?.to_owned();
        let name = form.text("name").unwrap_or_default().to_owned();
        pool.run(parcel.len() / 50, move |_| {
            let bytes = parcel::unpack("data", &parcel, limit)?.into();
            Ok(Self { file: File { name, bytes }, parcel })
        })
        .await?
    }
}

/// The value of a field whose choices are an enum's.
pub(super) fn choice<T: ValueEnum>(form: &Upload, field: &str) -> Result<Option<T>, WebError> {
    let invalid =
        |text| WebError::invalid(field, format!("one of {}", names::<T>().join(", ")), text);
    form.text(field).map(|text| T::from_str(text, true).map_err(|_| invalid(text))).transpose()
}

fn names<T: ValueEnum>() -> Vec<String> {
    T::value_variants().iter().map(name).collect()
}

pub(super) fn name<T: ValueEnum>(value: &T) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

pub(super) fn reading(form: &Upload) -> Result<ReadOptions, WebError> {
    let line = |text: &str| {
        text.trim().parse().map_err(|_| WebError::invalid("header_row", "a line number or 0", text))
    };
    Ok(ReadOptions {
        format: choice(form, "format")?,
        encoding: form.text("encoding").map(str::to_owned),
        sheet: form.text("sheet").map(str::to_owned),
        header_row: form.text("header_row").map(line).transpose()?,
    })
}

/// The columns that the visitor confirmed. Unlike on the command line, a blank means none.
pub(super) fn columns(form: &Upload, table: &Table, guess: Columns) -> Result<Columns, WebError> {
    let find = |field: &'static str| {
        let unknown = move |name| WebError::invalid(field, "a column of the table", name);
        form.texts(field).map(move |name| table.column(name).ok_or_else(|| unknown(name)))
    };
    let mut columns = guess;
    columns.title = find("title_column").next().transpose()?;
    columns.url = find("url_column").next().transpose()?;
    columns.text = find("text_column").collect::<Result<_, _>>()?;
    let mut seen = rustc_hash::FxHashSet::from_iter(columns.title);
    columns.text.retain(|&column| seen.insert(column));
    columns.markup = choice(form, "markup")?.unwrap_or(columns.markup);
    if seen.is_empty() {
        return Err(WebError::invalid("text_column", "at least one title or text column", "none"));
    }
    Ok(columns)
}

/// The options that differ from the visitor's `usual` ones, and the first value that was refused.
/// A form sends every option, and counting them all as chosen would leave a preset nothing to set.
pub(super) fn changed_options(
    form: &Upload,
    usual: &Options,
) -> (Overrides<Options>, Option<InvalidOption>) {
    let (mut changes, mut refusal) = (Overrides::<Options>::default(), None);
    for (name, text) in form.fields().filter(|(name, _)| Options::declaration(name).is_some()) {
        refusal = refusal.or(changes.set_text(name, text).err());
    }
    let usual = serde_json::json!(usual);
    for option in Options::DECLARATIONS {
        if changes.get(option.name) == usual.get(option.name) {
            changes.remove(option.name);
        }
    }
    (changes, refusal)
}
