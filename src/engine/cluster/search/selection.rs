//! The high-level heuristics, which pick the next low-level one (section 3.3 of the paper).

use std::cmp::Reverse;
use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::chance;
use crate::engine::options::Selection;
use crate::engine::random::Random;

/// The share of the heuristics that can be tabu at once.
const TABU_SHARE: f64 = 0.18;
/// A heuristic picked more often than this becomes tabu. The paper gives no value.
const MAX_VISITS: usize = 2;

/// Picks among heuristics numbered from 0, with whatever its selection has to remember.
#[derive(Debug)]
pub enum Selector {
    Random,
    Roulette,
    Rank { order: Vec<usize> },
    Tabu { visits: Vec<usize>, list: VecDeque<usize> },
}

impl Selector {
    pub fn new(selection: Selection, count: usize, random: &mut Random) -> Self {
        match selection {
            Selection::Random => Self::Random,
            Selection::Roulette => Self::Roulette,
            Selection::Rank => {
                // Until heuristics have won they tie, and the order of the list must not decide.
                let mut order: Vec<usize> = (0..count).collect();
                order.shuffle(random);
                Self::Rank { order }
            }
            Selection::Tabu => Self::Tabu { visits: vec![0; count], list: VecDeque::new() },
        }
    }

    /// The next heuristic, given how often each has won.
    pub fn pick(&mut self, wins: &[usize], random: &mut Random) -> usize {
        let count = wins.len();
        match self {
            _ if count == 1 => 0,
            Self::Random => random.random_range(0..count),
            Self::Roulette => chance::roulette(wins.iter().map(|&won| won as f64 + 1.0), random),
            Self::Rank { order } => {
                order.sort_by_key(|&heuristic| Reverse(wins[heuristic]));
                order[chance::roulette(chance::rank_weights(count), random)]
            }
            Self::Tabu { visits, list } => {
                let mut picked = random.random_range(0..count);
                while list.contains(&picked) {
                    picked = random.random_range(0..count);
                }
                visits[picked] += 1;
                if visits[picked] > MAX_VISITS {
                    visits[picked] = 0;
                    list.push_back(picked);
                    if list.len() > (TABU_SHARE * count as f64).ceil() as usize {
                        list.pop_front();
                    }
                }
                picked
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{DRAWS, assert_share, random};
    use super::*;

    fn picks(selection: Selection, wins: &[usize]) -> Vec<usize> {
        let random = &mut random();
        let mut selector = Selector::new(selection, wins.len(), random);
        (0..DRAWS).map(|_| selector.pick(wins, random)).collect()
    }

    #[track_caller]
    fn assert_shares(picks: &[usize], shares: [f64; 3]) {
        for (heuristic, share) in shares.into_iter().enumerate() {
            assert_share(picks, share, |&picked| picked == heuristic);
        }
    }

    #[test]
    fn random_ignores_wins() {
        assert_shares(&picks(Selection::Random, &[0, 6, 1]), [1.0 / 3.0; 3]);
    }

    #[test]
    fn roulette_follows_laplaces_estimate() {
        assert_shares(&picks(Selection::Roulette, &[0, 6, 1]), [0.1, 0.7, 0.2]);
    }

    #[test]
    fn rank_minds_the_order_of_wins_but_not_their_size() {
        let shares = [1.0 / 12.0, 7.0 / 12.0, 4.0 / 12.0];
        assert_shares(&picks(Selection::Rank, &[0, 2, 1]), shares);
        assert_shares(&picks(Selection::Rank, &[0, 900, 1]), shares);
    }

    #[test]
    fn tabu_rests_a_heuristic_after_three_visits() {
        // The list has room for one of two, so they soon take turns of three.
        let picks = picks(Selection::Tabu, &[0, 50]);
        let turns: Vec<usize> = picks[6..].chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        assert!(turns[1..turns.len() - 1].iter().all(|&length| length == 3));
    }

    #[test]
    fn the_tabu_list_holds_18_of_97() {
        let random = &mut random();
        let mut selector = Selector::new(Selection::Tabu, 97, random);
        let picked: Vec<usize> = (0..DRAWS).map(|_| selector.pick(&[0; 97], random)).collect();
        assert!(matches!(selector, Selector::Tabu { list, .. } if list.len() == 18));
        assert!((0..97).all(|heuristic| picked.contains(&heuristic)));
    }
}
