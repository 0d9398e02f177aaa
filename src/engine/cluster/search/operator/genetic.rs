//! The 18 genetic operators: a mating, a crossover and a mutation (section 3.4.8).

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedMutRandom, SliceRandom, index};

use super::Improviser;
use crate::engine::Options;
use crate::engine::cluster::Centroid;
use crate::engine::cluster::search::chance;
use crate::engine::cluster::search::memory::Memory;
use crate::engine::cluster::search::similarity::most_similar;
use crate::engine::random::Random;

/// How two parents are chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mating {
    /// Any solution, with the most similar of a few others.
    Restrictive,
    /// In proportion to fitness.
    Roulette,
    /// By place in the order of fitness.
    Rank,
}

/// How the parents' centroids make a child's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Crossover {
    /// The head of one parent and the tail of the other.
    OnePoint,
    /// Each centroid from either parent, and none twice.
    Uniform,
    /// Runs of centroids from each parent in turn.
    MultiPoint,
}

/// Which of the child's centroids may be nudged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mutation {
    OneBit,
    MultiBit,
}

impl Improviser<'_> {
    pub(super) fn breed(
        &mut self,
        mating: Mating,
        crossover: Crossover,
        mutation: Mutation,
    ) -> Vec<Centroid> {
        let mut parents = mating.parents(self.memory, self.random);
        // A crossover has two children, of which one is made.
        parents.shuffle(self.random);
        let [first, second] = parents.map(|place| &self.memory.solutions()[place].centroids);
        let mut child = crossover.child(first, second, self.random);
        mutation.apply(&mut child, self.options, self.random);
        child
    }
}

impl Mating {
    pub(super) const ALL: [Self; 3] = [Self::Restrictive, Self::Roulette, Self::Rank];

    pub(super) fn code(self) -> &'static str {
        match self {
            Self::Restrictive => "RM",
            Self::Roulette => "RW",
            Self::Rank => "RK",
        }
    }

    /// Two places in the memory, which differ unless it has only one.
    fn parents(self, memory: &Memory, random: &mut Random) -> [usize; 2] {
        match self {
            _ if memory.size() == 1 => [0, 0],
            Self::Restrictive => restrictive_parents(memory, random),
            Self::Roulette => weighted_parents(memory.fitness_weights().collect(), random),
            Self::Rank => weighted_parents(chance::rank_weights(memory.size()).collect(), random),
        }
    }
}

fn weighted_parents(mut weights: Vec<f64>, random: &mut Random) -> [usize; 2] {
    let first = chance::roulette(weights.iter().copied(), random);
    weights[first] = 0.0;
    [first, chance::roulette(weights.iter().copied(), random)]
}

/// The mate is the suitor nearest in number of groups; the cosine of the centroids breaks a tie.
fn restrictive_parents(memory: &Memory, random: &mut Random) -> [usize; 2] {
    let solutions = memory.solutions();
    let first = random.random_range(0..solutions.len());
    let mut suitors = chance::group(solutions.len() - 1, random);
    suitors.iter_mut().filter(|place| **place >= first).for_each(|place| *place += 1);
    let gap = |place: &usize| {
        solutions[*place].centroids.len().abs_diff(solutions[first].centroids.len())
    };
    let least = suitors.iter().map(gap).min();
    suitors.retain(|place| Some(gap(place)) == least);
    [first, most_similar(solutions, &suitors, &solutions[first])]
}

impl Crossover {
    pub(super) const ALL: [Self; 3] = [Self::OnePoint, Self::Uniform, Self::MultiPoint];

    pub(super) fn code(self) -> &'static str {
        match self {
            Self::OnePoint => "UP",
            Self::Uniform => "CU",
            Self::MultiPoint => "CM",
        }
    }

    fn child(self, first: &[Centroid], second: &[Centroid], random: &mut Random) -> Vec<Centroid> {
        let shorter = first.len().min(second.len());
        let cut_count = match self {
            _ if shorter == 0 => return [first, second].concat(),
            Self::Uniform => return uniform_child(first, second, random),
            Self::OnePoint => 1,
            Self::MultiPoint => random.random_range(1..=shorter),
        };
        // A cut falls after a centroid, so the child starts with one of the first parent's.
        let mut cuts = index::sample(random, shorter, cut_count).into_vec();
        cuts.sort_unstable();
        let (mut giver, mut other) = (first, second);
        let mut child = Vec::new();
        for cut in cuts {
            child.extend_from_slice(&giver[child.len()..=cut]);
            (giver, other) = (other, giver);
        }
        child.extend_from_slice(&giver[child.len()..]);
        child
    }
}

fn uniform_child(first: &[Centroid], second: &[Centroid], random: &mut Random) -> Vec<Centroid> {
    let count = random.random_range(first.len().min(second.len())..=first.len().max(second.len()));
    let mut unused = [first.to_vec(), second.to_vec()];
    let mut child = Vec::with_capacity(count);
    while child.len() < count && unused.iter().any(|left| !left.is_empty()) {
        let giver = &mut unused[usize::from(random.random::<bool>())];
        if !giver.is_empty() {
            let centroid = giver.swap_remove(random.random_range(0..giver.len()));
            if !child.contains(&centroid) {
                child.push(centroid);
            }
        }
    }
    child
}

