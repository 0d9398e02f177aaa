//! The paper's two tabu searches (section 3.3). Each returns the best solution it met.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::BundleError;
use super::layout::Layout;
use super::problem::{Pack, Problem, best_by};

/// The paper gives no number, only that a ban lasts this long divided by the number of bundles.
const ITERATIONS: usize = 500;

/// What may not be used again yet, and until which iteration.
struct Tabu<T>(FxHashMap<T, usize>);

impl<T: Eq + Hash> Tabu<T> {
    fn new() -> Self {
        Self(FxHashMap::default())
    }

    fn forbid(&mut self, what: T, until: usize) {
        self.0.insert(what, until);
    }

    fn forbids(&self, what: &T, now: usize) -> bool {
        self.0.get(what).is_some_and(|&until| now <= until)
    }
}

/// Inter-bundle search: swaps the bundle nearest the others for a candidate that was not chosen.
pub(super) fn between_bundles(
    problem: &Problem,
    candidates: &[Pack],
    mut chosen: Vec<usize>,
) -> Result<Vec<Pack>, BundleError> {
    let mut layout =
        Layout::new(problem, chosen.iter().map(|&at| candidates[at].clone()).collect());
    let mut best = layout.clone();
    let mut tabu = Tabu::new();
    for now in 0..ITERATIONS {
        problem.check_cancel()?;
        let Some(leaving) = most_crowded(&layout, None) else { break };
        let Some(rival) = most_crowded(&layout, Some(leaving)) else { break };
        // The paper's δ: a newcomer must be no nearer to the rival than the bundle it replaces.
        let least_apart = problem.apart(&layout.packs[leaving], &layout.packs[rival]);
        let (forbidden, allowed): (Vec<_>, Vec<_>) = (0..candidates.len())
            .filter(|at| !chosen.contains(at))
            .filter(|&at| problem.apart(&layout.packs[rival], &candidates[at]) >= least_apart)
            .partition(|at| tabu.forbids(at, now));
        let value = |at: usize| value_with(problem, &layout, leaving, &candidates[at]);
        let farthest = best_by(allowed, |&at| {
            let staying = layout.packs.iter().enumerate().filter(|pack| pack.0 != leaving);
            staying.map(|pack| problem.apart(pack.1, &candidates[at])).sum()
        });
        let to_beat = farthest.map_or(best.value, |at| value(at).max(best.value));
        let aspiring = best_by(forbidden, |&at| value(at)).filter(|&at| value(at) > to_beat);
        let Some(entering) = aspiring.or(farthest) else { continue };
        tabu.forbid(
            std::mem::replace(&mut chosen[leaving], entering),
            now + ITERATIONS / problem.k,
        );
        layout.exchange(problem, leaving, &mut candidates[entering].clone());
        if layout.value > best.value {
            best = layout.clone();
        }
    }
    Ok(best.packs)
}

/// Eq. 3.4: the bundle with the least inter value to the others, leaving one out.
fn most_crowded(layout: &Layout, left_out: Option<usize>) -> Option<usize> {
    let slots = (0..layout.packs.len()).filter(|&slot| Some(slot) != left_out);
    best_by(slots.clone(), |&slot| {
        slots.clone().map(|other| f64::from(layout.closest(slot)[other])).sum()
    })
}

fn value_with(problem: &Problem, layout: &Layout, slot: usize, pack: &Pack) -> f64 {
    layout.value + layout.gain(problem, slot, pack, f64::NEG_INFINITY).unwrap_or_default()
}

/// A neighbour in the intra-bundle search: a bundle after losing an item, gaining one, or both.
struct Step {
    pack: Pack,
    lost: Option<usize>,
    gained: Option<usize>,
}

/// Intra-bundle search: reworks the least cohesive bundle with items that no bundle holds.
pub(super) fn within_bundles(
    problem: &Problem,
    packs: Vec<Pack>,
) -> Result<Vec<Pack>, BundleError> {
    let mut layout = Layout::new(problem, packs);
    let mut best = layout.clone();
    let (mut items, mut swaps, mut slots) = (Tabu::new(), Tabu::new(), Tabu::new());
    let tenure = ITERATIONS / problem.k;
    for now in 0..ITERATIONS {
        problem.check_cancel()?;
        let open = (0..problem.k).filter(|slot| !slots.forbids(slot, now));
        let Some(slot) = best_by(open, |&slot| -layout.packs[slot].intra) else { continue };
        let pack = &layout.packs[slot];
        let Some((centre, farthest)) = centre_and_farthest(problem, pack) else { continue };
        let mut trimmed = pack.clone();
        let lost = Some(trimmed.take(problem, farthest));

        let with_nearest = |pack: &Pack, lost: Option<usize>, heed_tabu: bool| {
            let free = problem.usable.iter().copied().filter(|&item| {
                layout.home(item).is_none()
                    && problem.admits(&pack.items, item)
                    && !(heed_tabu && items.forbids(&item, now))
                    && !swaps.forbids(&(lost, Some(item)), now)
            });
            let item = best_by(free, |&item| problem.similarities.row(centre)[item].into())?;
            let mut pack = pack.clone();
            pack.add(problem, item);
            Some(Step { pack, lost, gained: Some(item) })
        };
        let value = |step: &Step| value_with(problem, &layout, slot, &step.pack);
        let steps = [
            with_nearest(pack, None, true),
            with_nearest(&trimmed, lost, true),
            with_nearest(&trimmed, lost, false).filter(|step| value(step) > best.value),
            (pack.items.len() > 1).then(|| Step { pack: trimmed.clone(), lost, gained: None }),
        ];

        let before = layout.value;
        if let Some(mut step) = best_by(steps.into_iter().flatten(), value) {
            if let Some(lost) = step.lost {
                items.forbid(lost, now + tenure);
                swaps.forbid((step.lost, step.gained), now + tenure);
                swaps.forbid((step.gained, step.lost), now + tenure);
            }
            layout.exchange(problem, slot, &mut step.pack);
        }
        if layout.value > best.value {
            best = layout.clone();
        } else if layout.value <= before {
            slots.forbid(slot, now + problem.k - 1);
        }
    }
    Ok(best.packs)
}

/// The item most like the others, and the position of the item least like it.
fn centre_and_farthest(problem: &Problem, pack: &Pack) -> Option<(usize, usize)> {
    let similarities = problem.similarities;
    let centre = *best_by(&pack.items, |&&item| {
        similarities.pull(item, &pack.items) - similarities.pull(item, &[item])
    })?;
    let others = (0..pack.items.len()).filter(|&at| pack.items[at] != centre);
    let farthest = best_by(others, |&at| (-similarities.row(centre)[pack.items[at]]).into());
    Some((centre, farthest.unwrap_or(0)))
}
