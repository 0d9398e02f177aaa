//! The second half of produce-and-choose: k of the candidates, named by their positions.

use super::BundleError;
use super::problem::{Pack, Problem, best_by};

/// Simple selection (Algorithm 5): drop the candidate with the lightest edges until k are left.
pub(super) fn simple(problem: &Problem, candidates: &[Pack]) -> Result<Vec<usize>, BundleError> {
    let intra_share = 0.5 / (problem.k - 1).max(1) as f64;
    let edge = |a: usize, b: usize| {
        let (a, b) = (&candidates[a], &candidates[b]);
        problem.objective(intra_share * (a.intra + b.intra), problem.apart(a, b))
    };
    let mut kept: Vec<usize> = (0..candidates.len()).collect();
    let mut degrees = vec![0.0; candidates.len()];
    for a in 0..candidates.len() {
        problem.check_cancel()?;
        for b in 0..a {
            let weight = edge(a, b);
            degrees[a] += weight;
            degrees[b] += weight;
        }
    }
    // Two candidates alone share their one edge, so their own worth breaks the tie.
    let lightness = |degree: f64, pack: &Pack| -degree - 1e-9 * pack.intra;
    while kept.len() > problem.k
        && let Some(position) =
            best_by(0..kept.len(), |&at| lightness(degrees[kept[at]], &candidates[kept[at]]))
    {
        problem.check_cancel()?;
        let dropped = kept.remove(position);
        kept.iter().for_each(|&other| degrees[other] -= edge(dropped, other));
    }
    Ok(kept)
}

/// Proportional selection (Algorithm 6): add the best candidate, with the intra and inter sums so
/// far each scaled up to what they would be for k bundles.
pub(super) fn proportional(problem: &Problem, candidates: &[Pack]) -> Vec<usize> {
    let k = problem.k as f64;
    let mut chosen = Vec::new();
    let mut inter_gains = vec![0.0; candidates.len()];
    for size in (1..=problem.k).map(|size| size as f64) {
        let inter_scale = if size > 1.0 { k * (k - 1.0) / (size * (size - 1.0)) } else { 0.0 };
        let others = (0..candidates.len()).filter(|candidate| !chosen.contains(candidate));
        let best = best_by(others, |&at| {
            problem.objective(k / size * candidates[at].intra, inter_scale * inter_gains[at])
        });
        let Some(best) = best else { break };
        for (gain, candidate) in inter_gains.iter_mut().zip(candidates) {
            *gain += problem.apart(&candidates[best], candidate);
        }
        chosen.push(best);
    }
    chosen
}
