//! The default objective: put together the pairs that are more alike than expected.
//!
//! Each pair of documents has a gain, positive or negative, for sharing a folder, and the cost of
//! a solution is minus the sum of those gains. The number of folders follows from the gains.

mod climb;
mod gains;
mod similarity;

use ndarray::Array2;

use super::{Centroid, Objective, Solution};
use crate::engine::random::Random;
use climb::Climb;

/// How many of its closest documents a loose document tries to found a group with.
const PARTNERS: usize = 3;

/// A centroid here lists, for every document, its mean gain with the group's members.
pub struct Cohesion {
    /// Symmetric, with zeros on the diagonal.
    gains: Array2<f32>,
    /// Each document's closest others, with its gain from each.
    partners: Vec<[(usize, f32); PARTNERS]>,
}

impl Cohesion {
    pub fn new(mut gains: Array2<f32>) -> Self {
        gains.diag_mut().fill(0.0);
        let mut cohesion = Self { gains, partners: Vec::new() };
        cohesion.partners =
            (0..cohesion.document_count()).map(|at| strongest(cohesion.row(at))).collect();
        cohesion
    }

    fn row(&self, document: usize) -> &[f32] {
        let count = self.gains.nrows();
        &self.gains.as_slice().expect("the matrix is in row order")[document * count..][..count]
    }
}

impl Objective for Cohesion {
    fn document_count(&self) -> usize {
        self.gains.nrows()
    }

    fn document(&self, index: usize) -> Centroid {
        let mut centroid = self.row(index).to_vec();
        // The document must be drawn to its own centroid, though it gains nothing from itself.
        centroid[index] = centroid.iter().copied().fold(0.0, f32::max);
        centroid.into()
    }

    fn improve(&self, centroids: &[Centroid], random: &mut Random) -> Solution {
        Climb::from_centroids(self, centroids).run(random)
    }
}

/// A row's largest values with their columns, largest first.
fn strongest(row: &[f32]) -> [(usize, f32); PARTNERS] {
    let mut best = [(f32::MIN, 0); PARTNERS];
    for (column, &value) in row.iter().enumerate() {
        if value > best[PARTNERS - 1].0 {
            best[PARTNERS - 1] = (value, column);
            for at in (1..PARTNERS).rev() {
                if best[at].0 > best[at - 1].0 {
                    best.swap(at, at - 1);
                }
            }
        }
    }
    best.map(|(value, column)| (column, value))
}
