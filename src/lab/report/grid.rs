//! Tables of rounded figures, for people to read.

use std::fmt;

use super::Report;
use crate::lab::{Measure, Scores};

const MISSING: &str = "–";

/// Each row starts with its name.
#[derive(Debug, Clone)]
pub struct Grid {
    pub headers: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    pub fn of_scores<'a>(
        corner: &str,
        measures: &[Measure],
        rows: impl Iterator<Item = (&'a str, &'a Scores)>,
    ) -> Self {
        let rows: Vec<_> = rows.collect();
        let mut grid = Self::of_names(corner, rows.iter().map(|&(name, _)| name));
        for &measure in measures {
            let values = rows.iter().map(|(_, scores)| Some(figure(measure, scores.get(measure)?)));
            grid.add_column(measure.title(), values);
        }
        grid
    }

    pub fn of_names<'a>(corner: &str, names: impl Iterator<Item = &'a str>) -> Self {
        Self { headers: vec![corner.into()], rows: names.map(|name| vec![name.into()]).collect() }
    }

    pub fn add_column(&mut self, header: &str, cells: impl Iterator<Item = Option<String>>) {
        self.headers.push(header.into());
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell.unwrap_or_else(|| MISSING.into()));
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let lines = || std::iter::once(&self.headers).chain(&self.rows);
        let widths: Vec<usize> = (0..self.headers.len())
            .map(|column| lines().map(|line| line[column].chars().count()).max().unwrap_or(0))
            .collect();
        for line in lines() {
            write!(formatter, "{:1$}", line[0], widths[0])?;
            for (cell, &width) in line.iter().zip(&widths).skip(1) {
                write!(formatter, "  {cell:>width$}")?;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}

impl Report<'_> {
    /// The overall means, with each configuration's mean rank and its test against the best.
    pub(super) fn ranking_grid(&self, measures: &[Measure]) -> Grid {
        let (comparison, standings) = (&self.comparison, &self.comparison.standings);
        let corner = match self.results.plan.datasets() {
            [only] => only.name.as_str(),
            _ => "mean",
        };
        let rows = standings.iter().map(|standing| (standing.name.as_str(), &standing.overall));
        let mut grid = Grid::of_scores(corner, measures, rows);
        if let Some(friedman) = comparison.friedman(comparison.measure) {
            grid.add_column("Rank", ranks(&friedman.mean_ranks));
            let tests = || (0..standings.len()).map(|place| comparison.against_best(place));
            grid.add_column("p", tests().map(|pair| Some(probability(pair?.test.p))));
            grid.add_column("p (Holm)", tests().map(|pair| Some(probability(pair?.adjusted_p))));
        }
        grid
    }

    /// One for each data set, unless there is only one and the ranking shows it.
    pub(super) fn dataset_grids(&self, measures: &[Measure]) -> Vec<Grid> {
        let datasets = self.results.plan.datasets();
        (datasets.iter().enumerate().filter(|_| datasets.len() > 1))
            .map(|(index, dataset)| {
                let standings = self.comparison.standings.iter();
                let rows = standings.map(|it| (it.name.as_str(), &it.by_dataset[index]));
                Grid::of_scores(&dataset.name, measures, rows)
            })
            .collect()
    }

    /// The mean rank by every measure.
    pub(super) fn friedman_grid(&self) -> Grid {
        let names = self.comparison.standings.iter().map(|standing| standing.name.as_str());
        let mut grid = Grid::of_names("Mean rank", names.chain(["Friedman's p"]));
        for &measure in Measure::ALL {
            if let Some(test) = self.comparison.friedman(measure) {
                let cells = ranks(&test.mean_ranks).chain([Some(probability(test.p))]);
                grid.add_column(measure.title(), cells);
            }
        }
        grid
    }
}

fn ranks(mean_ranks: &[f64]) -> impl Iterator<Item = Option<String>> {
    mean_ranks.iter().map(|rank| Some(format!("{rank:.2}")))
}

pub fn figure(measure: Measure, value: f64) -> String {
    let decimals = match measure {
        Measure::Steps => 0,
        Measure::Fitness | Measure::Time => 2,
        _ => 1,
    };
    format!("{value:.decimals$}")
}

pub fn probability(p: f64) -> String {
    if p >= 0.001 || p == 0.0 { format!("{p:.3}") } else { format!("{p:.0e}") }
}
