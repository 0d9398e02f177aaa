//! CA: the artificial bee colony (section 3.4.7).

use rand::RngExt;
use rand::seq::IndexedMutRandom;

use super::{Improviser, forgy};
use crate::engine::cluster::Centroid;
use crate::engine::cluster::search::chance;

/// A draw below this finds a wholly new source, the paper's PEB.
const NEW_SOURCE: f64 = 0.1;
/// A draw below this visits any known source, the paper's EPR. The rest favour the best.
const ANY_SOURCE: f64 = 0.4;

impl Improviser<'_> {
    /// One bee's centroids, and the place of the solution that they must beat.
    pub fn forage(&mut self) -> (Vec<Centroid>, usize) {
        let task: f64 = self.random.random();
        if task < NEW_SOURCE {
            return (forgy(self.objective, self.options, self.random), self.memory.size() - 1);
        }
        let source = if task < ANY_SOURCE {
            self.random.random_range(0..self.memory.size())
        } else {
            chance::roulette(self.memory.fitness_weights(), self.random)
        };
        let mut centroids = self.memory.solutions()[source].centroids.clone();
        let document = self.any_document();
        match centroids.choose_mut(self.random) {
            Some(disturbed) => *disturbed = document,
            None => centroids.push(document),
        }
        (centroids, source)
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::cluster::search::testing::*;

    #[test]
    fn bees_found_a_source_or_disturb_one_and_favour_the_best() {
        let memory = memory(&[&[&[0.0], &[0.0]], &[&[1.0], &[1.0]]]);
        let flights = improvise(&memory, &remembering(), 0.0, |it| {
            let (centroids, rival) = it.forage();
            let mut kept = coordinates(vec![centroids]);
            kept.retain(|&value| value != DOCUMENT);
            (kept, rival)
        });
        // A new source challenges the worst, and a disturbed one its own original. The roulette's
        // weights are 1.5 and 0.5.
        assert_share(&flights, 0.1, |flight| *flight == (vec![], 1));
        assert_share(&flights, 0.3 / 2.0 + 0.6 * 0.75, |flight| *flight == (vec![0.0], 0));
        assert_share(&flights, 0.3 / 2.0 + 0.6 * 0.25, |flight| *flight == (vec![1.0], 1));
    }
}