impl Mutation {
    pub(super) const ALL: [Self; 2] = [Self::OneBit, Self::MultiBit];

    pub(super) fn code(self) -> &'static str {
        match self {
            Self::OneBit => "MO",
            Self::MultiBit => "MM",
        }
    }

    fn apply(self, child: &mut [Centroid], options: &Options, random: &mut Random) {
        match self {
            Self::OneBit => {
                if let Some(centroid) = child.choose_mut(random) {
                    mutate(centroid, options, random);
                }
            }
            Self::MultiBit => {
                child.iter_mut().for_each(|centroid| mutate(centroid, options, random))
            }
        }
    }
}

/// Moves each dimension, with the mutation rate's chance, up or down by equation 16.
fn mutate(centroid: &mut Centroid, options: &Options, random: &mut Random) {
    let (least, most) = (options.bandwidth_min, options.bandwidth_max);
    for hit in chance::scatter(centroid.len(), options.mutation_rate, random) {
        let step = (least + (most - least) * random.random::<f64>()) as f32;
        Arc::make_mut(centroid)[hit] += if random.random() { step } else { -step };
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::cluster::search::testing::*;

    fn couples(mating: Mating, memory: &Memory) -> Vec<[usize; 2]> {
        let couples =
            improvise(memory, &remembering(), 0.0, |it| mating.parents(memory, it.random));
        assert!(couples.iter().all(|[first, second]| first != second));
        couples
    }

    /// Three solutions, of which the best is far ahead.
    fn lopsided() -> Memory {
        let mut memory = Memory::new(solution(-9.0, &[]));
        [-0.001, 0.0].into_iter().for_each(|cost| memory.insert(solution(cost, &[])));
        memory
    }

    #[test]
    fn roulette_minds_the_size_of_a_lead_and_rank_does_not() {
        // The weights are 12 : 3 : 3 by fitness, and 7 : 4 : 1 by rank.
        let (roulette, rank) =
            (couples(Mating::Roulette, &lopsided()), couples(Mating::Rank, &lopsided()));
        for (place, by_fitness, by_rank) in [(0, 12.0, 7.0), (1, 3.0, 4.0), (2, 3.0, 1.0)] {
            assert_share(&roulette, by_fitness / 18.0, |couple| couple[0] == place);
            assert_share(&rank, by_rank / 12.0, |couple| couple[0] == place);
        }
    }

    #[test]
    fn restrictive_mating_goes_by_number_of_groups_and_then_by_cosine() {
        let (east, north_east, north) = (&[1.0, 0.0][..], &[1.0, 0.5][..], &[0.0, 1.0][..]);
        let mates_of_first = |memory: Memory| -> BTreeSet<usize> {
            let couples = couples(Mating::Restrictive, &memory).into_iter();
            couples.filter(|couple| couple[0] == 0).map(|couple| couple[1]).collect()
        };
        assert_eq!(mates_of_first(memory(&[&[east], &[east, east], &[north]])), [2].into());
        assert_eq!(mates_of_first(memory(&[&[east], &[north_east], &[north]])), [1].into());
    }

    /// Every child of two parents, whose centroids are letters.
    fn children(crossover: Crossover, parents: [&str; 2]) -> Vec<String> {
        let [first, second] = parents.map(|letters| -> Vec<Centroid> {
            letters.bytes().map(|letter| [f32::from(letter)].into()).collect()
        });
        let random = &mut random();
        let spell = |child: Vec<Centroid>| child.iter().map(|it| char::from(it[0] as u8)).collect();
        let all: BTreeSet<String> =
            (0..DRAWS).map(|_| spell(crossover.child(&first, &second, random))).collect();
        all.into_iter().collect()
    }

    #[test]
    fn one_point_crossover_joins_a_head_to_a_tail() {
        assert_eq!(children(Crossover::OnePoint, ["abc", "WXYZ"]), ["aXYZ", "abYZ", "abcZ"]);
    }

    #[test]
    fn multi_point_crossover_may_change_parents_several_times() {
        assert_eq!(
            children(Crossover::MultiPoint, ["abc", "WXYZ"]),
            ["aXY", "aXYZ", "aXc", "aXcZ", "abY", "abYZ", "abcZ"]
        );
    }

    #[test]
    fn uniform_crossover_has_a_size_between_its_parents_and_no_repeats() {
        assert_eq!(children(Crossover::Uniform, ["a", "aB"]), ["B", "Ba", "a", "aB"]);
    }

    #[test]
    fn one_bit_mutates_one_centroid_and_multi_bit_all() {
        let options = Options { mutation_rate: 1.0, ..Options::default() };
        let memory = memory(&[&[&[0.0], &[0.0], &[0.0]]]);
        for (mutation, changed) in [(Mutation::OneBit, 1), (Mutation::MultiBit, 3)] {
            let mut steps = coordinates(improvise(&memory, &options, 0.0, |it| {
                it.breed(Mating::Rank, Crossover::OnePoint, mutation)
            }));
            steps.retain(|&step| step != 0.0);
            assert_eq!(steps.len(), changed * DRAWS);
            assert_share(&steps, 0.5, |&step| step > 0.0);
            assert_spans(&steps.iter().map(|step| step.abs()).collect::<Vec<_>>(), 0.0005, 0.005);
        }
    }
}
