//! What a page says of the sources that were asked.

use askama::Template;

use crate::search::SourceReport;
use crate::sources::SourceInfo;
use crate::web::Page;

/// A notice for each source that failed, or gave only part of its results.
#[derive(Template)]
#[template(path = "view/failures.html")]
pub struct Failures<'a> {
    pub page: &'a Page,
    pub reports: &'a [SourceReport],
}

/// The credit or terms that these sources require.
#[derive(Template)]
#[template(path = "view/attributions.html")]
pub struct Attributions<'a> {
    pub page: &'a Page,
    pub sources: Vec<&'a SourceInfo>,
}
