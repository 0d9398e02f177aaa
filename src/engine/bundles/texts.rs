//! Items that are texts: how alike they are, and what to call a bundle of them.

use super::{BundleError, Bundling, Similarities};
use crate::engine::label::Namer;
use crate::engine::represent::term_vectors;
use crate::engine::text::Corpus;
use crate::engine::{Cancel, Document, Job, Options};

/// A document for each item of a catalogue.
#[derive(Debug, Clone)]
pub struct Texts {
    query: String,
    documents: Vec<Document>,
    options: Options,
}

impl Texts {
    /// The words of `query` neither make items alike nor appear in labels. Of `options`, the
    /// language and the banned words and labels apply.
    pub fn new(query: &str, mut documents: Vec<Document>, options: Options) -> Self {
        // Without ranks, the corpus numbers the documents as the catalogue numbers the items.
        documents.iter_mut().for_each(|document| document.rank = None);
        Self { query: query.to_owned(), documents, options }
    }

    /// The cosines of the texts' TF-IDF vectors.
    pub fn similarities(&self, cancel: &Cancel) -> Result<Similarities, BundleError> {
        Similarities::check_count(self.documents.len())?;
        let corpus = Corpus::new(&self.job(cancel))?;
        Ok(Similarities::of_cosines(term_vectors(&corpus, |term| !term.in_query).cosines()))
    }

    pub(super) fn label<'a>(
        &self,
        bundlings: impl Iterator<Item = &'a mut Bundling>,
        cancel: &Cancel,
    ) -> Result<(), BundleError> {
        let job = self.job(cancel);
        let corpus = Corpus::new(&job)?;
        let namer = Namer::new(&corpus, &job);
        for Bundling { bundles, .. } in bundlings {
            let names = namer.name(&bundles.iter().map(|b| &b.items[..]).collect::<Vec<_>>());
            for (bundle, name) in bundles.iter_mut().zip(names) {
                bundle.label = name.map(|name| name.label);
            }
        }
        Ok(())
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    fn job(&self, cancel: &Cancel) -> Job<'_> {
        Job { cancel: cancel.clone(), ..Job::new(&self.query, &self.documents, &self.options) }
    }
}
