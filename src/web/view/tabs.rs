//! The sources a visitor can choose from, tab by tab.

use askama::Template;

use crate::sources::{SourceInfo, Tab};
use crate::web::search::{SearchParams, search_options};
use crate::web::{AppState, Page};

#[derive(Template)]
#[template(path = "view/tabs.html")]
pub struct Tabs {
    page: Page,
    /// The same query and settings, before sources are chosen.
    unsourced: SearchParams,
    sources: Vec<SourceInfo>,
    chosen: Vec<String>,
}

impl Tabs {
    pub fn new(state: &AppState, page: &Page, params: &SearchParams) -> Self {
        let (catalogue, access) = (state.searcher.catalogue(), page.visitor.access());
        let names = search_options(state, &page.visitor, &params.search).sources;
        let chosen = catalogue.select(&names, access).unwrap_or_default();
        let mut unsourced = params.anew(&params.q);
        unsourced.search.remove("sources");
        Self {
            page: page.clone(),
            unsourced,
            sources: catalogue.sources(access).iter().map(|source| source.info().clone()).collect(),
            chosen: chosen.iter().map(|source| source.info().id.clone()).collect(),
        }
    }

    /// The tabs that have a source.
    pub fn tabs(&self) -> Vec<Tab> {
        let has_source = |&tab: &Tab| self.sources.iter().any(|source| source.tab == tab);
        Tab::ALL.into_iter().filter(has_source).collect()
    }

    /// The tab of the first chosen source.
    pub fn is_current(&self, tab: &Tab) -> bool {
        self.chosen().next().is_some_and(|source| source.tab == *tab)
    }

    pub fn chosen(&self) -> impl Iterator<Item = &SourceInfo> {
        self.sources.iter().filter(|source| self.chosen.contains(&source.id))
    }

    fn sources_in(&self, tab: &Tab) -> Vec<&SourceInfo> {
        self.sources.iter().filter(|source| source.tab == *tab).collect()
    }

    fn href(&self, tab: &Tab) -> String {
        self.page.url(format!("/search?{}&sources={}", self.unsourced.query_string(), tab.name()))
    }
}
