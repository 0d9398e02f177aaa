//! Plots of how the search for folders went: the best fitness by step, and each heuristic's wins.

use std::cmp::Reverse;

use askama::Template;

use crate::engine::cluster::search::{Tally, Trace};
use crate::web::Page;

const SHOWN_HEURISTICS: usize = 10;

#[derive(Template)]
#[template(path = "view/trace.html")]
pub struct TracePlots<'a> {
    pub page: &'a Page,
    pub trace: &'a Trace,
}

impl TracePlots<'_> {
    /// The first and the final fitness, which are the top and the bottom of the plot.
    fn range(&self) -> Option<(f64, f64)> {
        Some((shown(self.trace.best.first()?.fitness), shown(self.trace.best.last()?.fitness)))
    }

    /// An SVG path in a box of 100 by 100.
    fn staircase(&self) -> String {
        let (first, last) = self.range().unwrap_or_default();
        let mut path = String::new();
        for improvement in &self.trace.best {
            let x = 100.0 * improvement.step as f64 / self.trace.steps.max(1) as f64;
            let gained = (first - shown(improvement.fitness)) / (first - last);
            let y = if gained.is_finite() { 100.0 * gained } else { 0.0 };
            path += &if path.is_empty() {
                format!("M{x:.1} {y:.1}")
            } else {
                format!("H{x:.1}V{y:.1}")
            };
        }
        path + "H100"
    }

    fn winners(&self) -> Vec<&Tally> {
        let mut tried: Vec<_> = self.trace.heuristics.iter().filter(|one| one.tries > 0).collect();
        tried.sort_by_key(|one| (Reverse(one.wins), one.tries));
        tried.truncate(SHOWN_HEURISTICS);
        tried
    }

    fn most_wins(&self) -> usize {
        self.trace.heuristics.iter().map(|one| one.wins).fold(1, usize::max)
    }
}

/// To the three decimals of the scale, so that rounding errors are not drawn as gains.
fn shown(fitness: f64) -> f64 {
    (fitness * 1e3).round() / 1e3
}
