//! Documents as sparse vectors of unit length.

use ndarray::Array2;

use crate::engine::grouped::grouped;

/// A dimension and its weight.
pub type Entry = (u32, f32);

/// One row for each document. A document with nothing to compare has an empty row.
#[derive(Debug, Clone, PartialEq)]
pub struct Vectors {
    entries: Vec<Entry>,
    starts: Vec<usize>,
    dimensions: usize,
}

impl Vectors {
    pub fn new(dimensions: usize) -> Self {
        Self { entries: Vec::new(), starts: vec![0], dimensions }
    }

    /// Adds a row, scaled to unit length. Its dimensions are distinct, in any order.
    pub fn push(&mut self, row: impl IntoIterator<Item = Entry>) {
        let start = self.entries.len();
        self.entries.extend(row.into_iter().filter(|&(_, weight)| weight != 0.0));
        let row = &mut self.entries[start..];
        let length = row.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        row.iter_mut().for_each(|(_, weight)| *weight /= length);
        // Latent coordinates can be rounding errors so small that their squares vanish.
        if length == 0.0 {
            self.entries.truncate(start);
        }
        self.starts.push(self.entries.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    pub fn row(&self, index: usize) -> &[Entry] {
        &self.entries[self.starts[index]..self.starts[index + 1]]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Entry]> + Clone {
        (0..self.len()).map(|index| self.row(index))
    }

    /// The dot product of a row and a dense vector.
    pub fn dot(&self, index: usize, dense: &[f32]) -> f32 {
        self.row(index).iter().map(|&(dimension, weight)| weight * dense[dimension as usize]).sum()
    }

    /// Adds `factor` times a row to a dense vector.
    pub fn add_to(&self, index: usize, factor: f32, dense: &mut [f32]) {
        for &(dimension, weight) in self.row(index) {
            dense[dimension as usize] += factor * weight;
        }
    }

    /// Of a [`transposed`](Self::transposed) matrix: adds to `sums` the dot product of `row` with
    /// each of the original rows. It takes time only for those that share a dimension with it.
    pub fn add_products(&self, row: &[Entry], sums: &mut [f32]) {
        row.iter().for_each(|&(dimension, weight)| self.add_to(dimension as usize, weight, sums));
    }

    /// For each dimension, how many of the given rows have it.
    pub fn holders(&self, rows: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let mut holders = vec![0; self.dimensions];
        for row in rows {
            self.row(row).iter().for_each(|&(dimension, _)| holders[dimension as usize] += 1);
        }
        holders
    }

    /// The given rows, in that order.
    pub fn select(&self, rows: &[usize]) -> Self {
        let mut selected = Self::new(self.dimensions);
        for &row in rows {
            selected.entries.extend(self.row(row));
            selected.starts.push(selected.entries.len());
        }
        selected
    }

    /// The given rows, with each dimension scaled by the `factor` for so many holders among them,
    /// and renumbered so that there are few. What a row shares with no other only adds to its
    /// length, and becomes a single entry.
    pub fn compacted(&self, rows: &[usize], factor: impl Fn(usize) -> f32) -> Self {
        let holders = self.holders(rows.iter().copied());
        // The first dimensions are the rows' own, so no shared one is numbered zero.
        let (mut numbers, mut compact) = (vec![0; self.dimensions], Self::new(rows.len()));
        compact.entries.reserve(rows.iter().map(|&row| self.row(row).len()).sum());
        let mut shared = Vec::new();
        for (own, &row) in (0..).zip(rows) {
            let mut unshared = 0.0_f32;
            for &(dimension, weight) in self.row(row) {
                let (held, number) =
                    (holders[dimension as usize], &mut numbers[dimension as usize]);
                if held == 1 {
                    unshared += weight * weight;
                    continue;
                }
                if *number == 0 {
                    *number = compact.dimensions as u32;
                    compact.dimensions += 1;
                }
                shared.push((*number, weight * factor(held as usize)));
            }
            compact.push(shared.drain(..).chain([(own, unshared.sqrt() * factor(1))]));
        }
        compact
    }

    /// The cosine of every pair of rows.
    pub fn cosines(&self) -> Array2<f32> {
        let (count, columns) = (self.len(), self.transposed());
        let mut cosines = vec![0.0; count * count];
        for (row, products) in self.rows().zip(cosines.chunks_mut(count.max(1))) {
            columns.add_products(row, products);
        }
        Array2::from_shape_vec((count, count), cosines).expect("the length is a square")
    }

    /// The same numbers by dimension: row `d` lists each document that has `d`, in order, with
    /// its weight. These rows are not of unit length.
    pub fn transposed(&self) -> Self {
        let mut keyed = Vec::with_capacity(self.entries.len());
        for (document, row) in (0..).zip(self.rows()) {
            keyed.extend(row.iter().map(|&(dimension, weight)| (dimension, (document, weight))));
        }
        let (entries, starts) = grouped(self.dimensions, &keyed);
        Self { entries, starts, dimensions: self.len() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_too_faint_to_measure_is_empty() {
        let mut vectors = Vectors::new(1);
        vectors.push([(0, 1e-30)]);
        assert_eq!(vectors.row(0), []);
    }
}
