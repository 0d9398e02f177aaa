//! A first guess at the folders, from which PLSA starts.
//!
//! A few dozen short texts are too little for PLSA from a random start: it settles on whatever
//! rare words the start happened to favour. Soft k-means over the whole matrix does not, provided
//! that a document is compared with what the *other* members of a folder have in common.

use std::array::from_fn;

use rand::RngExt;
use rayon::prelude::*;

use super::table::Table;
use crate::engine::random::stream;
use crate::engine::represent::{Panel, Vectors};
use crate::engine::{Cancel, EngineError};

const STARTS: usize = 4;
const ROUNDS: usize = 12;
/// How decidedly a row goes to the folder it is most like, per typical likeness.
const SHARPNESS: f64 = 1.8;
/// Folders compared in one pass over the matrix: as many as there are unless more are asked for.
const LANES: usize = super::MOST_UNASKED_FOLDERS;

/// A row whose folder is given, and how much it counts for there.
pub(super) type Pin = Option<(usize, f64)>;

/// Memberships of `count` folders. `pins` has an entry for each row.
pub(super) fn sketch(
    rows: &Vectors,
    pins: &[Pin],
    count: usize,
    seed: i64,
    cancel: &Cancel,
) -> Result<Table, EngineError> {
    let space = Centred::new(rows);
    let is_free: Vec<bool> =
        (0..count).map(|folder| pins.iter().flatten().all(|pin| pin.0 != folder)).collect();
    let starts = if is_free.contains(&true) { STARTS } else { 1 };
    let attempt = |start: usize| {
        let mut random = stream(seed, start);
        let first = Table::from_fn(rows.len(), count, |_, folder| {
            if is_free[folder] { random.random::<f64>().powi(4) } else { 0.0 }
        });
        space.settle(first, pins, cancel)
    };
    let attempts: Vec<_> = (0..starts).into_par_iter().map(attempt).collect::<Result<_, _>>()?;
    let best = attempts.into_iter().reduce(|best, next| if next.0 > best.0 { next } else { best });
    let (_, mut memberships) = best.expect("there is at least one start");
    memberships.normalise_rows();
    Ok(memberships)
}

/// The rows less their mean, scaled to unit length, without losing their sparseness.
struct Centred<'a> {
    rows: &'a Vectors,
    mean: Vec<f32>,
    scales: Vec<f64>,
}

impl<'a> Centred<'a> {
    fn new(rows: &'a Vectors) -> Self {
        let mut mean = vec![0.0; rows.dimensions()];
        (0..rows.len()).for_each(|row| rows.add_to(row, 1.0 / rows.len() as f32, &mut mean));
        let mean_square: f32 = mean.iter().map(|value| value * value).sum();
        let scale = |row: usize| {
            let square = f64::from(1.0 - 2.0 * rows.dot(row, &mean) + mean_square);
            if rows.row(row).is_empty() || square < 1e-4 { 0.0 } else { square.sqrt().recip() }
        };
        let scales = (0..rows.len()).map(scale).collect();
        Self { rows, mean, scales }
    }

    /// Returns the memberships, and before them how well the rows fit their best folders.
    fn settle(
        &self,
        mut memberships: Table,
        pins: &[Pin],
        cancel: &Cancel,
    ) -> Result<(f64, Table), EngineError> {
        memberships.pin(pins);
        let mut fit = 0.0;
        for round in 0..ROUNDS {
            cancel.check()?;
            memberships = self.likeness(&memberships);
            fit = memberships.rows().map(|row| row.iter().copied().fold(f64::MIN, f64::max)).sum();
            // Sharper with each round, so that broad themes form before single words decide.
            let sharpness = SHARPNESS * (0.5 + round as f64 / ROUNDS as f64);
            memberships.soften(sharpness / memberships.root_mean_square().max(1e-9));
            memberships.pin(pins);
        }
        Ok((fit, memberships))
    }

    /// The cosine of each row with each folder's centre, leaving out the row's own part in it.
    fn likeness(&self, memberships: &Table) -> Table {
        let mut likeness = memberships.clone();
        for first in (0..memberships.width()).step_by(LANES) {
            let centres = self.centres(memberships, first);
            let offsets = centres.dots((0..).zip(self.mean.iter().copied()));
            let lengths = centres.lengths().map(|length| f64::from(length).max(1e-6));
            for ((row, &scale), values) in
                self.rows.rows().zip(&self.scales).zip(likeness.rows_mut())
            {
                let dots = centres.dots(row.iter().copied());
                for (lane, value) in values[first..].iter_mut().take(LANES).enumerate() {
                    let own = if scale > 0.0 { *value } else { 0.0 };
                    *value = (f64::from(dots[lane] - offsets[lane]) * scale - own) / lengths[lane];
                }
            }
        }
        likeness
    }

    /// The centres of the folders from `first` on.
    fn centres(&self, memberships: &Table, first: usize) -> Panel<LANES> {
        let share = |row: usize, lane: usize| {
            memberships[row]
                .get(first + lane)
                .map_or(0.0, |share| (share * self.scales[row]) as f32)
        };
        let totals: [f32; LANES] =
            from_fn(|lane| (0..self.rows.len()).map(|row| share(row, lane)).sum());
        let values = self.mean.iter().map(|mean| totals.map(|total| -total * mean)).collect();
        let mut centres = Panel { values };
        for (index, row) in self.rows.rows().enumerate() {
            centres.add(row, from_fn(|lane| share(index, lane)));
        }
        centres
    }
}
