//! ED: differential evolution (section 3.4.6).

use rand::seq::index;

use super::{Improviser, most_random_groups};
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
        // Unbounded, the number would ratchet up under a criterion that rewards groups of one.
        let most = most_random_groups(self.objective).max(base.centroids.len());
        let count = (differ(counts).round() as usize).clamp(1, most);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cluster::search::testing::*;

    #[test]
    fn half_the_difference_of_two_parents_is_added_to_a_third() {
        // One solution stands apart. It is the base (8), either end of the difference (2 ± 3, the
        // negative folded back), or the fourth, which leaves the others at 2.
        let memory = memory(&[&[&[8.0]], &[&[2.0]], &[&[2.0]], &[&[2.0]]]);
        let values = coordinates(improvise(&memory, &remembering(), 0.0, |it| it.differential()));
        assert_eq!(thousandths(&values), [1000, 2000, 5000, 8000].into());
        assert_share(&values, 0.8 / 4.0, |&value| value == 5.0);
    }

    #[test]
    fn the_number_of_centroids_follows_the_same_formula() {
        let (two, four): (&[&[f32]], &[&[f32]]) = (&[&[0.0][..]; 2], &[&[0.0][..]; 4]);
        let counts = improvise(&memory(&[four, two, two]), &remembering(), 0.0, |it| {
            it.differential().len() as f32
        });
        assert_eq!(thousandths(&counts), [1000, 3000, 4000].into());
    }

    #[test]
    fn a_space_with_negative_values_keeps_its_signs() {
        assert_eq!(differ([-1.0, 0.0, 2.0]), -2.0);
    }
}
