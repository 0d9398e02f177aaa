//! A solution being improved, with what is needed to price a change to one bundle.

use super::problem::{Pack, Problem};

#[derive(Debug, Clone)]
pub(super) struct Layout {
    pub packs: Vec<Pack>,
    /// Eq. 1.1 for these bundles.
    pub value: f64,
    /// For each item, the bundle that holds it.
    homes: Vec<Option<u8>>,
    /// For each two bundles, the similarity of their most alike items; 0 on the diagonal.
    closest: Vec<Vec<f32>>,
}

impl Layout {
    pub fn new(problem: &Problem, packs: Vec<Pack>) -> Self {
        let k = packs.len();
        let mut layout = Self {
            packs: vec![Pack::default(); k],
            value: problem.objective(0.0, (k * (k - 1) / 2) as f64),
            homes: vec![None; problem.item_count()],
            closest: vec![vec![0.0; k]; k],
        };
        for (slot, mut pack) in packs.into_iter().enumerate() {
            layout.exchange(problem, slot, &mut pack);
        }
        layout
    }

    pub fn home(&self, item: usize) -> Option<usize> {
        self.homes[item].map(usize::from)
    }

    pub fn closest(&self, slot: usize) -> &[f32] {
        &self.closest[slot]
    }

    pub fn item_count(&self) -> usize {
        self.packs.iter().map(|pack| pack.items.len()).sum()
    }

    /// What putting `pack` in `slot` would add to the value, unless that is less than `needed`.
    /// Most changes are poor, and are seen to be so before many similarities are read.
    pub fn gain(&self, problem: &Problem, slot: usize, pack: &Pack, needed: f64) -> Option<f64> {
        let freed: f64 = self.closest[slot].iter().copied().map(f64::from).sum();
        let mut gain = problem.objective(pack.intra - self.packs[slot].intra, freed);
        for (other_slot, other) in self.packs.iter().enumerate() {
            if gain < needed {
                break;
            }
            if other_slot != slot {
                let closest = problem.similarities.closest(&other.items, &pack.items);
                gain -= problem.objective(0.0, closest.into());
            }
        }
        (gain >= needed).then_some(gain)
    }

    /// Puts `pack` in `slot`, and leaves in `pack` the bundle that was there.
    pub fn exchange(&mut self, problem: &Problem, slot: usize, pack: &mut Pack) {
        std::mem::swap(&mut self.packs[slot], pack);
        let (old, new) = (pack, &self.packs[slot]);
        for &item in &old.items {
            // In a trade between two bundles, the other may have claimed it already.
            self.homes[item].take_if(|home| usize::from(*home) == slot);
        }
        let mut inter_gain = 0.0;
        for (other_slot, other) in self.packs.iter().enumerate().filter(|other| other.0 != slot) {
            let closest = problem.similarities.closest(&other.items, &new.items);
            inter_gain += f64::from(self.closest[slot][other_slot]) - f64::from(closest);
            self.closest[slot][other_slot] = closest;
            self.closest[other_slot][slot] = closest;
        }
        self.value += problem.objective(new.intra - old.intra, inter_gain);
        self.claim(slot);
    }

    /// Records a bundle as the home of its items. A trade that is called off needs this too, since
    /// the other bundle had claimed some of them.
    pub fn claim(&mut self, slot: usize) {
        for &item in &self.packs[slot].items {
            self.homes[item] = Some(slot as u8);
        }
    }
}
