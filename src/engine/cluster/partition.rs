//! Runs the search with the chosen objective, on a sample when the list is long.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::time::Instant;

use super::Fits;
use super::cohesion::Cohesion;
use super::kmeans::KMeans;
use super::search::{self, Outcome, Trace};
use crate::engine::options::ObjectiveKind;
use crate::engine::random::seeded;
use crate::engine::represent::Space;
use crate::engine::{Cancel, EngineError, Options};

/// A document that the search did not place joins a group it fits this well, relative to the members.
const LEAST_FIT_TO_JOIN: f32 = 0.2;

/// Groups of two or more documents, the largest first.
#[derive(Debug, Clone, Default)]
pub struct Partition {
    pub groups: Vec<Vec<usize>>,
    pub trace: Trace,
}

/// Cohesion keeps a number for every pair, so it searches a sample that grows as the square root
/// of the list. A topic too small to show in the sample would make a folder that nobody reaches.
fn sample_size(documents: usize) -> usize {
    (10 * documents.isqrt()).clamp(400, 2_500)
}

pub fn partition(
    space: &Space,
    options: &Options,
    deadline: Option<Instant>,
    cancel: &Cancel,
) -> Result<Partition, EngineError> {
    // An encoder gives even an empty text a vector, and all empty texts the same one.
    let has_text = |&document: &usize| !space.vectors.row(document).is_empty();
    let mut searched: Vec<usize> = (0..space.vectors.len()).filter(has_text).collect();
    let is_cohesion = options.objective == ObjectiveKind::Cohesion;
    let (usable, limit) = (searched.len(), sample_size(searched.len()));
    if is_cohesion && usable > limit {
        let mut random = seeded(options.seed);
        let drawn = rand::seq::index::sample(&mut random, usable, limit);
        searched = drawn.into_iter().map(|index| searched[index]).collect();
        searched.sort_unstable();
    }
    let is_whole = searched.len() == space.vectors.len();
    let sample = if is_whole { Cow::Borrowed(space) } else { Cow::Owned(space.select(&searched)) };
    let outcome = if is_cohesion {
        search_cohesion(&sample, options, deadline, cancel)?
    } else {
        let objective = KMeans::new(sample.joined(), options.objective, options.folder_count);
        search::run(&objective, options, deadline, cancel)?
    };

    let mut groups = outcome.best.groups();
    groups.iter_mut().flatten().for_each(|member| *member = searched[*member]);
    groups.retain(|group| group.len() > 1);
    let largest_first = |groups: &mut [Vec<usize>]| {
        groups.sort_by_key(|group| (Reverse(group.len()), group.iter().min().copied()));
    };
    largest_first(&mut groups);
    let kept = options.folder_count.unwrap_or(usize::MAX);
    if searched.len() < usable || groups.len() > kept {
        groups.truncate(kept);
        groups = Fits::new(space.joined(), &groups).with_newcomers(LEAST_FIT_TO_JOIN);
        groups.iter_mut().for_each(|group| group.retain(has_text));
        largest_first(&mut groups);
    }
    Ok(Partition { groups, trace: outcome.trace })
}

fn search_cohesion(
    space: &Space,
    options: &Options,
    deadline: Option<Instant>,
    cancel: &Cancel,
) -> Result<Outcome, EngineError> {
    let objective = Cohesion::of(space);
    let Some(wanted) = options.folder_count else {
        return search::run(&objective, options, deadline, cancel);
    };
    let mut objective = objective.tuned_for(wanted, (space.vectors.len() / (5 * wanted)).max(2));
    let mut best = search::run(&objective, options, deadline, cancel)?;
    // Many equal topics have no threshold at which they form just a few groups: they go from many
    // to one or two. Too many is the better miss, since the smallest can be dissolved.
    for step in [0.01, 0.02, 0.04, 0.08, 0.16] {
        if best.best.centroids.len() >= wanted || deadline.is_some_and(|end| Instant::now() >= end)
        {
            break;
        }
        objective = objective.raised_by(step);
        let finer = search::run(&objective, options, deadline, cancel)?;
        if finer.best.centroids.len() > best.best.centroids.len() {
            best = finer;
        }
    }
    Ok(best)
}
