//! The workbench: upload a table, confirm its text columns, get folders and download the result.
//!
//! Every step posts one form that holds the file and all choices so far, so the pages need no
//! script and the server needs no memory of the visitor.

mod form;
pub(super) mod parcel;
pub mod upload;
mod view;

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use utoipa_axum::routes;

use self::form::Carried;
use self::upload::Upload;
use self::view::{Sorted, Workbench};
use super::export::Download;
use super::{AppState, Page, Routes, WebError, search};
use crate::documents::Columns;
use crate::documents::sheet::{Sheet, SheetFormat};
use crate::search::compute::ClusterTask;

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(workbench, next_step)).routes(routes!(download_table))
}

#[utoipa::path(get, path = "/workbench")]
async fn workbench(State(state): State<AppState>, page: Page) -> Workbench {
    Workbench::new(page, &state)
}

/// A refusal is shown on the furthest step that was reached, with all the visitor had entered.
#[utoipa::path(post, path = "/workbench")]
async fn next_step(State(state): State<AppState>, mut page: Page, form: Upload) -> Response {
    page.here = "/workbench".to_owned();
    let mut bench = Workbench::new(page, &state);
    bench.error = advance(&mut bench, Arc::new(form), &state).await.err();
    let status = bench.error.as_ref().map_or(StatusCode::OK, WebError::status);
    let wait = bench.error.as_ref().and_then(|error| error.problem().retry_after);
    (status, wait.map(|seconds| [(RETRY_AFTER, seconds)]), bench).into_response()
}

async fn advance(
    bench: &mut Workbench,
    form: Arc<Upload>,
    state: &AppState,
) -> Result<(), WebError> {
    bench.pasted = form.text("pasted").unwrap_or_default().to_owned();
    let file = bench.carried.insert(Carried::from_form(&form, state).await?).file.clone();
    bench.reading = form::reading(&form)?;
    let table = Arc::new(file.table(state, &bench.reading).await?);
    let (pool, work) = (state.clusterer.pool(), file.work().max(table.len()));
    let for_pool = Arc::clone(&table);
    bench.columns = pool.run(work, move |_| Columns::guess(&for_pool)).await?;
    bench.query = table.origin().query.clone();
    bench.table = Some(Arc::clone(&table));
    if form.text("step") != Some("cluster") {
        return Ok(());
    }

    let (changes, refusal) = form::changed_options(&form, &bench.options);
    bench.show_changes(&changes);
    bench.refused_text = refusal.as_ref().and_then(|r| form.text(&r.name)).map(str::to_owned);
    bench.query = form.text("query").unwrap_or_default().to_owned();
    bench.columns = form::columns(&form, &table, bench.columns.clone())?;
    if let Some(refusal) = refusal {
        return Err(refusal.into());
    }
    let columns = bench.columns.clone();
    let documents: Arc<[_]> = pool.run(work, move |_| columns.documents(&table)).await?.into();
    let options = search::options(state, &bench.page.visitor, &changes);
    let task = ClusterTask::new(&bench.query, Arc::clone(&documents), options);
    let clustering = state.clusterer.cluster(task).await?.clustering;
    let other = bench.page.t("workbench.other").to_string();
    bench.sorted =
        Some(pool.run(work, move |_| Sorted::new(&clustering, &documents, other)).await?);
    Ok(())
}

/// The folders come back with the form, so the file holds exactly those that the page showed.
#[utoipa::path(post, path = "/workbench/download")]
async fn download_table(State(state): State<AppState>, form: Upload) -> Result<Download, WebError> {
    let format = form::choice(&form, "save_as")?.unwrap_or(SheetFormat::Csv);
    let file = Carried::from_form(&form, &state).await?.file;
    let table = file.table(&state, &form::reading(&form)?).await?;
    // JSON repeats every column's name in every row.
    let names = table.len() * table.headers().iter().map(String::len).sum::<usize>();
    if format == SheetFormat::Json && names > state.config.limits.body_bytes {
        return Err(WebError::invalid("save_as", "csv or xlsx for a table this wide", "json"));
    }
    let work = file.work().max(table.len());
    let write = move |_: &_| {
        let clustering = parcel::unpack_folders(form.text("folders"), table.len())?;
        let stem = file.name.rsplit_once('.').map_or("documents", |(stem, _)| stem);
        let sheet = Sheet::from_table("Documents", &table).with_folders(&clustering);
        Download::of_sheet(&format!("{stem} folders"), format, &sheet)
    };
    state.clusterer.pool().run(work, write).await?
}
