//! What an experiment will run: every configuration on every list with every seed.

use super::{Dataset, LabError, Topic};
use crate::engine::Options;
use crate::engine::cluster::search::Heuristic;
use crate::engine::options::{Algorithm, Declared, InvalidOption, Overrides};

/// Every pair of configurations is tested, so their number has to stay modest.
const MAX_CONFIGURATIONS: usize = 500;
/// A worksheet holds about this many rows, and each run has one.
const MAX_RUNS: usize = 1_000_000;

/// Options under the name that the reports give them.
#[derive(Debug, Clone, PartialEq)]
pub struct Configuration {
    pub name: String,
    pub options: Options,
}

/// A configuration while it is being put together.
#[derive(Clone, Default)]
struct Draft {
    name: Vec<String>,
    overrides: Overrides<Options>,
}

impl Configuration {
    /// Each entry of `compared`, such as `algorithm=stc labeler=frequent-phrases`, in every
    /// combination with the values of `varied`, such as `objective=bic,bbic` or `heuristics=all`.
    /// `+` joins the items of a list. All start from `base`.
    pub fn expand(
        base: &Overrides<Options>,
        compared: &[String],
        varied: &[String],
    ) -> Result<Vec<Self>, InvalidOption> {
        let mut drafts =
            compared.iter().map(|text| Draft::parse(text)).collect::<Result<Vec<_>, _>>()?;
        if drafts.is_empty() {
            drafts.push(Draft::default());
        }
        for axis in varied {
            let (option, values) = split_setting("vary", axis)?;
            let values = values_of(option, values);
            check_count("configurations", drafts.len() * values.len(), MAX_CONFIGURATIONS)?;
            let combinations = drafts
                .iter()
                .flat_map(|draft| values.iter().map(|value| draft.clone().with(option, value)));
            drafts = combinations.collect::<Result<_, _>>()?;
        }
        check_count("configurations", drafts.len(), MAX_CONFIGURATIONS)?;
        Ok(drafts.into_iter().map(|draft| draft.finish(base)).collect())
    }
}

impl Draft {
    fn parse(text: &str) -> Result<Self, InvalidOption> {
        text.split_whitespace().filter(|&word| word != "default").try_fold(
            Self::default(),
            |draft, setting| {
                let (option, value) = split_setting("compare", setting)?;
                draft.with(option, value)
            },
        )
    }

    fn with(mut self, option: &str, value: &str) -> Result<Self, InvalidOption> {
        let option = option.replace('-', "_");
        self.overrides.set_text(&option, &value.replace('+', ","))?;
        // The name of an algorithm or a heuristic speaks for itself; a bare number would not.
        let speaks = value.starts_with(char::is_alphabetic)
            && !["true", "false", "auto", "none"].contains(&value);
        self.name.push(if speaks { value.to_owned() } else { format!("{option}={value}") });
        Ok(self)
    }

    fn finish(self, base: &Overrides<Options>) -> Configuration {
        let mut options = Overrides::resolve(&[base, &self.overrides]);
        // GBHS-Rank has no use for a list of heuristics, and would give the same runs for each.
        let names_algorithm =
            [base, &self.overrides].iter().any(|it| it.get("algorithm").is_some());
        if !options.heuristics.is_empty() && !names_algorithm {
            options.algorithm = Algorithm::HyperHeuristic;
        }
        let name = if self.name.is_empty() { "default".to_owned() } else { self.name.join(" ") };
        Configuration { name, options }
    }
}

fn split_setting<'a>(flag: &str, text: &'a str) -> Result<(&'a str, &'a str), InvalidOption> {
    text.split_once('=').ok_or_else(|| InvalidOption::new(flag, "OPTION=VALUE", text))
}

fn values_of(option: &str, values: &str) -> Vec<String> {
    match (values, Options::declaration(option).and_then(|known| known.kind.choices())) {
        ("all", _) if option == "heuristics" => Heuristic::all().map(|it| it.to_string()).collect(),
        ("all", Some(choices)) => choices.iter().map(|&choice| choice.to_owned()).collect(),
        _ => values.split(',').map(|value| value.trim().to_owned()).collect(),
    }
}

