//! The record of a search, for those who study or plot it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How a search went, summed over its islands.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Trace {
    /// Every heuristic that the search could pick.
    pub heuristics: Vec<Tally>,
    /// Each step at which the best fitness improved, starting with the first.
    pub best: Vec<Improvement>,
    /// Solutions made on the busiest island, those that filled its memory included.
    pub steps: usize,
    /// Whether the time limit ended the search.
    pub timed_out: bool,
}

/// How one heuristic fared.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Tally {
    /// Such as `BH-RR`.
    pub code: String,
    pub tries: usize,
    /// How often its solution displaced a worse one.
    pub wins: usize,
}

impl Tally {
    /// Counts in another record of the same heuristic.
    pub fn add(&mut self, other: &Self) {
        self.tries += other.tries;
        self.wins += other.wins;
    }
}

/// A new best solution.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Improvement {
    /// Counts an island's solutions from 1.
    pub step: usize,
    /// The objective's value. Lower is better, and it may be negative.
    pub fitness: f64,
    /// Milliseconds since the search began. Given only under a time limit, since other replies
    /// do not depend on the clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<f64>,
}

impl Trace {
    /// The trace of two islands that ran side by side.
    pub(super) fn merge(mut self, other: Self) -> Self {
        self.heuristics
            .iter_mut()
            .zip(&other.heuristics)
            .for_each(|(tally, other)| tally.add(other));
        self.best.extend(other.best);
        self.best.sort_by(|a, b| a.step.cmp(&b.step).then(a.fitness.total_cmp(&b.fitness)));
        self.best.dedup_by(|later, kept| later.fitness >= kept.fitness);
        self.steps = self.steps.max(other.steps);
        self.timed_out |= other.timed_out;
        self
    }
}
