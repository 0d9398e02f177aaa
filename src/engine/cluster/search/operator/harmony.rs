//! The four harmony searches: HS, IH, NH and BH (figures 7, 9 and 11).

use rand::RngExt;

use super::{Improviser, random_group_count};
use crate::engine::cluster::Centroid;
use crate::engine::cluster::search::chance;

/// The pitch adjusting rate of plain harmony search.
const FIXED_PITCH_RATE: f64 = 0.35;
/// Novel harmony search copies single dimensions from random documents. Each document costs a whole
/// centroid to fetch, so one improvisation draws on no more than this many.
const DONORS: usize = 8;

impl Improviser<'_> {
    /// HS: remembered centroids, some of them nudged in every dimension.
    pub(super) fn harmony(&mut self) -> Vec<Centroid> {
        self.nudged_harmony(FIXED_PITCH_RATE, self.options.bandwidth_max)
    }

    /// IH: as HS, with nudges that grow more frequent and smaller (equations 9 to 11).
    pub(super) fn improved_harmony(&mut self) -> Vec<Centroid> {
        let bandwidth = self.options.bandwidth_max.powf(1.0 - self.progress)
            * self.options.bandwidth_min.powf(self.progress);
        self.nudged_harmony(self.pitch_rate(), bandwidth)
    }

    /// BH: to adjust a pitch is to take a centroid of the best solution instead.
    pub(super) fn global_best(&mut self) -> Vec<Centroid> {
        let (rate, best) = (self.pitch_rate(), self.memory.best());
        let count = self.group_count(rate);
        self.improvise(count, rate, |this, _| this.any_centroid(best))
    }

    /// NH: each centroid lies between one of the worst solution and its mirror image beyond one of
    /// the best.
    pub(super) fn novel_harmony(&mut self) -> Vec<Centroid> {
        let mut donors: [Option<Centroid>; DONORS] = Default::default();
        (0..self.group_count(0.0))
            .map(|_| {
                let high = self.any_centroid(self.memory.best());
                let low = self.any_centroid(self.memory.worst());
                let mut moved: Vec<f32> = (high.iter().zip(low.iter()))
                    .map(|(&high, &low)| {
                        let mirrored = (2.0 * high - low).max(high.min(low).min(0.0));
                        low + self.random.random::<f32>() * (mirrored - low)
                    })
                    .collect();
                for hit in chance::scatter(moved.len(), self.options.mutation_rate, self.random) {
                    let donor = &mut donors[self.random.random_range(0..DONORS)];
                    moved[hit] = donor.get_or_insert_with(|| self.any_document())[hit];
                }
                moved.into()
            })
            .collect()
    }

    fn nudged_harmony(&mut self, pitch_rate: f64, bandwidth: f64) -> Vec<Centroid> {
        let count = self.group_count(0.0);
        self.improvise(count, pitch_rate, |this, remembered| {
            let mut nudge = || bandwidth as f32 * (2.0 * this.random.random::<f32>() - 1.0);
            remembered.iter().map(|value| value + nudge()).collect()
        })
    }

    /// Each centroid comes from the memory, perhaps adjusted, or now and then from a document.
    fn improvise(
        &mut self,
        count: usize,
        pitch_rate: f64,
        adjust: impl Fn(&mut Self, Centroid) -> Centroid,
    ) -> Vec<Centroid> {
        (0..count)
            .map(|_| {
                if !self.happens(self.options.hmcr) {
                    return self.any_document();
                }
                let solution = self.any_solution();
                let remembered = self.any_centroid(solution);
                if self.happens(pitch_rate) { adjust(self, remembered) } else { remembered }
            })
            .collect()
    }

    /// The paper does not say how many centroids a harmony has. The number is improvised like any
    /// other note: remembered, taken from the best solution, or random.
    fn group_count(&mut self, best_rate: f64) -> usize {
        if !self.happens(self.options.hmcr) {
            return random_group_count(self.objective, self.options, self.random);
        }
        let model = if self.happens(best_rate) { self.memory.best() } else { self.any_solution() };
        model.centroids.len().max(1)
    }

    fn pitch_rate(&self) -> f64 {
        self.scheduled(self.options.par_min, self.options.par_max)
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::Options;
    use crate::engine::cluster::search::operator::Operator;
    use crate::engine::cluster::search::testing::*;

    /// What an operator proposes from a best and a worst solution of one point each.
    fn notes(
        operator: Operator,
        [best, worst]: [f32; 2],
        options: &Options,
        progress: f64,
    ) -> Vec<f32> {
        let memory = memory(&[&[&[best]], &[&[worst]]]);
        coordinates(improvise(&memory, options, progress, |it| operator.propose(it)))
    }

    #[test]
    fn harmony_nudges_a_fixed_share_of_what_it_remembers() {
        for progress in [0.0, 1.0] {
            let notes = notes(Operator::Harmony, [0.0; 2], &remembering(), progress);
            assert_share(&notes, 0.35, |&note| note != 0.0);
            assert_spans(&notes, -0.005, 0.005);
        }
    }

    #[test]
    fn what_is_not_remembered_is_a_document() {
        for operator in [Operator::Harmony, Operator::ImprovedHarmony, Operator::GlobalBest] {
            let notes = notes(operator, [0.0; 2], &Options { hmcr: 0.8, ..remembering() }, 0.0);
            assert_share(&notes, 0.2, |&note| note == DOCUMENT);
        }
    }

    #[test]
    fn improved_harmony_nudges_more_often_and_less_far_as_it_goes() {
        let halfway = (0.005_f32 * 0.0005).sqrt();
        for (progress, rate, reach) in
            [(0.0, 0.3, 0.005), (0.5, 0.645, halfway), (1.0, 0.99, 0.0005)]
        {
            let notes = notes(Operator::ImprovedHarmony, [0.0; 2], &remembering(), progress);
            assert_share(&notes, rate, |&note| note != 0.0);
            assert_spans(&notes, -reach, reach);
        }
    }

    #[test]
    fn global_best_copies_the_best_solution_instead_of_nudging() {
        for (progress, rate) in [(0.0, 0.3), (1.0, 0.99)] {
            let notes = notes(Operator::GlobalBest, [1.0, 2.0], &remembering(), progress);
            assert_eq!(thousandths(&notes), [1000, 2000].into());
            assert_share(&notes, rate + (1.0 - rate) / 2.0, |&note| note == 1.0);
        }
    }

    #[test]
    fn novel_harmony_moves_the_worst_to_either_side_of_the_best() {
        let moved = |points| notes(Operator::NovelHarmony, points, &remembering(), 0.0);
        assert_spans(&moved([3.0, 2.0]), 2.0, 4.0);
        // The mirror image, -3, is held at zero, unless the space has negative values itself.
        assert_spans(&moved([1.0, 5.0]), 0.0, 5.0);
        assert_spans(&moved([-1.0, 5.0]), -1.0, 5.0);
    }

    #[test]
    fn novel_harmony_mutates_by_copying_from_a_document() {
        let options = Options { mutation_rate: 0.25, ..remembering() };
        let notes = notes(Operator::NovelHarmony, [3.0, 2.0], &options, 0.0);
        assert_share(&notes, 0.25, |&note| note == DOCUMENT);
    }
}
