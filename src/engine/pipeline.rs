//! The steps from documents to folders.

use std::time::{Duration, Instant};

use super::cluster::cohesion::{Cohesion, gains};
use super::cluster::search;
use super::label::Namer;
use super::represent::Space;
use super::text::Corpus;
use super::{Clustering, EngineError, Folder, Job, Options};

/// Sorts the job's documents into labelled folders.
pub fn cluster(job: &Job) -> Result<Clustering, EngineError> {
    let deadline = job.options.max_time_ms.map(|ms| Instant::now() + Duration::from_millis(ms));
    EngineError::check_size("cohesion", 3000, job.documents.len())?;
    let corpus = Corpus::new(job)?;
    let options = Options {
        representation: job.representation(),
        language: corpus.language().code().to_owned(),
        memory_size: job.options.memory_size.or(Some(4)),
        improvisations: job.options.improvisations.or(Some(12)),
        ..job.options.clone()
    };
    let space = Space::new(&corpus, job)?;
    let outcome = search::run(&Cohesion::new(gains(&space)), &options, deadline, &job.cancel)?;
    let mut groups = vec![Vec::new(); outcome.best.centroids.len()];
    for (document, home) in outcome.best.assignment.iter().enumerate() {
        if let Some(home) = home {
            groups[*home as usize].push(document);
        }
    }
    groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group.first().copied()));
    let names =
        Namer::new(&corpus, job).name(&groups.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let position = |document: usize| corpus.passages()[document].position;
    let folders = groups.into_iter().zip(names).filter_map(|(group, name)| {
        let name = name?;
        let documents = group.into_iter().map(position).collect();
        Some(Folder { label: name.label, terms: name.terms, documents, ..Folder::default() })
    });
    let trace = options.trace.then_some(outcome.trace);
    let mut clustering = Clustering::new(folders.collect(), corpus.len(), options);
    clustering.truncated =
        corpus.passages().iter().filter(|passage| passage.is_cut).map(|p| p.position).collect();
    Ok(Clustering { trace, ..clustering })
}
