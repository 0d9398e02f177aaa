//! How alike two items are, from 0 to 1.
//!
//! Every method reads similarities millions of times, so they are worked out once into a matrix.

use ndarray::{Array2, ArrayView2, Axis};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{BundleError, MAX_ITEMS};
use crate::engine::Cancel;

/// Profiles are compared this many at a time, between checks for cancellation.
const BAND_ROWS: usize = 256;
/// Places count as half alike at the usual distance from a place to this many neighbours.
const NEARBY_PLACES: usize = 10;
/// How many places are sampled to find that distance.
const SAMPLED_PLACES: usize = 200;

/// A symmetric matrix of similarities.
#[derive(Debug, Clone)]
pub struct Similarities {
    count: usize,
    matrix: Vec<f32>,
    /// Values that the user gave, unrounded, so that the reported objective is exactly theirs.
    given: FxHashMap<(u32, u32), f64>,
}

/// A point on the Earth, in degrees.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    pub latitude: f64,
    pub longitude: f64,
}

impl Similarities {
    /// Refuses a catalogue before its matrix takes any memory.
    pub fn check_count(count: usize) -> Result<(), BundleError> {
        if count > MAX_ITEMS { Err(BundleError::TooManyItems { count }) } else { Ok(()) }
    }

    /// No item is like any other until [`set`](Self::set) says so.
    pub fn none(count: usize) -> Result<Self, BundleError> {
        Self::check_count(count)?;
        Ok(Self { count, matrix: vec![0.0; count * count], given: FxHashMap::default() })
    }

    /// Sets the similarity of two items. Returns false if it had been set to something else. An
    /// item's similarity to itself, as in a full matrix, is allowed and never read.
    pub fn set(&mut self, a: usize, b: usize, similarity: f64) -> bool {
        self.matrix[a * self.count + b] = similarity as f32;
        self.matrix[b * self.count + a] = similarity as f32;
        self.given
            .insert(pair_key(a, b), similarity)
            .is_none_or(|old| (old - similarity).abs() < 1e-6)
    }

    /// `fill` writes one item's similarity to every item into a row of zeros.
    pub(super) fn from_rows(
        count: usize,
        fill: impl Fn(usize, &mut [f32]) -> Result<(), BundleError> + Sync,
    ) -> Result<Self, BundleError> {
        let mut similarities = Self::none(count)?;
        let rows = similarities.matrix.par_chunks_mut(count.max(1));
        rows.enumerate().try_for_each(|(item, row)| fill(item, row))?;
        Ok(similarities)
    }

    /// The cosine of rows of finite numbers. Every cosine of single numbers would be 1, so one
    /// column, such as a year, is compared by its difference as a share of its range.
    pub fn of_profiles(profiles: ArrayView2<f64>, cancel: &Cancel) -> Result<Self, BundleError> {
        if profiles.ncols() == 1 {
            return Self::of_numbers(&profiles.column(0).to_vec());
        }
        let count = profiles.nrows();
        let mut similarities = Self::none(count)?;
        let mut units = Array2::<f32>::zeros(profiles.dim());
        for (profile, mut unit) in profiles.outer_iter().zip(units.outer_iter_mut()) {
            let length = profile.fold(0.0, |length: f64, &value| length.hypot(value));
            if length > 0.0 {
                unit.zip_mut_with(&profile, |unit, &value| *unit = (value / length) as f32);
            }
        }
        let bands = similarities.matrix.chunks_mut(BAND_ROWS * count.max(1));
        for (band, units_of_band) in bands.zip(units.axis_chunks_iter(Axis(0), BAND_ROWS)) {
            cancel.check()?;
            // Opposites count as merely unlike.
            let cosines = units_of_band.dot(&units.t());
            band.iter_mut()
                .zip(&cosines)
                .for_each(|(value, cosine)| *value = cosine.clamp(0.0, 1.0));
        }
        Ok(similarities)
    }

    fn of_numbers(numbers: &[f64]) -> Result<Self, BundleError> {
        // Halves, so that the difference of two huge numbers stays finite.
        let halves: Vec<f64> = numbers.iter().map(|number| number / 2.0).collect();
        let least = halves.iter().copied().fold(f64::INFINITY, f64::min);
        let range = halves.iter().map(|half| half - least).fold(f64::MIN_POSITIVE, f64::max);
        Self::from_rows(halves.len(), |item, row| {
            for (value, other) in row.iter_mut().zip(&halves) {
                *value = (1.0 - (halves[item] - other).abs() / range) as f32;
            }
            Ok(())
        })
    }

