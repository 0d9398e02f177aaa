//! From a matrix of relatedness to groups: the paper's two ways (section 3), and a default.

use std::collections::BTreeSet;

use super::pairs;
use crate::engine::{Cancel, EngineError};

/// The paper's λ, for counts from the whole web.
const PAPER_THRESHOLD: f64 = 0.08;
/// Below this, relatedness is a stray shared word or two.
const LEAST_THRESHOLD: f64 = 0.01;
/// n related keywords have 2ⁿ subgroups, so no more than this many are tried.
const MAX_CANDIDATES: usize = 20_000;

type Group = Vec<usize>;

/// Cuts the weakest links until `count` components remain, or each keyword stands alone. Joining
/// the strongest links first gives the same components. Of equal links, the earlier holds.
pub(super) fn by_count(matrix: &[Vec<f64>], count: usize) -> Vec<Group> {
    let mut links: Vec<_> = pairs(matrix.len()).collect();
    links.sort_by(|&(a, b), &(c, d)| matrix[c][d].total_cmp(&matrix[a][b]));
    let mut leaders: Vec<usize> = (0..matrix.len()).collect();
    let mut components = matrix.len();
    for (a, b) in links {
        let (kept, joined) = (leaders[a], leaders[b]);
        if components > count && kept != joined {
            leaders.iter_mut().filter(|leader| **leader == joined).for_each(|l| *l = kept);
            components -= 1;
        }
    }
    let led_by = |leader| (0..matrix.len()).filter(|&at| leaders[at] == leader).collect::<Group>();
    (0..matrix.len()).map(led_by).filter(|group| !group.is_empty()).collect()
}

/// For when the user gives neither a threshold nor a number: joins the two groups with the highest
/// mean link while that reaches `threshold`. Few documents have three keywords at once, so on a
/// small index cliques would break a theme into overlapping pairs.
pub(super) fn by_mean_link(matrix: &[Vec<f64>], threshold: f64) -> Vec<Group> {
    let mut groups: Vec<Group> = (0..matrix.len()).map(|keyword| vec![keyword]).collect();
    loop {
        let link = |(a, b): (usize, usize)| {
            let links =
                groups[a].iter().flat_map(|&x| groups[b].iter().map(move |&y| matrix[x][y]));
            (links.sum::<f64>() / (groups[a].len() * groups[b].len()) as f64, a, b)
        };
        let best = pairs(groups.len()).map(link).max_by(|x, y| x.0.total_cmp(&y.0));
        let Some((_, a, b)) = best.filter(|best| best.0 >= threshold) else { return groups };
        let joined = groups.remove(b);
        groups[a].extend(joined);
        groups[a].sort_unstable();
    }
}

/// Short lists overlap far less than whole indexes do, so the paper's threshold is lowered to a
/// fifth of the usual keyword's strongest link.
pub(super) fn threshold_for(matrix: &[Vec<f64>]) -> f64 {
    let mut strongest = vec![0.0_f64; matrix.len()];
    for (a, b) in pairs(matrix.len()) {
        strongest[a] = strongest[a].max(matrix[a][b]);
        strongest[b] = strongest[b].max(matrix[a][b]);
    }
    strongest.sort_by(f64::total_cmp);
    let usual = strongest.get(strongest.len() / 2).copied().unwrap_or_default();
    ((usual / 5.0 * 1e3).round() / 1e3).clamp(LEAST_THRESHOLD, PAPER_THRESHOLD)
}

pub(super) struct Grown {
    pub groups: Vec<Group>,
    pub is_bounded: bool,
}

/// Grows groups level by level, and returns those that are part of no larger one.
pub(super) fn by_threshold(
    matrix: &[Vec<f64>],
    threshold: f64,
    relate: &dyn Fn(&[usize]) -> f64,
    cancel: &Cancel,
) -> Result<Grown, EngineError> {
    let holds = |group: &[usize]| match *group {
        [a, b] => matrix[a][b] >= threshold,
        _ => relate(group) >= threshold,
    };
    let mut level: BTreeSet<Group> = (0..matrix.len()).map(|keyword| vec![keyword]).collect();
    let mut groups = Vec::<Group>::new();
    let mut allowed = MAX_CANDIDATES + pairs(matrix.len()).count();
    while !level.is_empty() {
        let mut next = BTreeSet::new();
        for candidate in candidates(&level, matrix.len()) {
            cancel.check()?;
            if allowed == 0 {
                let grown = grow_greedily(matrix, &level, threshold, &holds, cancel)?;
                groups.retain(|group| !grown.iter().any(|large| contains(large, group)));
                groups.extend(grown);
                return Ok(Grown { groups, is_bounded: true });
            }
            allowed -= 1;
            if holds(&candidate) {
                next.insert(candidate);
            }
        }
        for part in next.iter().flat_map(|group| one_smaller(group)) {
            level.remove(&part);
        }
        groups.extend(std::mem::replace(&mut level, next));
    }
    Ok(Grown { groups, is_bounded: false })
}

/// The groups one larger than those of a level, all of whose parts are in that level.
fn candidates(level: &BTreeSet<Group>, keyword_count: usize) -> impl Iterator<Item = Group> {
    let extended = level.iter().flat_map(move |group| {
        let after = group.last().map_or(0, |last| last + 1);
        (after..keyword_count).map(move |keyword| [group.as_slice(), &[keyword]].concat())
    });
    extended.filter(|candidate| one_smaller(candidate).all(|part| level.contains(&part)))
}