fn check_count(name: &str, count: usize, limit: usize) -> Result<(), InvalidOption> {
    if (1..=limit).contains(&count) {
        Ok(())
    } else {
        Err(InvalidOption::new(name, format!("from 1 to {limit}"), count))
    }
}

/// One topic and the data set that it belongs to.
#[derive(Debug, Clone, Copy)]
pub struct List<'a> {
    pub dataset: &'a Dataset,
    pub topic: &'a Topic,
}

/// An experiment of at least one run.
#[derive(Debug, Clone)]
pub struct Plan {
    datasets: Vec<Dataset>,
    configurations: Vec<Configuration>,
    seeds: usize,
}

impl Plan {
    /// The seeds count up from each configuration's own.
    pub fn new(
        datasets: Vec<Dataset>,
        configurations: Vec<Configuration>,
        seeds: usize,
    ) -> Result<Self, LabError> {
        let plan = Self { datasets, configurations, seeds };
        check_count("seeds", seeds, MAX_RUNS)?;
        check_count("runs", plan.run_count(), MAX_RUNS)?;
        Ok(plan)
    }

    pub fn datasets(&self) -> &[Dataset] {
        &self.datasets
    }

    pub fn configurations(&self) -> &[Configuration] {
        &self.configurations
    }

    pub fn seeds(&self) -> usize {
        self.seeds
    }

    pub fn lists(&self) -> impl Iterator<Item = List<'_>> {
        let datasets = self.datasets.iter();
        datasets.flat_map(|dataset| dataset.topics.iter().map(move |topic| List { dataset, topic }))
    }

    pub fn run_count(&self) -> usize {
        self.lists().count() * self.configurations.len() * self.seeds
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::engine::options::ObjectiveKind;

    fn expand(compared: &[&str], varied: &[&str]) -> Result<Vec<Configuration>, InvalidOption> {
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect::<Vec<_>>();
        let mut base = Overrides::default();
        base.set("preset", "thesis")?;
        Configuration::expand(&base, &owned(compared), &owned(varied))
    }

    #[test]
    fn compared_settings_combine_with_every_varied_value() {
        let all = expand(&["default", "objective=bic islands=2"], &["memory-size=3,4"]).unwrap();
        let names: Vec<_> = all.iter().map(|configuration| &configuration.name).collect();
        assert_eq!(names[..2], ["memory_size=3", "memory_size=4"]);
        assert_eq!(names[3], "bic islands=2 memory_size=4");
        let (first, last) = (&all[0].options, &all[3].options);
        assert_eq!((first.objective, first.memory_size), (ObjectiveKind::Bbic, Some(3)));
        assert_eq!((last.objective, last.islands), (ObjectiveKind::Bic, 2));
    }

    #[test]
    fn all_stands_for_every_choice_or_heuristic() {
        let all = expand(&[], &["heuristics=all", "selection=all"]).unwrap();
        assert_eq!(all.len(), 97 * 4);
        assert!(all.iter().all(|it| it.options.algorithm == Algorithm::HyperHeuristic));
        let pair = expand(&[], &["heuristics=BH-RR+CA"]).unwrap();
        assert_eq!(pair[0].options.heuristics, ["BH-RR", "CA"]);
    }

    #[test]
    fn faults_are_named() {
        let fault = |compared, varied| expand(compared, varied).unwrap_err().name;
        assert_eq!(fault(&["lingo"], &[]), "compare");
        assert_eq!(fault(&[], &["objective=bic,best"]), "objective");
        assert_eq!(fault(&[], &["heuristics=all", "algorithm=all"]), "configurations");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_gives_named_configurations_or_an_error(
            text in "(seed|heuristics|objective|é)?=?((all|CA|bic|7|=| )[,+]?){0,3}",
        ) {
            for outcome in [expand(&[text.as_str()], &[]), expand(&[], &[text.as_str()])] {
                let Ok(all) = outcome else { continue };
                prop_assert!(!all.is_empty() && all.iter().all(|it| !it.name.is_empty()));
            }
        }
    }
}
