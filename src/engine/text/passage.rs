//! A document as plain text of bounded length.

use std::borrow::Cow;

use super::{Field, plain_text};
use crate::engine::Document;

#[derive(Debug, Clone)]
pub struct Passage<'a> {
    pub title: Cow<'a, str>,
    pub snippet: Cow<'a, str>,
    pub url: &'a str,
    /// Where the document stands in the caller's list.
    pub position: usize,
    pub is_cut: bool,
}

impl<'a> Passage<'a> {
    /// The documents by rank. Equal ranks are ordered by content, so that shuffling the input
    /// cannot change the folders.
    pub fn ranked(documents: &'a [Document], max_chars: usize) -> impl Iterator<Item = Self> {
        let mut order: Vec<_> = documents.iter().enumerate().collect();
        order.sort_by_key(|&(position, document)| {
            let Document { rank, id, title, snippet, url, .. } = document;
            (rank.unwrap_or(position as i64), id, title, snippet, url)
        });
        order.into_iter().map(move |(at, document)| Self::new(document, at, max_chars))
    }

    pub fn new(document: &'a Document, position: usize, max_chars: usize) -> Self {
        let mut title = plain_text(&document.title, document.format);
        let mut snippet = plain_text(&document.snippet, document.format);
        let is_cut =
            cut(&mut title, max_chars) | cut(&mut snippet, max_chars - title.chars().count());
        Self { title, snippet, url: &document.url, position, is_cut }
    }

    pub fn field(&self, field: Field) -> &str {
        match field {
            Field::Title => &self.title,
            Field::Snippet => &self.snippet,
        }
    }

    /// The URL's host without `www.`, or nothing when there is no URL.
    pub fn host(&self) -> &'a str {
        let address = self.url.split_once("://").map_or("", |(_, address)| address);
        let host = address.split_once('/').map_or(address, |(host, _)| host);
        host.strip_prefix("www.").unwrap_or(host)
    }
}

/// Keeps the first `count` characters, and tells whether there were more.
fn cut(text: &mut Cow<str>, count: usize) -> bool {
    let end = (text.len() > count).then(|| text.char_indices().nth(count)).flatten();
    end.map(|(end, _)| *text = Cow::Owned(text[..end].to_owned())).is_some()
}
