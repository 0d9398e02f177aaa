//! Small made-up solutions, for tests that can be worked out on paper.

use std::collections::BTreeSet;

use super::memory::Memory;
use super::operator::Improviser;
use crate::engine::Options;
use crate::engine::cluster::{Centroid, Objective, Solution};
use crate::engine::random::{Random, seeded};

pub const DRAWS: usize = 2000;
/// Every coordinate of every document of [`Flat`], and of no centroid in the tests.
pub const DOCUMENT: f32 = 100.0;

/// Nine equal documents with this many dimensions, and no local search.
pub struct Flat(pub usize);

impl Objective for Flat {
    fn document_count(&self) -> usize {
        9
    }

    fn document(&self, _: usize) -> Centroid {
        vec![DOCUMENT; self.0].into()
    }

    fn improve(&self, centroids: &[Centroid], _: &mut Random) -> Solution {
        Solution { centroids: centroids.to_vec(), assignment: Vec::new(), cost: 0.0 }
    }
}

pub fn random() -> Random {
    seeded(1)
}

pub fn solution(cost: f64, centroids: &[&[f32]]) -> Solution {
    let centroids = centroids.iter().map(|&centroid| centroid.into()).collect();
    Solution { centroids, assignment: Vec::new(), cost }
}

/// Solutions given best first, which cost 1, 2, 3 and so on.
pub fn memory(solutions: &[&[&[f32]]]) -> Memory {
    let mut memory = Memory::new(solution(1.0, solutions[0]));
    for (cost, centroids) in (2_u8..).zip(&solutions[1..]) {
        memory.insert(solution(cost.into(), centroids));
    }
    memory
}

/// Options under which a centroid always comes from the memory.
pub fn remembering() -> Options {
    Options { hmcr: 1.0, mutation_rate: 0.0, ..Options::default() }
}

/// What an operator makes of the same memory, [`DRAWS`] times.
pub fn improvise<T>(
    memory: &Memory,
    options: &Options,
    progress: f64,
    operator: impl Fn(&mut Improviser) -> T,
) -> Vec<T> {
    let objective = &Flat(memory.best().centroids.first().map_or(1, |first| first.len()));
    let mut improviser = Improviser { objective, options, memory, progress, random: &mut random() };
    (0..DRAWS).map(|_| operator(&mut improviser)).collect()
}

/// The first coordinate of every centroid proposed.
pub fn coordinates(proposals: Vec<Vec<Centroid>>) -> Vec<f32> {
    proposals.iter().flatten().map(|centroid| centroid[0]).collect()
}

/// The different values, in thousandths.
pub fn thousandths(values: &[f32]) -> BTreeSet<i32> {
    values.iter().map(|value| (value * 1000.0).round() as i32).collect()
}

#[track_caller]
pub fn assert_share<T>(items: &[T], expected: f64, counts: impl Fn(&T) -> bool) {
    let share = items.iter().filter(|item| counts(item)).count() as f64 / items.len() as f64;
    let tolerance = if expected == 0.0 || expected == 1.0 { 0.0 } else { 0.035 };
    assert!((share - expected).abs() <= tolerance, "the share is {share}, not {expected}");
}

/// The values stay within the range, and come near both of its ends.
#[track_caller]
pub fn assert_spans(values: &[f32], low: f32, high: f32) {
    let least = values.iter().copied().fold(f32::INFINITY, f32::min);
    let most = values.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let margins = -1e-6..(high - low) / 20.0;
    assert!(
        margins.contains(&(least - low)) && margins.contains(&(high - most)),
        "the values span {least} to {most}, not {low} to {high}"
    );
}
