//! The operators, which propose centroids from those in the memory (section 3.4 of the paper).
//!
//! The paper's centroids are term weights, which it keeps from turning negative. Other spaces have
//! negative coordinates of their own, so here that applies only where the parents are not negative.

mod colony;
mod differential;
mod genetic;
mod harmony;
mod swarm;

use rand::RngExt;
use rand::seq::{IndexedRandom, index};

pub use genetic::{Crossover, Mating, Mutation};

use super::memory::Memory;
use crate::engine::Options;
use crate::engine::cluster::{Centroid, Objective, Solution};
use crate::engine::random::Random;

/// The paper bounds a random number of groups by √n + 1, "but not too large".
const MOST_RANDOM_GROUPS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Harmony,
    ImprovedHarmony,
    NovelHarmony,
    GlobalBest,
    Swarm,
    Differential,
    Genetic(Mating, Crossover, Mutation),
}

impl Operator {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let genetic = Mating::ALL.into_iter().flat_map(|mating| {
            Crossover::ALL.into_iter().flat_map(move |crossover| {
                Mutation::ALL.map(|mutation| Self::Genetic(mating, crossover, mutation))
            })
        });
        let harmonic = [Self::Harmony, Self::ImprovedHarmony, Self::NovelHarmony, Self::GlobalBest];
        harmonic.into_iter().chain([Self::Swarm, Self::Differential]).chain(genetic)
    }

    pub(super) fn code(self) -> [Option<&'static str>; 3] {
        let only = match self {
            Self::Harmony => "HS",
            Self::ImprovedHarmony => "IH",
            Self::NovelHarmony => "NH",
            Self::GlobalBest => "BH",
            Self::Swarm => "PS",
            Self::Differential => "ED",
            Self::Genetic(mating, crossover, mutation) => {
                return [mating.code(), crossover.code(), mutation.code()].map(Some);
            }
        };
        [Some(only), None, None]
    }

    pub(super) fn propose(self, improviser: &mut Improviser) -> Vec<Centroid> {
        match self {
            Self::Harmony => improviser.harmony(),
            Self::ImprovedHarmony => improviser.improved_harmony(),
            Self::NovelHarmony => improviser.novel_harmony(),
            Self::GlobalBest => improviser.global_best(),
            Self::Swarm => improviser.swarm(),
            Self::Differential => improviser.differential(),
            Self::Genetic(mating, crossover, mutation) => {
                improviser.breed(mating, crossover, mutation)
            }
        }
    }
}

/// What an operator works from. The objective has at least one document.
pub struct Improviser<'a> {
    pub objective: &'a dyn Objective,
    pub options: &'a Options,
    pub memory: &'a Memory,
    /// From 0 at the first improvisation to 1 at the last.
    pub progress: f64,
    pub random: &'a mut Random,
}

impl<'a> Improviser<'a> {
    fn happens(&mut self, probability: f64) -> bool {
        self.random.random::<f64>() < probability
    }

    fn any_solution(&mut self) -> &'a Solution {
        &self.memory.solutions()[self.random.random_range(0..self.memory.size())]
    }

    fn any_document(&mut self) -> Centroid {
        self.objective.document(self.random.random_range(0..self.objective.document_count()))
    }

    /// One of the solution's centroids, or a document if it has none.
    fn any_centroid(&mut self, solution: &Solution) -> Centroid {
        solution.centroids.choose(self.random).cloned().unwrap_or_else(|| self.any_document())
    }

    /// A value that moves evenly from `first` to `last` over the search.
    fn scheduled(&self, first: f64, last: f64) -> f64 {
        first + (last - first) * self.progress
    }
}

/// Forgy's start: a random number of different documents, each a centroid.
pub fn forgy(objective: &dyn Objective, options: &Options, random: &mut Random) -> Vec<Centroid> {
    let count = random_group_count(objective, options, random);
    let documents = index::sample(random, objective.document_count(), count);
    documents.iter().map(|document| objective.document(document)).collect()
}

fn random_group_count(objective: &dyn Objective, options: &Options, random: &mut Random) -> usize {
    let drawn = || random.random_range(2..=most_random_groups(objective));
    options.folder_count.unwrap_or_else(drawn).min(objective.document_count())
}

fn most_random_groups(objective: &dyn Objective) -> usize {
    (objective.document_count().isqrt() + 1).clamp(2, MOST_RANDOM_GROUPS)
}
