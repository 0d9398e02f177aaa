//! The matrix of relatedness, ordered so that each group is a block on the diagonal.

use crate::engine::keywords::{KeywordGroups, pairs};
use crate::web::view::hue;

/// The shades in `keywords.css`.
const SHADES: f64 = 7.0;
/// Past this many keywords the cells are too small for their numbers.
const MOST_WITH_NUMBERS: usize = 14;

pub(super) struct HeatMap<'a> {
    pub rows: Vec<Row<'a>>,
    pub has_numbers: bool,
}

pub(super) struct Row<'a> {
    pub keyword: &'a str,
    /// The colour of its first group.
    pub hue: String,
    /// Each relatedness with its shade; nothing on the diagonal.
    pub cells: Vec<Option<(f64, u8)>>,
}

impl<'a> HeatMap<'a> {
    pub fn new(grouped: &'a KeywordGroups) -> Self {
        let KeywordGroups { groups, keywords, relatedness, .. } = grouped;
        let home = |at: usize| groups.iter().position(|g| g.keywords.contains(&keywords[at]));
        let mut order: Vec<usize> = (0..keywords.len()).collect();
        order.sort_by_cached_key(|&at| home(at));
        let strongest = pairs(keywords.len()).map(|(a, b)| relatedness[a][b]).fold(1e-9, f64::max);
        // The root keeps weak links visible beside one very strong one.
        let shaded = |value: f64| (value, (SHADES * (value / strongest).sqrt()).round() as u8);
        let row = |&a: &usize| Row {
            keyword: &keywords[a],
            hue: hue(home(a).unwrap_or_default()),
            cells: order.iter().map(|&b| (a != b).then(|| shaded(relatedness[a][b]))).collect(),
        };
        Self {
            rows: order.iter().map(row).collect(),
            has_numbers: order.len() <= MOST_WITH_NUMBERS,
        }
    }
}
