//! One call to the engine.

use ndarray::ArrayView2;

use super::fuzzy::Guidance;
use super::label::Filters;
use super::options::{Algorithm, Representation};
use super::{Cancel, Document, Options};

/// The documents to cluster, and everything else that the folders depend on.
#[derive(Debug, Clone)]
pub struct Job<'a> {
    pub query: &'a str,
    pub documents: &'a [Document],
    pub options: &'a Options,
    /// One unit row for each document. With these, `representation: auto` means `semantic`.
    pub embeddings: Option<ArrayView2<'a, f32>>,
    /// Words and labels to avoid, besides those banned in `options`.
    pub filters: Option<&'a dyn Filters>,
    /// Named folders, examples and an ontology for `fuzzy-ontology`.
    pub guidance: Option<&'a Guidance>,
    /// Characters read from each document; the rest is ignored and the cut reported.
    pub max_chars: usize,
    pub cancel: Cancel,
}

impl<'a> Job<'a> {
    pub const DEFAULT_MAX_CHARS: usize = 20_000;

    pub fn new(query: &'a str, documents: &'a [Document], options: &'a Options) -> Self {
        Self {
            query,
            documents,
            options,
            embeddings: None,
            filters: None,
            guidance: None,
            max_chars: Self::DEFAULT_MAX_CHARS,
            cancel: Cancel::default(),
        }
    }

    /// The representation that runs, which is never `auto`.
    pub fn representation(&self) -> Representation {
        match self.options.representation {
            // Lingo and STC are defined on words.
            _ if matches!(self.options.algorithm, Algorithm::Lingo | Algorithm::Stc) => {
                Representation::Terms
            }
            Representation::Auto if self.embeddings.is_some() => Representation::Semantic,
            Representation::Auto => Representation::Terms,
            // Fuzzy folders have a matrix of their own, to which only embeddings can be added.
            chosen
                if chosen != Representation::Semantic
                    && self.options.algorithm == Algorithm::FuzzyOntology =>
            {
                Representation::Terms
            }
            chosen => chosen,
        }
    }
}
