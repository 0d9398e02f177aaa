//! What each pair of documents gains by sharing a folder.
//!
//! The gain is the pair's excess similarity less a threshold, and the threshold sets how fine the
//! folders are. No single value suits every list, so a first rough clustering measures the list:
//! how alike its groups are inside, and how alike each document is to those outside its group.

use ndarray::{Array1, Array2};

use super::Cohesion;
use super::similarity::{Excess, excess, subtract_halves};
use crate::engine::cluster::{Objective, Solution};
use crate::engine::random::seeded;
use crate::engine::represent::Space;

/// Pretended pairs of average similarity, which steady a mean over few real ones.
const PRIOR_PAIRS: f32 = 3.0;
const BISECTIONS: usize = 10;
/// Beyond this, tighter groups are copies and say nothing more about the list.
const MOST_TIGHT: f32 = 2.0;
/// The deviation of the embeddings' cosines in a typical list.
const USUAL_SPREAD: f32 = 0.11;
const USUAL_LENGTH: f32 = 150.0;
/// The threshold lies at least this share of the way from pairs between groups to pairs inside.
const LEAST_MARGIN: f32 = 0.1;

/// How the threshold is set, in standard deviations of similarity. `docs/quality.md` tells how
/// the numbers were fitted.
struct Rule {
    /// The threshold of the rough clustering.
    first: f32,
    /// The final threshold, when pairs inside the rough groups are one deviation above chance.
    base: f32,
    /// How far it follows them when they are not: tight groups can afford to be choosy.
    tightness: f32,
    /// How much of a document's likeness to other groups is discounted from all its pairs. This
    /// cancels wording common to the whole list, yet leaves one dominant topic in one piece.
    background: f32,
}

impl Rule {
    fn new(excess: &Excess) -> Self {
        let mut rule = match excess.spread_of_meaning {
            None => Self { first: -0.07, base: -0.01, tightness: 0.5, background: 1.0 },
            // Meanings that lie far apart are distinct topics; a narrow spread is one broad field.
            Some(spread) => {
                let first = 0.2 + 0.5 * (spread / USUAL_SPREAD).ln().clamp(-0.5, 0.3);
                Self { first, base: 0.175, tightness: 0.65, background: 0.65 }
            }
        };
        // Were the average pair to gain, everything would fall into one group.
        rule.first = rule.first.max(excess.pairs.mean().unwrap_or_default() + 0.04);
        // In a long list, the noise of very many pairs can add up to join unrelated topics.
        let length = (excess.pairs.nrows() as f32 / USUAL_LENGTH).ln().max(0.0);
        Self { first: rule.first + 0.12 * length, base: rule.base + 0.04 * length, ..rule }
    }
}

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
        let rule = Rule::new(&excess);
        let rough = Self::new(excess.pairs).raised_by(rule.first);
        let halves = rough.threshold_halves(&rough.one_climb(), &rule);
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
        self.improve(&[], &mut seeded(0))
    }

    /// The same objective with finer folders.
    pub fn raised_by(self, threshold: f32) -> Self {
        let halves = Array1::from_elem(self.document_count(), threshold / 2.0);
        self.less(&halves)
    }

    fn less(mut self, halves: &Array1<f32>) -> Self {
        subtract_halves(&mut self.gains, halves, 1.0);
        for (document, partners) in self.partners.iter_mut().enumerate() {
            *partners = partners.map(|(partner, _)| (partner, self.gains[[document, partner]]));
        }
        self
    }

    /// Each document's half of the change in threshold that a rough solution calls for.
    fn threshold_halves(&self, rough: &Solution, rule: &Rule) -> Array1<f32> {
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
        let (inside, outside) = (inside.value() + rule.first, outside.value());
        let wanted = rule.base + rule.tightness * (inside.min(MOST_TIGHT) - 1.0) - rule.first;
        let change = wanted.max(outside + LEAST_MARGIN * (inside - rule.first - outside));
        let half = |own: &Mean| {
            let background = (own.sum + PRIOR_PAIRS * outside) / (own.count + PRIOR_PAIRS);
            change / 2.0 + rule.background * (background - outside)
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
