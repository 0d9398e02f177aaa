//! Maps words and phrases to what they are about, by WordNet or by the user's own ontology.

use rustc_hash::FxHashMap;

use super::Domain;
use crate::engine::text::{Analyzer, Language};
use crate::engine::wordnet::{self, Relation, Synset};

const SENSES: usize = 5;
/// Less likely senses add more noise than meaning.
const LEAST_CHANCE: f32 = 0.08;
/// How far up from "jaguar" its kinds go: big cat, feline, carnivore.
const KIND_LEVELS: usize = 3;
/// A subdomain such as baseball passes this share on to its domain, sport.
const PARENT_SHARE: f32 = 0.5;
/// How much likelier a named instance is when the word has a capital, and less so without.
const CAPITAL_ODDS: f32 = 4.0;
/// Of WordNet's phrases, only names such as "New York" say much more than their words do.
const NAME_WORDS: usize = 2;
/// A user's keyword counts as much as a word that WordNet itself marks with a domain.
const OWN_STRENGTH: f32 = 3.0;

/// Something that a word can be about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Concept<'a> {
    /// A domain or subdomain, by name.
    Domain(&'a str),
    /// A thing's own synset, or something it is a kind or a part of.
    Kind(Synset),
    /// The type of a named entity.
    Entity(&'static str),
}

pub(super) type Meaning<'a> = Vec<(Concept<'a>, f32)>;

/// For each domain met so far, its name and then those of the domains that it lies in.
type Lineages = FxHashMap<Synset, Vec<&'static str>>;

pub(super) enum Ontology<'a> {
    WordNet {
        domains: Lineages,
    },
    Custom {
        /// By the terms of a keyword, joined with spaces.
        meanings: FxHashMap<String, Meaning<'a>>,
        longest: usize,
    },
    /// WordNet knows only English, and would misread the words of another language.
    None,
}

impl<'a> Ontology<'a> {
    pub fn new(domains: &'a [Domain], language: Language) -> Self {
        if domains.is_empty() {
            let is_english = language == Language::ENGLISH;
            return if is_english {
                Self::WordNet { domains: Default::default() }
            } else {
                Self::None
            };
        }
        let analyzer = Analyzer::new(language);
        let (mut meanings, mut longest) = (FxHashMap::<_, Meaning>::default(), 1);
        // "Sport" on one line and "sports" on the next are one domain, named as it was first.
        let mut spellings = FxHashMap::default();
        let mut usual = |name: &'a String| -> &'a str {
            let key = Some(analyzer.terms(name)).filter(|terms| !terms.is_empty());
            key.map_or(name, |key| *spellings.entry(key).or_insert(name))
        };
        for entry in domains {
            let names: Vec<&str> =
                [&entry.domain].into_iter().chain(&entry.subdomain).map(&mut usual).collect();
            for (at, phrase) in entry.phrases().enumerate() {
                let terms = analyzer.terms(phrase);
                longest = longest.max(terms.len());
                let meaning = meanings.entry(terms.join(" ")).or_default();
                // The domain's own name does not point to any one of its subdomains.
                for &name in names.iter().take(at + 1) {
                    meaning.push((Concept::Domain(name), OWN_STRENGTH));
                }
            }
        }
        for meaning in meanings.values_mut() {
            let mut seen = rustc_hash::FxHashSet::default();
            meaning.retain(|concept| seen.insert(concept.0));
        }
        Self::Custom { meanings, longest }
    }

    /// The most words in a phrase that starts with this one and is worth looking up.
    pub fn longest_phrase(&self, first: &str) -> usize {
        match self {
            Self::WordNet { .. } if first.starts_with(char::is_uppercase) => NAME_WORDS,
            Self::Custom { longest, .. } => *longest,
            Self::WordNet { .. } | Self::None => 1,
        }
    }

    /// What a word or phrase is about, given as it was written and as terms.
    pub fn meaning(&mut self, written: &str, terms: &str) -> Meaning<'a> {
        match self {
            Self::WordNet { domains } => wordnet_meaning(written, domains),
            Self::Custom { meanings, .. } => meanings.get(terms).cloned().unwrap_or_default(),
            Self::None => Meaning::new(),
        }
    }
}

