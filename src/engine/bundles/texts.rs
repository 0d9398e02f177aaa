//! Items that are texts: how alike they are, and what to call a bundle of them.

use ndarray::Array2;

use super::{BundleError, Bundling, Similarities};
use crate::engine::homes::homes;
use crate::engine::label::Namer;
use crate::engine::represent::term_vectors;
use crate::engine::text::Corpus;
use crate::engine::{Cancel, Document, Job, Options, cluster};

/// The similarity of two texts that share a folder but no word.
const SAME_FOLDER: f32 = 0.3;
/// What one or two shared words give to snippets on different topics.
const CHANCE_COSINE: f32 = 0.2;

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
        Ok(Similarities::of_cosines(self.cosines(cancel)?))
    }

    /// For snippets, whose cosines are so low that one chance word would put a stray in a bundle.
    /// Sharing a folder makes two texts alike; otherwise only a cosine well above chance counts.
    pub fn similarities_by_folder(&self, cancel: &Cancel) -> Result<Similarities, BundleError> {
        let mut cosines = self.cosines(cancel)?;
        let Options { language, banned_words, .. } = self.options.clone();
        let options = Options { language, banned_words, subfolders: false, ..Options::default() };
        let folders = cluster(&Job { options: &options, ..self.job(cancel) })?.folders;
        let homes = homes(folders.iter().map(|folder| &folder.documents), self.documents.len());
        for ((a, b), cosine) in cosines.indexed_iter_mut() {
            let is_shared = homes[a].is_some() && homes[a] == homes[b];
            *cosine += if is_shared { SAME_FOLDER * (1.0 - *cosine) } else { -CHANCE_COSINE };
        }
        Ok(Similarities::of_cosines(cosines))
    }

    fn cosines(&self, cancel: &Cancel) -> Result<Array2<f32>, BundleError> {
        Similarities::check_count(self.documents.len())?;
        let corpus = Corpus::new(&self.job(cancel))?;
        Ok(term_vectors(&corpus, |term| !term.in_query).cosines())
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
