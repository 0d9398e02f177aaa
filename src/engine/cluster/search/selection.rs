//! The high-level heuristics, which pick the next low-level one (section 3.3 of the paper).

use std::cmp::Reverse;
use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::chance;
use crate::engine::cluster::Random;
use crate::engine::options::Selection;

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
