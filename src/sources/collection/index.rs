//! What an index holds for each document, and how one is searched.

use std::path::Path;
use std::sync::LazyLock;

use tantivy::collector::{Count, TopDocs};
use tantivy::schema::{
    Field, IndexRecordOption, STORED, STRING, Schema, TextFieldIndexing, TextOptions, Value,
};
use tantivy::{DocAddress, IndexBuilder, ReloadPolicy, Score, Searcher, TantivyDocument};

use super::tokenizer::EngineTokenizer;
use super::{CollectionError, excerpt, query};
use crate::documents::web_link;
use crate::engine::text::{Analyzer, Language};
use crate::engine::{Document, Job};
use crate::sources::{Found, Hit, Query};

const TOKENIZER: &str = "engine";
/// A title counts this many times. Repeating it in one field, rather than boosting a second,
/// keeps queries in the shapes for which tantivy can skip most of the index.
const TITLE_WEIGHT: usize = 2;
/// A result with no title takes this much of its text for one.
const STAND_IN_TITLE_CHARS: usize = 100;
/// The index knows hosts but not paths, so `site:host/path` looks through more candidates.
const PATH_CANDIDATES: usize = 10_000;

pub(super) struct Fields {
    schema: Schema,
    /// Title and text, searched together.
    pub words: Field,
    /// The host and each domain above it.
    pub site: Field,
    title: Field,
    text: Field,
    url: Field,
    id: Field,
    position: Field,
}

pub(super) static FIELDS: LazyLock<Fields> = LazyLock::new(|| {
    let indexing = TextFieldIndexing::default()
        .set_tokenizer(TOKENIZER)
        .set_index_option(IndexRecordOption::WithFreqsAndPositions);
    let mut schema = Schema::builder();
    Fields {
        words: schema
            .add_text_field("words", TextOptions::default().set_indexing_options(indexing)),
        site: schema.add_text_field("site", STRING),
        title: schema.add_text_field("title", STORED),
        text: schema.add_text_field("text", STORED),
        url: schema.add_text_field("url", STORED),
        id: schema.add_text_field("id", STORED),
        position: schema.add_u64_field("position", STORED),
        schema: schema.build(),
    }
});

/// Describes a new index for text in `language`.
pub(super) fn builder(language: Language) -> IndexBuilder {
    let tokenizers = tantivy::tokenizer::TokenizerManager::default();
    tokenizers.register(TOKENIZER, EngineTokenizer::new(Analyzer::new(language)));
    tantivy::Index::builder().schema(FIELDS.schema.clone()).tokenizers(tokenizers)
}

/// All of a document's text can be found, though only its beginning is kept for excerpts.
pub(super) fn entry(document: &Document, position: u64) -> TantivyDocument {
    let fields = &*FIELDS;
    let mut entry = TantivyDocument::new();
    for _ in 0..TITLE_WEIGHT {
        entry.add_text(fields.words, &document.title);
    }
    entry.add_text(fields.words, &document.snippet);
    entry.add_text(fields.title, excerpt::opening(&document.title, excerpt::MAX_CHARS));
    entry.add_text(fields.text, excerpt::opening(&document.snippet, Job::DEFAULT_MAX_CHARS));
    entry.add_text(fields.id, document.id.as_deref().unwrap_or_default());
    entry.add_u64(fields.position, position);
    if let Some(url) = web_link(&document.url) {
        entry.add_text(fields.url, url.as_str());
        let host = url.host_str().unwrap_or_default();
        for domain in std::iter::successors(Some(host), |host| Some(host.split_once('.')?.1)) {
            entry.add_text(fields.site, domain);
        }
    }
    entry
}

/// An index that is open for searching.
pub(super) struct Index {
    searcher: Searcher,
    analyzer: Analyzer,
}

