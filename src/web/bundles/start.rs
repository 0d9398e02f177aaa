//! The way in to bundles: a query for reading packs, or the files of a catalogue.

use askama::Template;

use crate::web::form::{Carried, Select};
use crate::web::{Page, WebError};

#[derive(Template)]
#[template(path = "bundles/start.html")]
pub(super) struct Start<'a> {
    pub page: &'a Page,
    /// Files that could not be read, kept for another try.
    pub carried: &'a [Carried],
    pub encoding: Option<&'a str>,
    pub error: Option<&'a WebError>,
}

impl Start<'_> {
    fn encodings(&self) -> Select {
        Select::encodings(self.page, self.encoding)
    }
}
