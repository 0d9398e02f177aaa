//! `POST /bundles`: an uploaded catalogue, the meaning of its columns, and its bundles.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use clap::ValueEnum;

use super::choices::Choices;
use super::packs::Start;
use crate::documents::catalogue::{
    Basis, CatalogueOptions, Column, DecimalMark, Listing, NO_COLUMN, pair_limits,
};
use crate::documents::sheet::SheetFormat;
use crate::documents::{ReadOptions, Table};
use crate::engine::Cancel;
use crate::engine::bundles::{BundleOptions, Offer, Texts};
use crate::engine::options::Overrides;
use crate::web::companions::{Carried, Fields, Typed, respond};
use crate::web::export::Download;
use crate::web::workbench::upload::{File, Upload};
use crate::web::{AppState, Page, WebError, search};

const SAMPLE: &str = include_str!("../../../static/sights.csv");
/// The budget first offered buys about this many items.
const SUGGESTED_ITEMS: f64 = 3.0;

/// The files, and what the form says about their columns.
struct Input {
    carried: Vec<Carried>,
    table: Table,
    pairs: Option<Table>,
    encoding: String,
    choices: CatalogueOptions,
}

#[derive(Template)]
#[template(path = "bundles/catalogue.html")]
struct CataloguePage<'a> {
    page: &'a Page,
    input: &'a Input,
    listing: &'a Listing<'a>,
    fields: Fields,
    with_trade_off: bool,
    choices: Option<Choices<'a>>,
    error: Option<&'a WebError>,
}

#[derive(Template)]
#[template(path = "bundles/rows.html")]
struct Rows<'a> {
    /// Each item's title, attribute and cost.
    rows: Vec<&'a [String; 3]>,
}

#[utoipa::path(post, path = "/bundles")]
pub(super) async fn catalogue_page(
    State(state): State<AppState>,
    page: Page,
    upload: Upload,
) -> Result<Response, WebError> {
    let answer = async {
        let input = Input::read(&state, &upload).await?;
        let reading: usize = input.carried.iter().map(|carried| carried.file.work()).sum();
        let work = reading.max(super::work(input.table.len(), upload.text("trade_off").is_some()));
        let (app, page) = (state.clone(), page.clone());
        let show = move |cancel: &Cancel| show(&app, &page, &upload, &input, cancel);
        state.clusterer.pool().run(work, show).await?
    };
    let answer = answer.await;
    answer.or_else(|error: WebError| {
        respond(&Start { page: &page, error: Some(&error) }, Some(&error))
    })
}

/// Reads every cell, so all of it runs on the compute pool.
fn show(
    state: &AppState,
    page: &Page,
    upload: &Upload,
    input: &Input,
    cancel: &Cancel,
) -> Result<Response, WebError> {
    let listing = &Listing::new(&input.table, input.pairs.as_ref(), &input.choices)?;
    let bundle = |options: &BundleOptions,
                  with_trade_off: bool|
     -> Result<(Texts, Offer), WebError> {
        let texts = listing.texts(search::options(state, &page.visitor, &Overrides::default()))?;
        let offer =
            listing.catalogue(&texts, cancel)?.offer(&texts, options, with_trade_off, cancel)?;
        Ok((texts, offer))
    };
    let typed = Typed::read(upload.fields());
    let mut options = super::options(state, &page.visitor, &typed.overrides);
    if let Some(gamma) = upload.text("download") {
        let mut picked = typed.overrides.clone();
        picked.set_text("gamma", gamma)?;
        let options = super::options(state, &page.visitor, &picked);
        let (_, offer) = bundle(&options, false)?;
        let sheet = listing.sheet(&offer.chosen);
        return Ok(Download::of_sheet("bundles", SheetFormat::Csv, &sheet)?.into_response());
    }

    let is_first_look = upload.text("k").is_none() && upload.text("gamma").is_none();
    let with_trade_off = is_first_look || upload.text("trade_off").is_some();
    if is_first_look
        && listing.cost.is_some()
        && page.visitor.preferences().bundles.get("budget").is_none()
    {
        options.budget = suggested_budget(listing).unwrap_or(options.budget);
    }
    let outcome = match typed.check() {
        Ok(()) if is_first_look && upload.text("sample").is_none() => Ok(None),
        Ok(()) => bundle(&options, with_trade_off).map(Some),
        Err(refusal) => Err(refusal.into()),
    };
    let choices = outcome.iter().flatten().next().map(|(texts, offer)| {
        let summaries = listing.summaries(texts);
        Choices::new(page, offer, true, |items| {
            Rows { rows: items.iter().map(|&item| &summaries[item]).collect() }.render()
        })
    });
    let view = CataloguePage {
        page,
        input,
        listing,
        fields: typed.fields(page, "bundles", &options, |name| name != "distinct"),
        with_trade_off,
        choices: choices.transpose()?,
        error: outcome.as_ref().err(),
    };
    respond(&view, view.error)
}

