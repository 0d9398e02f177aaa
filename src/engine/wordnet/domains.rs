//! Infers the subjects that each synset belongs to, while the table is built.
//!
//! WordNet marks "inning" as a term of baseball, but leaves "team" and nineteen synsets in twenty
//! unmarked. The marks are therefore spread along its pointers and through the words of its
//! definitions, and a synset keeps the subjects that reach it more than they reach most.

use rustc_hash::FxHashMap;

use super::chances;

/// A synset is a domain when at least this many are marked with it.
const LEAST_MEMBERS: usize = 5;
const ROUNDS: usize = 6;
/// The share of a synset's own marks in each round; the rest comes from its neighbours.
const OWN_SHARE: f32 = 0.25;
/// How many domains a synset carries between rounds, and how many it keeps in the end.
const CARRIED: usize = 12;
const KEPT: usize = 5;
const LEAST_STRENGTH: f32 = 0.08;
/// A word in more definitions than this share, such as "used", says nothing of the subject.
const COMMON_WORD: f32 = 0.012;

/// Tags below this are relations. From here up, they hold the square root of a strength.
const FIRST_TAG: u8 = 16;
const TAG_SCALE: f32 = 80.0;

/// A synset. Others are named by their position among the entries.
pub struct Entry<'a> {
    pub pointers: Vec<(&'a str, usize)>,
    pub gloss: &'a str,
}

/// Synsets or domains, with weights.
type Weighted = Vec<(usize, f32)>;

pub fn strength(tag: u8) -> Option<f32> {
    Some((f32::from(tag.checked_sub(FIRST_TAG)?) / TAG_SCALE).powi(2))
}

/// For each entry, its domains with the tags of their strengths. `senses` gives a word's entries
/// with their tag counts, the highest first.
pub fn infer(
    entries: &[Entry],
    senses: impl Fn(&str) -> Vec<(usize, u8)>,
) -> Vec<Vec<(u8, usize)>> {
    let members = |synset: usize| {
        entries[synset].pointers.iter().filter(|pointer| pointer.0 == "-c").map(|pointer| pointer.1)
    };
    let domains: Vec<usize> =
        (0..entries.len()).filter(|&synset| members(synset).count() >= LEAST_MEMBERS).collect();
    let mut marks = vec![Weighted::new(); entries.len()];
    for (domain, &synset) in domains.iter().enumerate() {
        members(synset).chain([synset]).for_each(|member| marks[member].push((domain, 1.0)));
    }

    let graph = link(entries, senses);
    let mut shares = marks.clone();
    for _ in 0..ROUNDS {
        let spread = |(own, links)| spread(own, links, &shares, domains.len());
        shares = marks.iter().zip(&graph).map(spread).collect();
    }

    let mut usual = vec![0.0; domains.len()];
    let total: f64 = graph.iter().map(|links| f64::from(degree(links))).sum();
    for (shares, links) in shares.iter().zip(&graph) {
        for &(domain, share) in shares {
            usual[domain] += f64::from(share * degree(links)) / total;
        }
    }
    let keep = |shares: &Weighted| {
        let strength = |&(domain, share): &(usize, f32)| {
            (domain, share.sqrt() * (share / usual[domain] as f32).ln())
        };
        let strong = shares.iter().map(strength).filter(|domain| domain.1 >= LEAST_STRENGTH);
        let tag = |strength: f32| FIRST_TAG.saturating_add((strength.sqrt() * TAG_SCALE) as u8);
        heaviest(strong.collect(), KEPT).iter().map(|d| (tag(d.1), domains[d.0])).collect()
    };
    shares.iter().map(keep).collect()
}

fn degree(links: &Weighted) -> f32 {
    links.iter().map(|link| link.1).sum()
}

fn heaviest(mut weighted: Weighted, count: usize) -> Weighted {
    weighted.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    weighted.truncate(count);
    weighted
}

fn spread(own: &Weighted, links: &Weighted, shares: &[Weighted], domains: usize) -> Weighted {
    let mut sums = vec![0.0; domains];
    own.iter().for_each(|&(domain, _)| sums[domain] = OWN_SHARE);
    let scale = (1.0 - OWN_SHARE) / degree(links);
    for &(neighbour, weight) in links {
        for &(domain, share) in &shares[neighbour] {
            sums[domain] += scale * weight * share;
        }
    }
    heaviest(sums.into_iter().enumerate().filter(|domain| domain.1 > 0.0).collect(), CARRIED)
}

/// Each entry's neighbours: where it points, what its definition mentions, and what mentions it.
fn link(entries: &[Entry], senses: impl Fn(&str) -> Vec<(usize, u8)>) -> Vec<Weighted> {
    let mut graph = vec![Weighted::new(); entries.len()];
    let mut mentions = FxHashMap::<String, Weighted>::default();
    for (synset, entry) in entries.iter().enumerate() {
        for &(symbol, target) in &entry.pointers {
            match symbol {
                // A region or a manner of use is not a subject.
                ";r" | "-r" | ";u" | "-u" => {}
                ";c" | "-c" => graph[synset].push((target, 3.0)),
                _ => graph[synset].push((target, 1.0)),
            }
        }
        let (definition, examples) = entry.gloss.split_once('"').unwrap_or((entry.gloss, ""));
        for (text, weight) in [(definition, 1.0), (examples, 0.5)] {
            for word in text.split(|c: char| !c.is_ascii_alphabetic()).filter(|w| w.len() > 2) {
                mentions.entry(word.to_ascii_lowercase()).or_default().push((synset, weight));
            }
        }
    }
    let mut mentions: Vec<_> = mentions.into_iter().collect();
    mentions.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    for (word, glosses) in mentions {
        let share = glosses.len() as f32 / entries.len() as f32;
        if share > COMMON_WORD {
            continue;
        }
        let senses = senses(&word);
        let likely = senses.iter().zip(chances(senses.iter().map(|sense| sense.1)));
        for (&(meaning, _), chance) in likely.filter(|sense| sense.1 > 0.1) {
            for &(synset, weight) in &glosses {
                let weight = weight * chance * -share.ln() / 8.0;
                graph[synset].push((meaning, weight));
                graph[meaning].push((synset, weight / 2.0));
            }
        }
    }
    graph
}
