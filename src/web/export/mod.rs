//! A search's results and folders as a file: JSON for programs, CSV and XLSX for spreadsheets.

mod download;

use std::sync::Arc;

use axum::extract::State;
use clap::ValueEnum;
use utoipa_axum::routes;

pub use self::download::Download;
use super::search::{self, Found, SearchParams};
use super::visitor::Visitor;
use super::{AppState, Code, Routes, WebError};
use crate::documents::sheet::{Sheet, SheetFormat};
use crate::search::{Outcome, SearchReply};

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(export))
}

/// Takes the parameters of `/search`. With those of a results page, no source is asked again and
/// the folders are the page's.
#[utoipa::path(get, path = "/export")]
async fn export(
    State(state): State<AppState>,
    visitor: Visitor,
    params: SearchParams,
) -> Result<Download, WebError> {
    let named = params.rest.iter().find(|(name, _)| name == "format");
    let named = named.map_or("csv", |(_, format)| format);
    let format = SheetFormat::from_str(named, true)
        .map_err(|_| WebError::invalid("format", "one of csv, xlsx, json", named))?;
    let reply = exportable(search::find(&state, &visitor, &params).await?)?;
    let size = reply.results.len();
    state.clusterer.pool().run(size, move |_| write(&reply, format)).await?
}

/// A page can say that its results are new, or that no source answered. A file cannot.
fn exportable(Found { reply, is_renewed }: Found) -> Result<Arc<SearchReply>, WebError> {
    if reply.outcome == Outcome::AllFailed {
        let failures = reply.sources.iter().map(|source| {
            format!("{} {}", source.name, source.message.as_deref().unwrap_or("failed"))
        });
        let detail = format!("every source failed: {}", failures.collect::<Vec<_>>().join("; "));
        Err(WebError::new(Code::SourcesFailed, detail))
    } else if is_renewed {
        let detail = "list: these results are no longer kept; search again, then export";
        Err(WebError::new(Code::ListExpired, detail).field("list"))
    } else {
        Ok(reply)
    }
}

/// The JSON is the reply of `GET /api/v1/search`. A table has one row for each result.
fn write(reply: &SearchReply, format: SheetFormat) -> Result<Download, WebError> {
    let name = format!("minerva {}", reply.query);
    if format == SheetFormat::Json {
        let json = serde_json::to_vec_pretty(reply).map_err(WebError::internal)?;
        return Ok(Download::new(&name, format, json));
    }
    let headers = ["rank", "title", "snippet", "url", "date", "doi", "sources"];
    let mut sheet = Sheet::new("Results", headers);
    for (rank, result) in (1_usize..).zip(&reply.results) {
        sheet.push([
            rank.into(),
            result.title.as_str().into(),
            result.snippet.as_str().into(),
            result.url.as_str().into(),
            result.date.as_deref().unwrap_or_default().into(),
            result.doi.as_deref().unwrap_or_default().into(),
            result.sources.join(", ").into(),
        ]);
    }
    Download::of_sheet(&name, format, &sheet.with_folders(&reply.clustered.clustering))
}