fn suggested_budget(listing: &Listing) -> Option<f64> {
    let costs = listing.costs().ok()?;
    Some((SUGGESTED_ITEMS * costs.iter().sum::<f64>() / costs.len() as f64).ceil())
}

impl Input {
    async fn read(state: &AppState, upload: &Upload) -> Result<Self, WebError> {
        let text = |name| upload.text(name).map(str::to_owned);
        let mut choices = CatalogueOptions {
            cost_column: text("cost_column"),
            attribute_column: text("attribute_column"),
            id_column: text("id_column"),
            similarity: upload.text("similarity").and_then(|name| Basis::from_str(name, true).ok()),
            similarity_column: upload.texts("similarity_column").map(str::to_owned).collect(),
            decimal_mark: text("decimal_mark")
                .and_then(|name| DecimalMark::from_str(&name, true).ok()),
        };
        let items = if upload.text("sample").is_some() {
            choices.attribute_column = Some("type".to_owned());
            let file = File { name: "sights.csv".to_owned(), bytes: SAMPLE.into() };
            Carried::new(state, "items", file).await?
        } else {
            let missing = || WebError::invalid("items", "a file with a row for each item", "none");
            Carried::take(state, upload, "items").await?.ok_or_else(missing)?
        };
        let reading = ReadOptions { encoding: text("encoding"), ..ReadOptions::default() };
        let table = items.file.table(state, &reading).await?;
        let (mut carried, mut pairs) = (vec![items], None);
        if let Some(kept) = Carried::take(state, upload, "pairs").await? {
            let (file, limits) = (kept.file.clone(), pair_limits(&state.config.limits));
            let read =
                move |cancel: &_| Table::read(&file.bytes, &file.name, &reading, limits, cancel);
            pairs = Some(state.clusterer.pool().run(kept.file.work(), read).await??);
            carried.push(kept);
        }
        Ok(Self { carried, table, pairs, encoding: text("encoding").unwrap_or_default(), choices })
    }
}

impl CataloguePage<'_> {
    /// The selects that each pick one column: the field's name, and the column picked.
    fn column_pickers(&self) -> Vec<(&'static str, &str)> {
        let Listing { cost, attribute, id, .. } = *self.listing;
        let mut pickers = vec![("cost_column", cost), ("attribute_column", attribute)];
        pickers.extend(self.input.pairs.as_ref().map(|_| ("id_column", id)));
        pickers
            .into_iter()
            .map(|(field, column)| (field, column.map_or(NO_COLUMN, Column::name)))
            .collect()
    }

    fn bases(&self) -> Vec<(&'static str, bool)> {
        let bases = Basis::value_variants().iter();
        let possible = bases.filter(|&&basis| basis != Basis::Pairs || self.input.pairs.is_some());
        possible.map(|&basis| (basis.name(), basis == self.listing.basis)).collect()
    }

    fn is_compared(&self, header: &str) -> bool {
        self.input.choices.similarity_column.iter().any(|name| name == header)
    }

    fn marks(&self) -> [(&'static str, &'static str, bool); 2] {
        let is = |mark| self.input.choices.decimal_mark == Some(mark);
        [("point", "1,234.5", is(DecimalMark::Point)), ("comma", "1.234,5", is(DecimalMark::Comma))]
    }
}