fn wordnet_meaning(written: &str, domains: &mut Lineages) -> Meaning<'static> {
    let mut senses = wordnet::senses(written.trim_end_matches("'s").trim_end_matches("’s"));
    senses.truncate(SENSES);
    let mut chances = wordnet::chances(senses.iter().map(|sense| sense.count));
    let odds =
        if written.starts_with(char::is_uppercase) { CAPITAL_ODDS } else { 1.0 / CAPITAL_ODDS };
    for (sense, chance) in senses.iter().zip(&mut chances) {
        *chance *= if is_named(sense.synset) { odds } else { 1.0 };
    }
    let sum: f32 = chances.iter().sum();

    let mut meaning = Meaning::with_capacity(16 * senses.len());
    for (sense, chance) in senses.iter().zip(chances) {
        let (synset, chance) = (sense.synset, chance / sum);
        if chance < LEAST_CHANCE {
            continue;
        }
        for (domain, strength) in synset.domains() {
            let mut weight = chance * strength;
            for name in domains.entry(domain).or_insert_with(|| lineage(domain)) {
                meaning.push((Concept::Domain(name), weight));
                weight = PARENT_SHARE * chance * strength;
            }
        }
        let nouns = [synset].into_iter().chain(synset.related(Relation::Noun).take(2));
        let kinds = ancestors(nouns.collect(), KIND_LEVELS).into_iter();
        meaning.extend(kinds.map(|kind| (Concept::Kind(kind), chance)));
        if is_named(synset) {
            meaning.push((Concept::Entity(entity_type(synset)), chance));
            meaning
                .extend(synset.related(Relation::PartOf).map(|all| (Concept::Kind(all), chance)));
        }
    }
    meaning
}

/// WordNet lists organisations as kinds, not instances, but spells them with a capital.
fn is_named(synset: Synset) -> bool {
    synset.is_instance()
        || synset.name().starts_with(char::is_uppercase) && synset.category() == "noun.group"
}

/// The types that the paper's experiment counts, as far as WordNet tells them apart.
fn entity_type(synset: Synset) -> &'static str {
    match synset.category() {
        "noun.person" => "person",
        "noun.group" => "organization",
        "noun.location" => "geopolitical entity",
        "noun.object" => "location",
        "noun.artifact" => "facility",
        _ => "other",
    }
}

/// Some synsets and what they are kinds of, up to `levels` above them.
fn ancestors(mut found: Vec<Synset>, levels: usize) -> Vec<Synset> {
    let mut level = 0..found.len();
    found.reserve(4 * levels);
    for _ in 0..levels {
        for at in level.clone() {
            for parent in found[at].parents() {
                if !found.contains(&parent) {
                    found.push(parent);
                }
            }
        }
        level = level.end..found.len();
    }
    found
}

fn lineage(domain: Synset) -> Vec<&'static str> {
    let is_domain =
        |synset: &Synset| *synset == domain || synset.domains().any(|own| own.0 == *synset);
    ancestors(vec![domain], 2 * KIND_LEVELS)
        .into_iter()
        .filter(is_domain)
        .map(Synset::name)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn concepts<'a>(domains: &'a [Domain], written: &str) -> Vec<Concept<'a>> {
        let terms = Analyzer::new(Language::ENGLISH).terms(written).join(" ");
        let meaning = Ontology::new(domains, Language::ENGLISH).meaning(written, &terms);
        meaning.into_iter().map(|concept| concept.0).collect()
    }

    #[test]
    fn wordnet_gives_domains_subdomains_and_types_of_entity() {
        assert!(concepts(&[], "innings").contains(&Concept::Domain("baseball")));
        assert!(concepts(&[], "innings").contains(&Concept::Domain("sport")));
        assert!(concepts(&[], "Einstein's").contains(&Concept::Entity("person")));
        assert!(concepts(&[], "New York").contains(&Concept::Entity("geopolitical entity")));
    }

    #[test]
    fn a_users_keywords_match_in_any_inflection() {
        let (domain, subdomain) = ("Sport".to_owned(), Some("Football".to_owned()));
        let own = [Domain { domain, subdomain, keywords: vec!["free kick".to_owned()] }];
        assert_eq!(concepts(&own, "Free Kicks"), ["Sport", "Football"].map(Concept::Domain));
        assert_eq!(concepts(&own, "sports"), [Concept::Domain("Sport")]);
        assert_eq!(concepts(&own, "innings"), []);
    }
}
