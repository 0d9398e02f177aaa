//! A dense table whose rows are plain slices.

use std::ops::{Index, IndexMut};

use super::sketch::Pin;

/// Has at least one column.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Table {
    values: Vec<f64>,
    width: usize,
}

impl Table {
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { values: vec![0.0; height * width], width }
    }

    pub fn from_fn(
        height: usize,
        width: usize,
        mut value: impl FnMut(usize, usize) -> f64,
    ) -> Self {
        Self {
            values: (0..height * width).map(|at| value(at / width, at % width)).collect(),
            width,
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks_exact(self.width)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f64]> {
        self.values.chunks_exact_mut(self.width)
    }

    pub fn column_sums(&self) -> Vec<f64> {
        (0..self.width).map(|column| self.rows().map(|row| row[column]).sum()).collect()
    }

    pub fn root_mean_square(&self) -> f64 {
        (self.values.iter().map(|value| value * value).sum::<f64>() / self.values.len() as f64)
            .sqrt()
    }

    /// Makes each row sum to 1. A row of zeros is shared equally.
    pub fn normalise_rows(&mut self) {
        for row in self.rows_mut() {
            let (sum, equal) = (row.iter().sum::<f64>(), 1.0 / row.len() as f64);
            row.iter_mut().for_each(|value| *value = if sum > 0.0 { *value / sum } else { equal });
        }
    }

    /// Turns each row of scores into shares in proportion to exp(`sharpness` × score).
    pub fn soften(&mut self, sharpness: f64) {
        for row in self.rows_mut() {
            let best = row.iter().copied().fold(f64::MIN, f64::max);
            row.iter_mut().for_each(|score| *score = (sharpness * (*score - best)).exp());
        }
        self.normalise_rows();
    }

    /// Gives each pinned row wholly to its column.
    pub fn pin(&mut self, pins: &[Pin]) {
        for (row, pin) in self.rows_mut().zip(pins) {
            if let &Some((column, weight)) = pin {
                row.fill(0.0);
                row[column] = weight;
            }
        }
    }

    /// For each column of `weights`, the mean of this table's rows under those weights.
    pub fn weighted_means(&self, weights: &Self) -> Self {
        let totals = weights.column_sums();
        let mut means = Self::zeros(weights.width, self.width);
        for (row, weights) in self.rows().zip(weights.rows()) {
            for ((mean, weight), total) in means.rows_mut().zip(weights).zip(&totals) {
                let share = weight / total.max(f64::MIN_POSITIVE);
                mean.iter_mut().zip(row).for_each(|(mean, value)| *mean += share * value);
            }
        }
        means
    }
}

impl Index<usize> for Table {
    type Output = [f64];

    fn index(&self, row: usize) -> &[f64] {
        &self.values[row * self.width..][..self.width]
    }
}

impl IndexMut<usize> for Table {
    fn index_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.values[row * self.width..][..self.width]
    }
}

pub(super) fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// The position of the greatest value; of equals, the first.
pub(super) fn strongest(values: &[f64]) -> usize {
    (0..values.len()).fold(0, |best, at| if values[at] > values[best] { at } else { best })
}
