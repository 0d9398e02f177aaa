//! The experiment's tables in full, for spreadsheets and scripts.

use super::Report;
use crate::documents::sheet::{Cell, Sheet};
use crate::lab::{Measure, Scores};

type Named<'a> = (&'static str, Sheet<'a>);

impl Report<'_> {
    pub(super) fn sheets(&self) -> [Named<'_>; 6] {
        [
            self.summary_sheet(),
            self.run_sheet(),
            self.friedman_sheet(),
            self.wilcoxon_sheet(),
            self.heuristic_sheet(),
            self.option_sheet(),
        ]
    }

    fn summary_sheet(&self) -> Named<'_> {
        let (name, mut sheet) = scored_sheet("summary", &["configuration", "dataset"]);
        let datasets = self.results.plan.datasets();
        for standing in &self.comparison.standings {
            let names = datasets.iter().map(|dataset| dataset.name.as_str());
            let mean = (datasets.len() > 1).then_some(("mean", &standing.overall));
            for (dataset, scores) in names.zip(&standing.by_dataset).chain(mean) {
                let names = [standing.name.as_str(), dataset].map(Cell::from);
                sheet.push(names.into_iter().chain(cells(scores)));
            }
        }
        (name, sheet)
    }

    fn run_sheet(&self) -> Named<'_> {
        let columns = ["configuration", "dataset", "topic", "query", "seed"];
        let (name, mut sheet) = scored_sheet("runs", &columns);
        let plan = self.results.plan;
        for (index, configuration) in plan.configurations().iter().enumerate() {
            for (list, runs) in plan.lists().zip(self.results.runs(index)) {
                let names =
                    [&configuration.name, &list.dataset.name, &list.topic.id, &list.topic.query];
                for run in runs {
                    let names = names.iter().map(|&name| Cell::from(name.as_str()));
                    sheet.push(names.chain([(run.seed as f64).into()]).chain(cells(&run.scores)));
                }
            }
        }
        (name, sheet)
    }

    fn friedman_sheet(&self) -> Named<'_> {
        let columns = ["measure", "configuration", "mean-rank", "chi-squared", "p"];
        let (name, mut sheet) = named_sheet("friedman", columns);
        for &measure in Measure::ALL {
            let Some(test) = self.comparison.friedman(measure) else { continue };
            for (standing, &rank) in self.comparison.standings.iter().zip(&test.mean_ranks) {
                let names = [measure.name(), standing.name.as_str()].map(Cell::from);
                sheet.push(names.into_iter().chain([rank, test.statistic, test.p].map(Cell::from)));
            }
        }
        (name, sheet)
    }

    fn wilcoxon_sheet(&self) -> Named<'_> {
        let columns = ["measure", "better", "worse", "difference", "statistic", "p", "p-holm"];
        let (name, mut sheet) = named_sheet("wilcoxon", columns);
        let named = |place: usize| self.comparison.standings[place].name.as_str();
        for pair in &self.comparison.pairs {
            let names = [self.comparison.measure.name(), named(pair.better), named(pair.worse)];
            let figures = [pair.difference, pair.test.statistic, pair.test.p, pair.adjusted_p];
            sheet.push(names.map(Cell::from).into_iter().chain(figures.map(Cell::from)));
        }
        (name, sheet)
    }

    fn heuristic_sheet(&self) -> Named<'_> {
        let (name, mut sheet) =
            named_sheet("heuristics", ["configuration", "heuristic", "tries", "wins"]);
        for standing in &self.comparison.standings {
            for tally in self.results.tallies(standing.configuration) {
                let name = standing.name.as_str().into();
                sheet.push([name, tally.code.into(), tally.tries.into(), tally.wins.into()]);
            }
        }
        (name, sheet)
    }

    /// Enough to repeat any configuration through the API.
    fn option_sheet(&self) -> Named<'_> {
        let (name, mut sheet) = named_sheet("options", ["configuration", "options"]);
        for configuration in self.results.plan.configurations() {
            let options = serde_json::json!(configuration.options).to_string();
            sheet.push([configuration.name.as_str().into(), options.into()]);
        }
        (name, sheet)
    }
}

fn named_sheet<'a>(
    name: &'static str,
    columns: impl IntoIterator<Item = &'static str>,
) -> Named<'a> {
    (name, Sheet::new(name, columns))
}

fn scored_sheet<'a>(name: &'static str, first_columns: &[&'static str]) -> Named<'a> {
    named_sheet(name, first_columns.iter().chain(Measure::NAMES).copied())
}

fn cells<'a>(scores: &Scores) -> impl Iterator<Item = Cell<'a>> {
    Measure::ALL.iter().map(|&measure| scores.get(measure).map_or("".into(), Cell::from))
}
