//! The algorithms that the paper compares itself with, each written from its own publication.

mod bisecting;
mod lingo;
mod overlap;
mod phrases;
mod stc;
#[cfg(test)]
mod tests;

use super::options::Algorithm;
use super::text::Corpus;
use super::{EngineError, Folder, Job};

/// How many clusters STC keeps unless `folder_count` says otherwise.
pub const STC_CLUSTERS: usize = 15;

/// The folders of Lingo, STC or, for any other algorithm, bisecting k-means, the largest first.
/// Documents are numbered as in the corpus.
pub(super) fn folders(corpus: &Corpus, job: &Job) -> Result<Vec<Folder>, EngineError> {
    let mut folders = match job.options.algorithm {
        Algorithm::Lingo => overlap::settle_homes(lingo::clusters(corpus, job)?, corpus.len()),
        Algorithm::Stc => overlap::settle_homes(stc::clusters(corpus, job)?, corpus.len()),
        _ => bisecting::folders(corpus, job)?,
    };
    folders.sort_by_key(|folder| std::cmp::Reverse(folder.documents.len()));
    Ok(folders)
}
