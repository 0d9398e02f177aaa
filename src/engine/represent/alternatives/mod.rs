//! The paper's other matrices: frequent terms, concepts, frequent concepts and latent concepts.
