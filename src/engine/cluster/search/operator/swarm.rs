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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cluster::search::testing::*;

    #[test]
    fn a_particle_flies_towards_the_leader_and_may_overshoot() {
        let memory = memory(&[&[&[1.0]], &[&[0.0]]]);
        let places = coordinates(improvise(&memory, &remembering(), 0.0, |it| it.swarm()));
        assert_spans(&places, 0.0, SOCIAL_WEIGHT);
        // Half of the time the particle is the leader, which stays.
        assert_share(&places, 0.5, |&place| place == 1.0);
    }

    #[test]
    fn inertia_fades_over_the_search() {
        // The second centroid is at the goal already, so only the first's velocity moves it.
        let memory = memory(&[&[&[1.0]], &[&[0.0], &[1.0]]]);
        for (progress, inertia) in [(0.0, 0.9), (1.0, 0.4)] {
            let flights = improvise(&memory, &remembering(), progress, |it| it.swarm());
            let flight = flights.iter().find(|flight| flight.len() == 2).unwrap();
            assert!((flight[1][0] - 1.0 - inertia * flight[0][0]).abs() < 1e-6);
        }
    }
}
