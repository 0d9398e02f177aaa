//! ED: differential evolution (section 3.4.6).

use rand::seq::index;

use super::Improviser;
use crate::engine::cluster::Centroid;

/// How much of the difference between two parents is added to the third, the paper's F.
const DIFFERENTIAL_WEIGHT: f32 = 0.5;
/// The chance that a centroid is copied from a fourth solution instead, the paper's CR.
const RECOMBINATION_RATE: f64 = 0.2;

impl Improviser<'_> {
    /// Applies equation 15 to three parents: to their numbers of centroids, then to centroids.
    pub(super) fn differential(&mut self) -> Vec<Centroid> {
        let size = self.memory.size();
        let drawn = index::sample(self.random, size, size.min(4));
        // In a memory of fewer than four, some solutions play two parts.
        let [base, plus, minus, bystander] =
            [0, 1, 2, 3].map(|part| &self.memory.solutions()[drawn.index(part % drawn.len())]);
        let counts = [base, plus, minus].map(|parent| parent.centroids.len() as f32);
        let count = (differ(counts).round() as usize).max(1);
        (0..count)
            .map(|_| {
                if self.happens(RECOMBINATION_RATE) {
                    return self.any_centroid(bystander);
                }
                let [base, plus, minus] =
                    [base, plus, minus].map(|parent| self.any_centroid(parent));
                (base.iter().zip(plus.iter()).zip(minus.iter()))
                    .map(|((&base, &plus), &minus)| differ([base, plus, minus]))
                    .collect()
            })
            .collect()
    }
}

fn differ([base, plus, minus]: [f32; 3]) -> f32 {
    let value = base + DIFFERENTIAL_WEIGHT * (plus - minus);
    if base.min(plus).min(minus) < 0.0 { value } else { value.abs() }
}
