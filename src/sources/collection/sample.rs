//! A small made-up collection inside the binary, so that a first run shows folders with no network.
//!
//! The results in `sample.tsv` were written for Minerva, and their hosts are reserved for examples.

use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use tantivy::directory::RamDirectory;

use super::index::{self, Index};
use super::source;
use crate::documents::{Columns, Table};
use crate::engine::text::Language;
use crate::sources::{Found, Request, Source, SourceError, SourceInfo};

const WRITER_BYTES: usize = 1 << 20;

/// Built by the first search, in a few milliseconds.
static INDEX: LazyLock<Arc<Index>> =
    LazyLock::new(|| Arc::new(build().expect("the sample is a valid table")));

/// The sample as a TSV file.
pub fn sample_table() -> &'static [u8] {
    include_bytes!("sample.tsv")
}

fn build() -> Result<Index, Box<dyn std::error::Error>> {
    let table = Table::read(
        sample_table(),
        "sample.tsv",
        &Default::default(),
        Default::default(),
        &Default::default(),
    )?;
    let mut writer = index::builder(Language::ENGLISH)
        .single_segment_index_writer(RamDirectory::create(), WRITER_BYTES)?;
    for (position, document) in (0..).zip(Columns::guess(&table).documents(&table)) {
        writer.add_document(index::entry(&document, position))?;
    }
    Ok(Index::new(&writer.finalize()?, Language::ENGLISH)?)
}

/// Results for "jaguar", "mercury" and "python".
pub fn sample() -> Arc<dyn Source> {
    Arc::new(Sample(SourceInfo::sample()))
}

struct Sample(SourceInfo);

#[async_trait]
impl Source for Sample {
    fn info(&self) -> &SourceInfo {
        &self.0
    }

    async fn search(&self, request: &Request) -> Result<Found, SourceError> {
        source::search(&self.0, request, || Ok(Arc::clone(&INDEX))).await
    }
}
