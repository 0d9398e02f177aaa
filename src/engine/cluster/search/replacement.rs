//! Which solution in the memory gives way to a new one (section 3.5 of the paper).

use rand::RngExt;

use super::chance;
use super::memory::Memory;
use super::similarity::most_similar;
use crate::engine::cluster::Solution;
use crate::engine::random::Random;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Replacement {
    /// Challenges a member drawn by rank, the worst most often.
    Rank,
    /// Challenges the worst member.
    Worst,
    /// Challenges the most similar of a few members, so that distinct niches survive.
    Restricted,
    /// Takes the best member's place if better. Otherwise it may take the worst's whatever its
    /// cost, with a chance that fades as the search goes on.
    Stochastic,
}

impl Replacement {
    pub(super) const ALL: [Self; 4] = [Self::Rank, Self::Worst, Self::Restricted, Self::Stochastic];

    pub(super) fn code(self) -> &'static str {
        match self {
            Self::Rank => "RR",
            Self::Worst => "WR",
            Self::Restricted => "RC",
            Self::Stochastic => "SR",
        }
    }

    /// The place that the newcomer takes, if any. `progress` runs from 0 to 1 over the search.
    pub(super) fn place(
        self,
        memory: &Memory,
        newcomer: &Solution,
        progress: f64,
        random: &mut Random,
    ) -> Option<usize> {
        let last = memory.size() - 1;
        let rival = match self {
            Self::Rank => last - chance::roulette(chance::rank_weights(memory.size()), random),
            Self::Worst => last,
            Self::Restricted => {
                most_similar(memory.solutions(), &chance::group(memory.size(), random), newcomer)
            }
            Self::Stochastic if newcomer.cost < memory.best().cost => 0,
            Self::Stochastic => {
                return (last > 0 && random.random_bool((-10.0 * progress).exp())).then_some(last);
            }
        };
        challenge(memory, rival, newcomer)
    }
}

/// The rival's place, if the newcomer is better.
pub fn challenge(memory: &Memory, rival: usize, newcomer: &Solution) -> Option<usize> {
    (newcomer.cost < memory.solutions()[rival].cost).then_some(rival)
}

#[cfg(test)]
mod tests {
    use super::super::testing::{DRAWS, assert_share, memory, random, solution};
    use super::*;

    /// Where a newcomer that resembles the best of three members, costing 1, 2 and 3, ends up.
    fn places(rule: Replacement, cost: f64, progress: f64) -> Vec<Option<usize>> {
        let memory = memory(&[&[&[1.0, 0.0]], &[&[1.0, 1.0]], &[&[0.0, 1.0]]]);
        let (newcomer, random) = (solution(cost, &[&[1.0, 0.1]]), &mut random());
        (0..DRAWS).map(|_| rule.place(&memory, &newcomer, progress, random)).collect()
    }

    #[test]
    fn rank_challenges_the_worst_seven_times_as_often_as_the_best() {
        let places = places(Replacement::Rank, 1.5, 0.0);
        assert_share(&places, 7.0 / 12.0, |&place| place == Some(2));
        assert_share(&places, 4.0 / 12.0, |&place| place == Some(1));
        assert_share(&places, 1.0 / 12.0, Option::is_none);
    }

    #[test]
    fn worst_displaces_only_the_worst_and_only_when_better() {
        assert_share(&places(Replacement::Worst, 0.5, 0.0), 1.0, |&place| place == Some(2));
        assert_share(&places(Replacement::Worst, 3.5, 0.0), 1.0, Option::is_none);
    }

    #[test]
    fn restricted_competition_spares_the_least_similar_though_it_is_the_worst() {
        // Two of the three possible groups hold the best member, against which the newcomer loses.
        let places = places(Replacement::Restricted, 1.5, 0.0);
        assert_share(&places, 2.0 / 3.0, Option::is_none);
        assert_share(&places, 1.0 / 3.0, |&place| place == Some(1));
        assert_share(&places, 0.0, |&place| place == Some(2));
    }

    #[test]
    fn stochastic_displaces_the_best_or_admits_a_loser_less_and_less() {
        assert_share(&places(Replacement::Stochastic, 0.5, 0.5), 1.0, |&place| place == Some(0));
        for (progress, share) in [(0.0, 1.0), (0.1, (-1.0_f64).exp()), (1.0, 0.0001)] {
            let places = places(Replacement::Stochastic, 9.0, progress);
            assert_share(&places, share, |&place| place == Some(2));
        }
    }
}
