//! Which solution in the memory gives way to a new one (section 3.5 of the paper).

use rand::RngExt;

use super::chance;
use super::memory::Memory;
use super::similarity::most_similar;
use crate::engine::cluster::{Random, Solution};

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
