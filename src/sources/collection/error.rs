//! Why a collection could not be built, found or read.

use std::path::{Path, PathBuf};

use crate::documents::ReadError;

#[derive(Debug, thiserror::Error)]
pub enum CollectionError {
    #[error(
        "name: expected up to 64 letters, digits, hyphens, underscores or dots, starting with a \
         letter or digit, but got {0:?}"
    )]
    BadName(String),
    #[error("name: {0:?} already names a source or a tab; choose another")]
    NameTaken(String),
    #[error("there is no collection {name:?} (there are: {})", if known.is_empty() { "none".to_owned() } else { known.join(", ") })]
    Unknown { name: String, known: Vec<String> },
    #[error("another command is changing the collection {0:?}; try again when it has finished")]
    Busy(String),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("no row of {} has any text", .0.display())]
    NoText(PathBuf),
    #[error("cannot write to {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: Box<dyn std::error::Error + Send + Sync> },
    /// `cause` may hold a path, so it is for the operator alone.
    #[error("its manifest is damaged or from another version; run `minerva collection add` again")]
    BadManifest { cause: String },
    #[error("its index is damaged or unreadable; run `minerva collection refresh` to rebuild it")]
    BadIndex { cause: String },
}

impl CollectionError {
    /// For `map_err` on a write in or to `path`.
    pub(super) fn at<E>(path: &Path) -> impl Fn(E) -> Self
    where
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        move |cause| Self::Unwritable { path: path.to_owned(), cause: cause.into() }
    }

    pub(super) fn bad_index(cause: impl ToString) -> Self {
        Self::BadIndex { cause: cause.to_string() }
    }
}
