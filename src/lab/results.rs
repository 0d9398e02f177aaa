//! The runs of a finished experiment, and their means.

use serde::{Deserialize, Serialize};

use super::{Plan, Scores};
use crate::engine::cluster::search::Tally;

/// One configuration on one list with one seed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub seed: i64,
    pub scores: Scores,
    /// Those that were tried.
    pub heuristics: Vec<Tally>,
}

/// Configurations, data sets and lists are named by their place in the plan.
#[derive(Debug, Clone)]
pub struct Results<'a> {
    pub plan: &'a Plan,
    /// By list, then configuration, then seed.
    runs: Vec<Run>,
}

impl<'a> Results<'a> {
    pub(super) fn new(plan: &'a Plan, runs: Vec<Run>) -> Self {
        assert_eq!(runs.len(), plan.run_count());
        Self { plan, runs }
    }

    /// For each list, a configuration's runs on it.
    pub fn runs(&self, configuration: usize) -> impl Iterator<Item = &[Run]> {
        let by_configuration = self.runs.chunks(self.plan.seeds());
        by_configuration.skip(configuration).step_by(self.plan.configurations().len())
    }

    /// For each list, the means over seeds.
    pub fn by_list(&self, configuration: usize) -> Vec<Scores> {
        self.runs(configuration).map(mean_of).collect()
    }

    pub fn by_dataset(&self, configuration: usize) -> Vec<Scores> {
        let mut lists = self.runs(configuration);
        let datasets = self.plan.datasets().iter();
        datasets.map(|set| mean_of(lists.by_ref().take(set.topics.len()).flatten())).collect()
    }

    pub fn overall(&self, configuration: usize) -> Scores {
        Scores::mean_of_sets(&self.by_dataset(configuration))
    }

    /// How each heuristic fared over all of a configuration's runs, most wins first.
    pub fn tallies(&self, configuration: usize) -> Vec<Tally> {
        let mut totals: Vec<Tally> = Vec::new();
        for tally in self.runs(configuration).flatten().flat_map(|run| &run.heuristics) {
            match totals.iter_mut().find(|total| total.code == tally.code) {
                Some(total) => total.add(tally),
                None => totals.push(tally.clone()),
            }
        }
        totals.sort_by_key(|total| std::cmp::Reverse(total.wins));
        totals
    }
}

fn mean_of<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Scores {
    Scores::mean_of_runs(runs.into_iter().map(|run| &run.scores))
}
