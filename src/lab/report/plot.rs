//! The geometry of the report's plots. Positions are percentages, so the plots fit any width.

/// An axis aims for about this many intervals.
const INTERVALS: f64 = 5.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Tick {
    pub at: f64,
    pub text: String,
}

/// A linear scale between two round numbers.
#[derive(Debug, Clone)]
pub struct Axis {
    pub title: String,
    low: f64,
    step: f64,
    intervals: usize,
}

impl Axis {
    pub fn covering(title: impl Into<String>, values: impl Iterator<Item = f64> + Clone) -> Self {
        let least = values.clone().reduce(f64::min).unwrap_or(0.0);
        let most = values.reduce(f64::max).unwrap_or(1.0);
        let rough = if most > least { (most - least) / INTERVALS } else { 1.0 };
        let magnitude = 10_f64.powf(rough.log10().floor());
        let round = [1.0, 2.0, 5.0].into_iter().find(|round| round * magnitude >= rough);
        let step = round.unwrap_or(10.0) * magnitude;
        let low = (least / step).floor() * step;
        let intervals = (((most - low) / step).ceil() as usize).max(1);
        Self { title: title.into(), low, step, intervals }
    }

    pub fn place(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.step * self.intervals as f64);
        (share * 1e4).round() / 100.0
    }

    pub fn ticks(&self) -> Vec<Tick> {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        (0..=self.intervals)
            .map(|index| self.low + self.step * index as f64)
            .map(|value| Tick { at: self.place(value), text: format!("{value:.decimals$}") })
            .collect()
    }
}

/// One line of a [`Strips`] plot: a band with a dot, and perhaps whiskers.
#[derive(Debug, Clone)]
pub struct Strip {
    pub name: String,
    pub text: String,
    pub whiskers: [f64; 2],
    pub band: [f64; 2],
    pub dot: f64,
}

impl Strip {
    /// A bar from zero.
    pub fn bar(name: &str, value: f64, text: String) -> Self {
        Self { name: name.into(), text, whiskers: [0.0; 2], band: [0.0, value], dot: value }
    }
}

/// Named lines over one axis: a box plot or a bar chart.
#[derive(Debug, Clone)]
pub struct Strips {
    pub axis: Axis,
    pub strips: Vec<Strip>,
}

impl Strips {
    /// Takes values, and keeps their places on the axis.
    pub fn new(title: impl Into<String>, mut strips: Vec<Strip>) -> Self {
        let extents = strips.iter().flat_map(|it| [it.whiskers, it.band, [it.dot; 2]]).flatten();
        let axis = Axis::covering(title, extents);
        for strip in &mut strips {
            let values = strip.whiskers.iter_mut().chain(&mut strip.band).chain([&mut strip.dot]);
            values.for_each(|value| *value = axis.place(*value));
        }
        Self { axis, strips }
    }
}

#[derive(Debug, Clone)]
pub struct Point {
    pub name: String,
    pub text: String,
    pub x: f64,
    pub y: f64,
    /// Whether its name is drawn, room permitting. The others show theirs when pointed at.
    pub is_named: bool,
}

#[derive(Debug, Clone)]
pub struct Scatter {
    pub x: Axis,
    pub y: Axis,
    pub points: Vec<Point>,
}

impl Scatter {
    /// Takes values, and keeps their places on the axes. Earlier points have the first claim to
    /// room for their names.
    pub fn new([x_title, y_title]: [&str; 2], mut points: Vec<Point>) -> Self {
        /// The room that a name takes.
        const WIDTH: f64 = 24.0;
        const HEIGHT: f64 = 7.0;
        let x = Axis::covering(x_title, points.iter().map(|point| point.x));
        let y = Axis::covering(y_title, points.iter().map(|point| point.y));
        let mut named: Vec<(f64, f64)> = Vec::new();
        for point in &mut points {
            (point.x, point.y) = (x.place(point.x), y.place(point.y));
            let is_clear =
                |&(x, y): &(f64, f64)| (x - point.x).abs() > WIDTH || (y - point.y).abs() > HEIGHT;
            point.is_named &= named.iter().all(is_clear);
            named.extend(point.is_named.then_some((point.x, point.y)));
        }
        Self { x, y, points }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(values: &[f64]) -> Vec<String> {
        let axis = Axis::covering("", values.iter().copied());
        assert!(values.iter().all(|&value| (0.0..=100.0).contains(&axis.place(value))));
        axis.ticks().into_iter().map(|tick| tick.text).collect()
    }

    #[test]
    fn an_axis_ends_on_round_numbers() {
        assert_eq!(ticks(&[12.0, 97.0]), ["0", "20", "40", "60", "80", "100"]);
        assert_eq!(ticks(&[-0.31, 0.3]), ["-0.4", "-0.2", "0.0", "0.2", "0.4"]);
        assert_eq!(ticks(&[7.0]), ["7", "8"]);
        assert_eq!(ticks(&[]).len(), 6);
    }
}
