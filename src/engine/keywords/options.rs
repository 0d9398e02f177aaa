//! The options of keyword groups.

use super::Keywords;
use crate::engine::options::{InvalidOption, Kind, Overrides, declare_choice, declare_options};

declare_choice!(
    /// Where the overlap of two keywords' results comes from.
    Overlap { Auto = "auto", Counts = "counts", Lists = "lists" }
);

declare_options!(
    /// How to group keywords.
    KeywordOptions {
        /// How many groups you want. Left empty, the threshold decides.
        groups: Option<usize> = None,
            "Number of groups", Everyday, Kind::Integer { min: 1, max: 200 };
        /// How related keywords must be to form a group (λ). Such groups may overlap. Left empty,
        /// Minerva finds groups that do not.
        threshold: Option<f64> = None, "Threshold", Everyday, Kind::SHARE;
        /// How many results to read for each keyword from each source.
        depth: usize = 200, "Results for each keyword", Method, Kind::Integer { min: 10, max: 200 };
        /// Measure overlap by asking how many results each pair of keywords has (counts), or from
        /// the fetched results alone (lists). With auto, counts are used where the calls allow.
        overlap: Overlap = Overlap::Auto, "Overlap", Method, Kind::Choice(Overlap::NAMES);
        /// The most calls to make to each web source.
        max_calls: usize = 200, "Most calls", Method, Kind::Integer { min: 2, max: 2_000 };
        /// The weight of the overlap of results (PR).
        overlap_weight: f64 = 0.6, "Weight of overlap", Tuning, Kind::SHARE;
        /// The weight of the rank of the shared results (RR).
        rank_weight: f64 = 0.2, "Weight of rank", Tuning, Kind::SHARE;
        /// The weight of the shared topic words (SR).
        topic_weight: f64 = 0.2, "Weight of topic words", Tuning, Kind::SHARE;
    }
);

impl KeywordOptions {
    /// Like [`Overrides::resolve`], but a layer that sets a threshold and no number of groups
    /// means to group by threshold, whatever number a weaker layer has.
    pub fn layered(layers: &[&Overrides<Self>]) -> Self {
        let sets = |layer: &Overrides<Self>, name| layer.get(name).is_some_and(|v| !v.is_null());
        let decisive = layers.iter().rfind(|l| sets(l, "groups") || sets(l, "threshold"));
        let mut options = Overrides::resolve(layers);
        if decisive.is_some_and(|layer| !sets(layer, "groups")) {
            options.groups = None;
        }
        options
    }

    /// Refuses values that are each in range but make no sense together.
    pub fn check(&self, keywords: &Keywords) -> Result<(), InvalidOption> {
        if let Some(groups) = self.groups.filter(|&groups| groups > keywords.len()) {
            let expected = format!("at most the number of keywords, {}", keywords.len());
            return Err(InvalidOption::new("groups", expected, groups));
        }
        if self.overlap_weight + self.rank_weight + self.topic_weight == 0.0 {
            return Err(InvalidOption::new("overlap_weight", "at least one weight above 0", 0));
        }
        Ok(())
    }
}
