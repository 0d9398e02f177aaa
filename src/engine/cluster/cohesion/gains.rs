//! What each pair of documents gains by sharing a folder.

use ndarray::{Array2, Axis};

use crate::engine::knob;
use crate::engine::represent::{Entry, Space};

pub fn gains(space: &Space) -> Array2<f32> {
    let mut terms = space.vectors.cosines();
    terms.diag_mut().fill(0.0);
    let count = terms.nrows() as f32;
    let rows = terms.sum_axis(Axis(1)) / (count - 1.0);
    let mean = rows.sum() / count;
    if mean <= 0.0 || count < 2.0 {
        return Array2::from_elem(terms.dim(), -1.0);
    }
    for ((one, other), value) in terms.indexed_iter_mut() {
        *value -= 0.5 * (mean + rows[one] * rows[other] / mean);
    }
    let deviation = terms.std(0.0).max(1e-6);
    terms.mapv_into(|value| value / deviation - knob("LAMBDA", 0.05))
}

/// The largest positive values of a row with their columns, largest first.
pub(super) fn strongest(row: &[f32], count: usize) -> Vec<Entry> {
    let (mut best, mut floor) = (Vec::<Entry>::with_capacity(count + 1), 0.0);
    for (column, &value) in row.iter().enumerate() {
        if value > floor {
            best.insert(best.partition_point(|&(_, kept)| kept >= value), (column as u32, value));
            best.truncate(count);
            floor = best.get(count - 1).map_or(0.0, |&(_, least)| least);
        }
    }
    best
}
