//! What each pair of documents gains by sharing a folder.
//!
//! The gain is the pair's excess similarity less a threshold, and the threshold sets how fine the
//! folders are. No single value suits every list, so a first rough clustering measures the list:
//! how alike its groups are inside, and how alike each document is to those outside its group.

use ndarray::{Array1, Array2};
use rand::SeedableRng;

use super::Cohesion;
use super::similarity::{excess, subtract_halves};
use crate::engine::cluster::{Objective, Random, Solution};
use crate::engine::knob;
use crate::engine::represent::Space;

/// Pretended pairs of average similarity, which steady a mean over few real ones.
const PRIOR_PAIRS: f32 = 3.0;
const BISECTIONS: usize = 10;

impl Cohesion {
    /// The objective for these documents, as fine or coarse as they call for.
    pub fn of(space: &Space) -> Self {
        let count = space.vectors.len();
        let Some(excess) = excess(space) else {
            // All pairs are equally alike: either they share nothing, or they are copies.
            let is_shared = count > 2 && space.vectors.cosines()[[0, 1]] > 0.5;
            return Self::new(Array2::from_elem(
                (count, count),
                if is_shared { 1.0 } else { -1.0 },
            ));
        };
        let first = knob("LAM", 0.05);
        let rough = Self::new(excess).raised_by(first);
        if knob("ITER", 1.0) == 0.0 {
            return rough;
        }
        let halves = rough.threshold_halves(&rough.one_climb(), first);
        rough.less(&halves)
    }

    /// The same objective, made coarser or finer until it gives `wanted` groups of `least_size`,
    /// or as near to that as it gets.
    pub fn tuned_for(self, wanted: usize, least_size: usize) -> Self {
        let (mut coarse, mut fine) = (-2.0, 2.0);
        let (mut objective, mut raised, mut best) = (self, 0.0, (usize::MAX, 0.0));
        for _ in 0..BISECTIONS {
            let groups = objective.one_climb().groups();
            let found = groups.iter().filter(|group| group.len() >= least_size).count();
            // Too many are easier to mend than too few.
            let miss = if found < wanted { 4 * (wanted - found) } else { found - wanted };
            best = if miss < best.0 { (miss, raised) } else { best };
            let is_shattered = groups.len() > 2 * found && groups.len() > wanted;
            match found.cmp(&wanted) {
                std::cmp::Ordering::Equal => break,
                std::cmp::Ordering::Less if !is_shattered => coarse = raised,
                _ => fine = raised,
            }
            let next = f32::midpoint(coarse, fine);
            (objective, raised) = (objective.raised_by(next - raised), next);
        }
        objective.raised_by(best.1 - raised)
    }

    /// The seed is fixed, so that the objective is the same whatever seed searches it.
    fn one_climb(&self) -> Solution {
        self.improve(&[], &mut Random::seed_from_u64(0))
    }

    fn raised_by(self, threshold: f32) -> Self {
        let halves = Array1::from_elem(self.document_count(), threshold / 2.0);
        self.less(&halves)
    }

    fn less(mut self, halves: &Array1<f32>) -> Self {
        subtract_halves(&mut self.gains, halves, 1.0);
        self
    }

    /// Each document's half of the change in threshold that a rough solution calls for.
    fn threshold_halves(&self, rough: &Solution, first: f32) -> Array1<f32> {
        let (count, groups) = (self.document_count(), rough.groups());
        let (mut inside, mut outside) = (Mean::default(), Mean::default());
        let outsides: Vec<Mean> = (0..count)
            .map(|document| {
                let own = rough.assignment[document].map_or(Mean::default(), |home| {
                    let size = groups[home as usize].len() as f32;
                    Mean { sum: rough.centroids[home as usize][document] * size, count: size - 1.0 }
                });
                let all = self.gains.row(document).sum();
                let rest = Mean { sum: all - own.sum, count: (count - 1) as f32 - own.count };
                inside.add(own);
                outside.add(rest);
                rest
            })
            .collect();
        let (inside, outside) = (inside.value() + first, outside.value());
        let common = knob("LAM2", 0.05) - first
            + knob("TH", 0.0) * (inside.min(knob("THMAX", 2.0)) - 1.0)
            + knob("OM", 0.0) * (outside + first);
        let share = knob("OB", 0.5);
        let half = |own: &Mean| {
            let background = (own.sum + PRIOR_PAIRS * outside) / (own.count + PRIOR_PAIRS);
            common / 2.0 + share * (background - outside)
        };
        outsides.iter().map(half).collect()
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Mean {
    sum: f32,
    count: f32,
}

impl Mean {
    fn add(&mut self, other: Self) {
        self.sum += other.sum;
        self.count += other.count;
    }

    fn value(self) -> f32 {
        self.sum / self.count.max(1.0)
    }
}