fn one_smaller(group: &[usize]) -> impl Iterator<Item = Group> {
    (0..group.len()).map(|left_out| [&group[..left_out], &group[left_out + 1..]].concat())
}

fn contains(large: &[usize], small: &[usize]) -> bool {
    small.iter().all(|keyword| large.contains(keyword))
}

/// Covers the keywords of a level with few groups, each grown until no keyword can join it.
fn grow_greedily(
    matrix: &[Vec<f64>],
    level: &BTreeSet<Group>,
    threshold: f64,
    holds: &dyn Fn(&[usize]) -> bool,
    cancel: &Cancel,
) -> Result<Vec<Group>, EngineError> {
    let weakest = |group: &[usize], keyword: usize| {
        group.iter().map(|&member| matrix[member][keyword]).fold(f64::INFINITY, f64::min)
    };
    let firmness = |group: &Group| group.iter().map(|&member| weakest(group, member)).sum::<f64>();
    let mut seeds: Vec<_> = level.iter().map(|group| (firmness(group), group)).collect();
    seeds.sort_by(|a, b| b.0.total_cmp(&a.0));

    let (mut grown, mut is_covered) = (Vec::new(), vec![false; matrix.len()]);
    for (_, seed) in seeds {
        if seed.iter().all(|&keyword| is_covered[keyword]) {
            continue;
        }
        let mut others: Vec<_> = (0..matrix.len()).filter(|other| !seed.contains(other)).collect();
        others.sort_by(|&a, &b| weakest(seed, b).total_cmp(&weakest(seed, a)));
        let mut group = seed.clone();
        for other in others {
            cancel.check()?;
            let larger = [group.as_slice(), &[other]].concat();
            if weakest(&group, other) >= threshold && holds(&larger) {
                group = larger;
            }
        }
        group.sort_unstable();
        group.iter().for_each(|&keyword| is_covered[keyword] = true);
        grown.push(group);
    }
    Ok(grown)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Fig. 2, for keywords A to E.
    fn papers_matrix() -> Vec<Vec<f64>> {
        vec![
            vec![1.0, 0.6, 0.7, 0.3, 0.4],
            vec![0.6, 1.0, 0.8, 0.2, 0.3],
            vec![0.7, 0.8, 1.0, 0.6, 0.4],
            vec![0.3, 0.2, 0.6, 1.0, 0.6],
            vec![0.4, 0.3, 0.4, 0.6, 1.0],
        ]
    }

    fn letters(groups: &[Group]) -> Vec<String> {
        let spell = |group: &Group| group.iter().map(|&at| char::from(b'A' + at as u8)).collect();
        groups.iter().map(spell).collect::<BTreeSet<String>>().into_iter().collect()
    }

    #[test]
    fn the_papers_matrix_has_five_related_pairs_and_one_candidate_triple() {
        for (of_triple, expected) in
            [(0.4, vec!["AB", "AC", "BC", "CD", "DE"]), (0.5, vec!["ABC", "CD", "DE"])]
        {
            let tried = RefCell::new(Vec::new());
            let relate = |group: &[usize]| {
                tried.borrow_mut().push(group.to_vec());
                of_triple
            };
            let grown = by_threshold(&papers_matrix(), 0.5, &relate, &Cancel::default()).unwrap();
            assert_eq!(letters(&tried.borrow()), ["ABC"]);
            assert_eq!(letters(&grown.groups), expected);
        }
    }

    #[test]
    fn the_papers_matrix_splits_at_its_weakest_links() {
        assert_eq!(letters(&by_count(&papers_matrix(), 3)), ["ABC", "D", "E"]);
        assert_eq!(letters(&by_count(&papers_matrix(), 2)), ["ABCD", "E"]);
    }

    #[test]
    fn mean_links_give_groups_that_do_not_overlap() {
        assert_eq!(letters(&by_mean_link(&papers_matrix(), 0.5)), ["ABC", "DE"]);
    }

    #[test]
    fn large_cliques_are_found_without_trying_their_subgroups() {
        let row = |a: usize| (0..80).map(|b| f64::from(a / 40 == b / 40)).collect();
        let matrix: Vec<Vec<f64>> = (0..80).map(row).collect();
        let grown = by_threshold(&matrix, 0.5, &|_| 1.0, &Cancel::default()).unwrap();
        assert!(grown.is_bounded);
        assert_eq!(grown.groups, [Vec::from_iter(0..40), Vec::from_iter(40..80)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn groups_are_maximal_cliques_that_cover_the_keywords(
            links in prop::collection::vec(0.0..1.0, 21),
            count in 1..=7_usize,
        ) {
            let mut matrix = vec![vec![1.0; 7]; 7];
            for ((a, b), link) in pairs(7).zip(links) {
                (matrix[a][b], matrix[b][a]) = (link, link);
            }
            let groups = by_threshold(&matrix, 0.5, &|_| 1.0, &Cancel::default()).unwrap().groups;
            for (keyword, links) in matrix.iter().enumerate() {
                prop_assert!(groups.iter().any(|group| group.contains(&keyword)));
                for group in &groups {
                    let is_linked = group.iter().all(|&member| links[member] >= 0.5);
                    prop_assert_eq!(is_linked, group.contains(&keyword));
                }
            }
            let parts = by_count(&matrix, count);
            prop_assert_eq!((parts.len(), parts.concat().len()), (count, 7));
        }
    }
}
