//! Fuzzy semi-k-means (Fig. 3): soft k-means in which examples keep membership 1.

use super::sketch::Pin;
use super::table::{Table, squared_distance};
use crate::engine::options::Membership;
use crate::engine::{Cancel, EngineError, Options};

const MOST_ROUNDS: usize = 50;
const SHARE_OF_VARIANCE: f64 = 0.9;
/// Centres have converged when none moves farther than this, squared.
const SETTLED: f64 = 1e-8;

/// Memberships whose rows sum to 1. A folder's first centre is the mean of its examples, as in the
/// paper; one without examples takes its centre from `sketch`.
pub(super) fn memberships(
    points: &Table,
    sketch: &Table,
    pins: &[Pin],
    options: &Options,
    cancel: &Cancel,
) -> Result<Table, EngineError> {
    let pins: Vec<Pin> = pins.iter().map(|pin| pin.map(|(folder, _)| (folder, 1.0))).collect();
    let mut points = points.clone();
    // Between unit vectors, half the squared distance is one less the cosine.
    let prepare = |table: &mut Table| {
        for row in table.rows_mut().filter(|_| options.membership == Membership::Cosine) {
            let length = row.iter().map(|value| value * value).sum::<f64>().sqrt().max(1e-12);
            row.iter_mut().for_each(|value| *value /= length);
        }
    };
    prepare(&mut points);
    let count = sketch.width();
    let variance =
        options.membership_width.map_or_else(|| usual_variance(&points, count), |w| w * w);

    let mut examples = Table::zeros(points.height(), count);
    examples.pin(&pins);
    let sizes = examples.column_sums();
    let mut memberships = Table::from_fn(points.height(), count, |row, folder| {
        if sizes[folder] > 0.0 { examples[row][folder] } else { sketch[row][folder] }
    });
    let mut previous = Table::zeros(count, points.width());
    for _ in 0..MOST_ROUNDS {
        cancel.check()?;
        let mut centres = points.weighted_means(&memberships);
        prepare(&mut centres);
        memberships = Table::from_fn(points.height(), count, |row, folder| {
            -squared_distance(&points[row], &centres[folder])
        });
        memberships.soften(0.5 / variance);
        memberships.pin(&pins);
        if centres.rows().zip(previous.rows()).all(|(a, b)| squared_distance(a, b) < SETTLED) {
            break;
        }
        previous = centres;
    }
    Ok(memberships)
}

/// σ². Centres run together once it passes the variance of the points along one direction, so it
/// is a share of that: memberships are as graded as distinct folders allow.
fn usual_variance(points: &Table, folders: usize) -> f64 {
    let mean = points.weighted_means(&Table::from_fn(points.height(), 1, |_, _| 1.0));
    let total: f64 = points.rows().map(|point| squared_distance(point, &mean[0])).sum();
    let directions = (folders.max(2) - 1) * points.height();
    (SHARE_OF_VARIANCE * total / directions as f64).max(1e-6)
}
