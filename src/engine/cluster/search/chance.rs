//! The ways of drawing lots that the parts of the search share.

use rand::RngExt;
use rand::seq::index;

use crate::engine::random::Random;

/// An index drawn in proportion to its weight. There must be at least one weight.
pub fn roulette(weights: impl Iterator<Item = f64> + Clone, random: &mut Random) -> usize {
    let mut left = random.random::<f64>() * weights.clone().sum::<f64>();
    let mut drawn = 0;
    for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
        drawn = index;
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    drawn
}

/// Baker's linear ranking (equation 7): the first of `count` places is seven times as likely as
/// the last.
pub fn rank_weights(count: usize) -> impl Iterator<Item = f64> + Clone {
    let last = count.saturating_sub(1).max(1) as f64;
    (0..count).map(move |place| (1.75 - 1.5 * place as f64 / last) / count as f64)
}

/// A quarter of `count` indices, as the paper's selection and replacement groups are, but at least
/// two so that a small memory still offers a choice.
pub fn group(count: usize, random: &mut Random) -> Vec<usize> {
    index::sample(random, count, count.div_ceil(4).max(2).min(count)).into_vec()
}

/// Each index below `count` with probability `rate`. Drawing the gaps between them costs one
/// number for each hit rather than one for each index.
pub fn scatter(count: usize, rate: f64, random: &mut Random) -> Vec<usize> {
    let mut hits = Vec::new();
    if rate <= 0.0 {
        return hits;
    }
    let log_miss = (-rate).ln_1p();
    let mut next = 0_usize;
    loop {
        let gap = (-random.random::<f64>()).ln_1p() / log_miss;
        next = next.saturating_add(gap as usize);
        if next >= count {
            return hits;
        }
        hits.push(next);
        next += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{assert_share, random};
    use super::*;

    #[test]
    fn rank_weights_fall_evenly_and_sum_to_one() {
        assert!(rank_weights(4).eq([1.75 / 4.0, 1.25 / 4.0, 0.75 / 4.0, 0.25 / 4.0]));
    }

    #[test]
    fn scattered_hits_have_the_given_rate() {
        for rate in [0.0, 1e-300, 0.2, 1.0] {
            let mut is_hit = [false; 2000];
            scatter(is_hit.len(), rate, &mut random()).into_iter().for_each(|at| is_hit[at] = true);
            assert_share(&is_hit, rate, |&is_hit| is_hit);
        }
    }
}
