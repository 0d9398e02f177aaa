//! The measures that compare groups with subtopics as sets.

use std::collections::HashMap;
use std::hash::Hash;

use super::assignment::best_assignment;
use crate::engine::Folder;
use crate::lab::Topic;

/// How a group fits a subtopic. The fields are in the order that ranks two fits.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Fit {
    pub f: f64,
    pub precision: f64,
    pub recall: f64,
    /// The share of the results outside the subtopic that the group holds.
    pub fall_out: f64,
    /// The share of all results that the group is right to hold or to leave out.
    pub accuracy: f64,
}

/// The groups of a clustering, set against a topic's subtopics.
pub struct Overlaps<'a> {
    topic: &'a Topic,
    /// The first group that holds each result.
    group_of: Vec<usize>,
    loose: usize,
    /// For each subtopic, its fit with each group.
    fits: Vec<Vec<Fit>>,
}

impl<'a> Overlaps<'a> {
    pub fn new(topic: &'a Topic, folders: &[Folder]) -> Self {
        let total = topic.documents.len();
        let mut groups_of = vec![Vec::new(); total];
        let mut sizes = Vec::new();
        for folder in folders.iter().filter(|folder| !folder.documents.is_empty()) {
            folder.documents.iter().for_each(|&document| groups_of[document].push(sizes.len()));
            sizes.push(folder.documents.len());
        }
        let filled = sizes.len();
        for groups in groups_of.iter_mut().filter(|groups| groups.is_empty()) {
            groups.push(sizes.len());
            sizes.push(1);
        }
        let fits = topic.subtopics.iter().map(|subtopic| {
            let mut common = vec![0; sizes.len()];
            let groups = subtopic.members.iter().flat_map(|&member| &groups_of[member]);
            groups.for_each(|&group| common[group] += 1);
            let fit = |(&common, &size)| Fit::new(common, size, subtopic.members.len(), total);
            common.iter().zip(&sizes).map(fit).collect()
        });
        let group_of = groups_of.iter().map(|groups| groups[0]).collect();
        Self { topic, fits: fits.collect(), group_of, loose: sizes.len() - filled }
    }

    pub fn loose_share(&self) -> f64 {
        self.loose as f64 / self.group_of.len() as f64
    }

    /// Each subtopic takes the group with the best F, even one that another has taken.
    pub fn shared_matching(&self) -> Fit {
        let better = |best: Fit, fit: Fit| if fit > best { fit } else { best };
        self.weighted(self.fits.iter().map(|fits| fits.iter().copied().reduce(better)))
    }

    /// Each subtopic takes a group of its own, or none, so that the weighted F is greatest.
    pub fn one_to_one_matching(&self) -> Fit {
        let gains: Vec<Vec<f64>> = (self.fits.iter().zip(self.sizes()))
            .map(|(fits, size)| fits.iter().map(|fit| size * fit.f).collect())
            .collect();
        let groups = best_assignment(&gains);
        self.weighted(self.fits.iter().zip(groups).map(|(fits, group)| Some(fits[group?])))
    }

    /// Over the judged results, each counted in the first subtopic that holds it.
    pub fn adjusted_rand(&self) -> f64 {
        let mut subtopic_of = HashMap::new();
        for (number, subtopic) in self.topic.subtopics.iter().enumerate().rev() {
            subtopic_of.extend(subtopic.members.iter().map(|&member| (member, number)));
        }
        let labels = || subtopic_of.iter().map(|(&result, &gold)| (gold, self.group_of[result]));
        let in_both = pairs_alike(labels());
        let in_subtopics = pairs_alike(labels().map(|(subtopic, _)| subtopic));
        let in_groups = pairs_alike(labels().map(|(_, group)| group));
        let by_chance = in_subtopics * in_groups / pairs(subtopic_of.len()).max(1.0);
        let most = f64::midpoint(in_subtopics, in_groups);
        if most == by_chance { 1.0 } else { (in_both - by_chance) / (most - by_chance) }
    }

    fn sizes(&self) -> impl Iterator<Item = f64> {
        self.topic.subtopics.iter().map(|subtopic| subtopic.members.len() as f64)
    }

    fn weighted(&self, fits: impl Iterator<Item = Option<Fit>>) -> Fit {
        let total: f64 = self.sizes().sum();
        let mut mean = Fit::default();
        for (fit, size) in fits.zip(self.sizes()) {
            let (fit, weight) = (fit.unwrap_or_default(), size / total);
            mean.f += weight * fit.f;
            mean.precision += weight * fit.precision;
            mean.recall += weight * fit.recall;
            mean.fall_out += weight * fit.fall_out;
            mean.accuracy += weight * fit.accuracy;
        }
        mean
    }
}

impl Fit {
    fn new(common: usize, group: usize, subtopic: usize, total: usize) -> Self {
        let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        Self {
            f: share(2 * common, group + subtopic),
            precision: share(common, group),
            recall: share(common, subtopic),
            fall_out: share(group - common, total - subtopic),
            accuracy: share(total + 2 * common - group - subtopic, total),
        }
    }
}

fn pairs(count: usize) -> f64 {
    (count * count.saturating_sub(1) / 2) as f64
}

fn pairs_alike<Label: Hash + Eq>(labels: impl Iterator<Item = Label>) -> f64 {
    let mut counts = HashMap::new();
    labels.for_each(|label| *counts.entry(label).or_insert(0) += 1);
    counts.into_values().map(pairs).sum()
}
