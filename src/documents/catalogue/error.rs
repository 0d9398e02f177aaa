//! Why a table is not a catalogue. Each message names the line and the value.

use crate::documents::ReadError;
use crate::engine::bundles::BundleError;

#[derive(Debug, thiserror::Error)]
pub enum CatalogueError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Bundle(#[from] BundleError),
    #[error("line {line}, column {column}: expected {expected}, but got {cell:?}")]
    Cell { line: usize, column: String, expected: &'static str, cell: String },
    #[error(
        "column {column}: the mark in {cell:?} could be for thousands or decimals; say which mark \
         is for decimals (--decimal-mark point or comma)"
    )]
    AmbiguousNumber { column: String, cell: String },
    #[error("similarity from {basis} needs {needs}")]
    Missing { basis: &'static str, needs: &'static str },
    #[error("in the file of pairs, {0}")]
    InPairs(Box<CatalogueError>),
}
