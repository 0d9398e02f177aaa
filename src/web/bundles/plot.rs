//! The plot of diversity against cohesion, with a point for each γ (Fig. 4.6 of the paper).

use crate::engine::bundles::Bundling;

/// The drawing area within the `viewBox` of `choices.html`.
const LEFT: f64 = 62.0;
const RIGHT: f64 = 300.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 160.0;

pub(super) struct Plot {
    /// One for each bundling, in their order.
    pub points: Vec<(f64, f64)>,
    pub across: Axis,
    pub up: Axis,
}

pub(super) struct Axis {
    least: f64,
    most: f64,
    ends: (f64, f64),
}

impl Axis {
    fn new(values: impl Iterator<Item = f64> + Clone, ends: (f64, f64)) -> Self {
        let least = values.clone().fold(f64::INFINITY, f64::min);
        Self { least, most: values.fold(least, f64::max), ends }
    }

    /// When every γ gives the same value, it goes in the middle.
    fn place(&self, value: f64) -> f64 {
        let range = self.most - self.least;
        let share = if range > 1e-9 { (value - self.least) / range } else { 0.5 };
        (self.ends.0 + share * (self.ends.1 - self.ends.0)).round()
    }

    /// Where to write the least and the greatest value.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let mut ticks: Vec<_> =
            [self.least, self.most].map(|value| (self.place(value), format!("{value:.2}"))).into();
        ticks.dedup_by_key(|tick| tick.0);
        ticks
    }
}

impl Plot {
    pub fn new(bundlings: &[&Bundling]) -> Self {
        let across = Axis::new(bundlings.iter().map(|bundling| bundling.intra), (LEFT, RIGHT));
        let up = Axis::new(bundlings.iter().map(|bundling| bundling.inter), (BOTTOM, TOP));
        let points = bundlings.iter().map(|b| (across.place(b.intra), up.place(b.inter))).collect();
        Self { points, across, up }
    }

    /// The `points` of a polyline.
    pub fn line(&self) -> String {
        self.points.iter().map(|(x, y)| format!("{x},{y} ")).collect()
    }
}
