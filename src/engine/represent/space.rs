//! The representation that a job asked for.

use ndarray::{Array2, Axis};

use super::{Vectors, term_vectors};
use crate::engine::options::{ObjectiveKind, Representation};
use crate::engine::text::Corpus;
use crate::engine::{EngineError, Job};

/// The documents as vectors, in the corpus's order.
#[derive(Debug, Clone)]
pub struct Space {
    pub vectors: Vectors,
    /// Sentence embeddings, with the `semantic` representation.
    pub embeddings: Option<Array2<f32>>,
}

impl Space {
    pub fn new(corpus: &Corpus, job: &Job) -> Result<Self, EngineError> {
        let vectors = match job.options.objective {
            ObjectiveKind::Cohesion => term_vectors(corpus, |term| !term.in_query),
            // A term of one document only lengthens its vector, which misleads k-means.
            _ => term_vectors(corpus, |term| !term.in_query && term.document_count > 1),
        };
        let embeddings = (job.representation() == Representation::Semantic)
            .then(|| {
                let given = job.embeddings.filter(|given| given.nrows() == corpus.len());
                let positions: Vec<_> = corpus.passages().iter().map(|p| p.position).collect();
                Ok(given.ok_or(EngineError::MissingEmbeddings)?.select(Axis(0), &positions))
            })
            .transpose()
            .map_err(|error: EngineError| error)?;
        Ok(Self { vectors, embeddings })
    }

    /// The given documents, in that order.
    pub fn select(&self, documents: &[usize]) -> Self {
        Self {
            vectors: self.vectors.select(documents),
            embeddings: self.embeddings.as_ref().map(|all| all.select(Axis(0), documents)),
        }
    }
}