impl Index {
    /// Verifies every checksum first: tantivy trusts its files, and a damaged one could give wrong
    /// results without a word.
    pub fn open(folder: &Path, language: Language) -> Result<Self, CollectionError> {
        let mut index = tantivy::Index::open_in_dir(folder).map_err(CollectionError::bad_index)?;
        let damaged = index.validate_checksum().map_err(CollectionError::bad_index)?;
        if !damaged.is_empty() {
            return Err(CollectionError::bad_index(format!("wrong checksum in {damaged:?}")));
        }
        if index.schema() != FIELDS.schema {
            return Err(CollectionError::bad_index("it was built by another version"));
        }
        // Only a large index has several segments, and each can be searched on a core of its own.
        if index.searchable_segment_ids().is_ok_and(|segments| segments.len() > 1) {
            index.set_default_multithread_executor().map_err(CollectionError::bad_index)?;
        }
        Self::new(&index, language).map_err(CollectionError::bad_index)
    }

    pub fn new(index: &tantivy::Index, language: Language) -> tantivy::Result<Self> {
        let reader = index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?;
        Ok(Self { searcher: reader.searcher(), analyzer: Analyzer::new(language) })
    }

    /// The best `count` documents that have every word of the query.
    pub fn search(&self, query: &Query, count: usize) -> tantivy::Result<Found> {
        let Some(translated) = query::translate(query, &self.analyzer) else {
            return Ok(Found::new(Vec::new(), Some(0)));
        };
        let has_path = query::has_site_path(query);
        let limit = if has_path { PATH_CANDIDATES } else { count.max(1) };
        let (best, total) = self.best(&*translated, limit)?;
        let total = Some(total as u64).filter(|_| !has_path);
        let terms = self.analyzer.terms(&query.keywords());
        let mut hits = Vec::new();
        for (score, address) in best {
            if hits.len() == count {
                break;
            }
            let entry: TantivyDocument = self.searcher.doc(address)?;
            if !has_path || query.allows_url(text(&entry, FIELDS.url)) {
                let position = entry.get_first(FIELDS.position).and_then(|value| value.as_u64());
                hits.push((score, position, self.hit(&entry, &terms)));
            }
        }
        // Equal scores keep the order of the file, whichever thread indexed each document.
        hits.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        Ok(Found::new(hits.into_iter().map(|(.., hit)| hit).collect(), total))
    }

    /// The best matches, and how many there are in all.
    fn best(
        &self,
        query: &dyn tantivy::query::Query,
        limit: usize,
    ) -> tantivy::Result<(Vec<(Score, DocAddress)>, usize)> {
        let top = TopDocs::with_limit(limit).order_by_score();
        let mut has_phrase = false;
        query.query_terms(&mut |_, needs_positions| has_phrase |= needs_positions);
        // Ranking words skips most matches and counting them is cheap, but a phrase is checked in
        // every candidate either way, so it gets one pass for both.
        if has_phrase {
            return self.searcher.search(query, &(top, Count));
        }
        let best = self.searcher.search(query, &top)?;
        let total = if best.len() < limit { best.len() } else { query.count(&self.searcher)? };
        Ok((best, total))
    }

    fn hit(&self, entry: &TantivyDocument, terms: &[String]) -> Hit {
        let (mut title, mut body) = (text(entry, FIELDS.title), text(entry, FIELDS.text));
        if title.is_empty() {
            title = excerpt::opening(body, STAND_IN_TITLE_CHARS);
            body = body[title.len()..].trim_start();
        }
        Hit {
            title: title.to_owned(),
            snippet: excerpt::around(terms, title, body, &self.analyzer),
            url: text(entry, FIELDS.url).to_owned(),
            id: Some(text(entry, FIELDS.id).to_owned()).filter(|id| !id.is_empty()),
            ..Hit::default()
        }
    }
}

fn text(entry: &TantivyDocument, field: Field) -> &str {
    entry.get_first(field).and_then(|value| value.as_str()).unwrap_or_default()
}
