//! An island's solutions: the harmony memory, population, swarm or hive, as the heuristic has it.

use crate::engine::cluster::Solution;

/// Costs closer than this, relative to their size, differ only by rounding.
const SAME_COST: f64 = 1e-7;

/// At least one solution, best first.
#[derive(Debug, Clone)]
pub struct Memory(Vec<Solution>);

impl Memory {
    pub fn new(first: Solution) -> Self {
        Self(vec![first])
    }

    pub fn solutions(&self) -> &[Solution] {
        &self.0
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn best(&self) -> &Solution {
        &self.0[0]
    }

    pub fn worst(&self) -> &Solution {
        &self.0[self.size() - 1]
    }

    pub fn into_best(mut self) -> Solution {
        self.0.swap_remove(0)
    }

    pub fn insert(&mut self, solution: Solution) {
        let place = self.0.partition_point(|member| member.cost <= solution.cost);
        self.0.insert(place, solution);
    }

    pub fn replace(&mut self, place: usize, solution: Solution) {
        self.0.remove(place);
        self.insert(solution);
    }

    /// Whether the solution is here already. Equal costs all but always mean equal groups, and
    /// are far cheaper to compare.
    pub fn holds(&self, solution: &Solution) -> bool {
        let tolerance = SAME_COST * solution.cost.abs();
        self.0.iter().any(|member| (member.cost - solution.cost).abs() <= tolerance)
    }

    /// Roulette weights that grow with fitness. Costs may be negative, so they are measured from
    /// the worst, which keeps a small chance.
    pub fn fitness_weights(&self) -> impl Iterator<Item = f64> + Clone {
        let worst = self.worst().cost;
        let spread = worst - self.best().cost;
        let least = if spread > 0.0 { spread / self.size() as f64 } else { 1.0 };
        self.0.iter().map(move |member| worst - member.cost + least)
    }
}
