//! PS: particle swarm optimisation (figure 8).

use rand::RngExt;

use super::Improviser;
use crate::engine::cluster::Centroid;

/// The pull towards the best solution, the paper's C2.
const SOCIAL_WEIGHT: f32 = 1.49445;
/// The paper names these bounds without values; they are the customary ones.
const FIRST_INERTIA: f64 = 0.9;
const LAST_INERTIA: f64 = 0.4;

impl Improviser<'_> {
    /// Flies each centroid of a random solution towards one of the best solution. The particle has
    /// one velocity, which starts at rest and carries over from each centroid to the next.
    pub(super) fn swarm(&mut self) -> Vec<Centroid> {
        let inertia = self.scheduled(FIRST_INERTIA, LAST_INERTIA) as f32;
        let particle = &self.any_solution().centroids;
        let mut velocity = vec![0.0; particle.first().map_or(0, |centroid| centroid.len())];
        particle
            .iter()
            .map(|centroid| {
                let leader = self.any_centroid(self.memory.best());
                (centroid.iter().zip(leader.iter()).zip(&mut velocity))
                    .map(|((position, goal), speed)| {
                        let pull = SOCIAL_WEIGHT * self.random.random::<f32>() * (goal - position);
                        *speed = inertia * *speed + pull;
                        position + *speed
                    })
                    .collect()
            })
            .collect()
    }
}