    /// The paper's inverse distance, as 1 / (1 + distance / scale). The scale follows the spacing
    /// of the places, so that sights in a town and ports on a coast both get the full range.
    pub fn of_places(places: &[Place]) -> Result<Self, BundleError> {
        let points: Vec<_> = places.iter().map(Place::on_unit_sphere).collect();
        let scale = usual_spacing(&points);
        Self::from_rows(points.len(), |item, row| {
            for (value, other) in row.iter_mut().zip(&points) {
                *value = (scale / (scale + distance(&points[item], other))) as f32;
            }
            Ok(())
        })
    }

    pub fn between(&self, a: usize, b: usize) -> f64 {
        self.given.get(&pair_key(a, b)).copied().unwrap_or_else(|| self.row(a)[b].into())
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn row(&self, item: usize) -> &[f32] {
        &self.matrix[item * self.count..][..self.count]
    }

    /// The sum of an item's similarities to some others.
    pub(super) fn pull(&self, item: usize, others: &[usize]) -> f64 {
        others.iter().map(|&other| f64::from(self.row(other)[item])).sum()
    }

    /// The similarity of the two most alike items, one from each side.
    pub(super) fn closest(&self, these: &[usize], those: &[usize]) -> f32 {
        let mut closest = 0.0;
        for &this in these {
            let row = self.row(this);
            for &that in those {
                if row[that] > closest {
                    closest = row[that];
                }
            }
        }
        closest
    }
}

fn pair_key(a: usize, b: usize) -> (u32, u32) {
    (a.min(b) as u32, a.max(b) as u32)
}

impl Place {
    fn on_unit_sphere(&self) -> [f64; 3] {
        let (latitude, longitude) = (self.latitude.to_radians(), self.longitude.to_radians());
        [latitude.cos() * longitude.cos(), latitude.cos() * longitude.sin(), latitude.sin()]
    }
}

fn distance(a: &[f64; 3], b: &[f64; 3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

/// The median distance from a point to the farthest of its nearby points.
fn usual_spacing(points: &[[f64; 3]]) -> f64 {
    let nearby = NEARBY_PLACES.min(points.len() / 4).max(1);
    let mut spacings: Vec<f64> = (points.iter().step_by(points.len() / SAMPLED_PLACES + 1))
        .filter_map(|point| {
            let mut distances: Vec<f64> =
                points.iter().map(|other| distance(point, other)).filter(|&d| d > 0.0).collect();
            let position = nearby.min(distances.len()).checked_sub(1)?;
            Some(*distances.select_nth_unstable_by(position, f64::total_cmp).1)
        })
        .collect();
    spacings.sort_by(f64::total_cmp);
    spacings.get(spacings.len() / 2).copied().unwrap_or(1.0)
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn profiles_are_compared_by_direction() {
        let profiles = array![[1.0, 0.0], [3e200, 3e200], [-1.0, 0.0], [0.0, 0.0]];
        let similarities = Similarities::of_profiles(profiles.view(), &Cancel::default()).unwrap();
        assert!((similarities.between(0, 1) - 0.5f64.sqrt()).abs() < 1e-6);
        assert_eq!((similarities.between(0, 2), similarities.between(0, 3)), (0.0, 0.0));
    }

    #[test]
    fn many_profiles_are_all_compared_unless_cancelled() {
        let (last, cancel) = (BAND_ROWS + 2, Cancel::default());
        let profiles = Array2::from_shape_fn((last + 1, 2), |(row, at)| f64::from(row % 2 == at));
        let similarities = Similarities::of_profiles(profiles.view(), &cancel).unwrap();
        assert_eq!((similarities.between(last, 0), similarities.between(last, 1)), (1.0, 0.0));
        cancel.cancel();
        assert!(Similarities::of_profiles(profiles.view(), &cancel).is_err());
    }

    #[test]
    fn single_numbers_are_compared_by_difference() {
        let years = Similarities::of_profiles(
            array![[1960.0], [1970.0], [2000.0]].view(),
            &Cancel::default(),
        )
        .unwrap();
        assert_eq!((years.between(0, 1), years.between(0, 2)), (0.75, 0.0));
    }

    #[test]
    fn places_across_the_date_line_are_near() {
        let places =
            [179.9, -179.9, 170.0].map(|longitude| Place { latitude: -17.0, longitude }).to_vec();
        let similarities = Similarities::of_places(&places).unwrap();
        assert!(similarities.between(0, 1) > 10.0 * similarities.between(0, 2));
    }

    #[test]
    fn too_many_items_are_refused_before_any_memory_is_taken() {
        let count = 1_000_000;
        assert_eq!(Similarities::none(count).unwrap_err(), BundleError::TooManyItems { count });
    }
}
