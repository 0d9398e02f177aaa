//! Picks a label for each of a set of sibling groups.

use super::candidate::{is_telling, key, readability};
use super::{Bans, MAX_LABEL_WORDS, Occurrence, PhraseId, Phrases, spell};
use crate::engine::options::Labeler;
use crate::engine::text::{Corpus, TermId, is_unspaced};
use crate::engine::{Job, Options, knob};

/// The longest phrase considered, in tokens.
const MAX_PHRASE_WORDS: usize = 4;
/// How many of a group's best-matching phrases are also judged for how they read.
const SHORTLIST: usize = 16;
const SUPPORTING_TERMS: usize = 4;

/// A group's label and what goes with it.
#[derive(Debug, Clone, Default)]
pub struct Name {
    pub label: String,
    pub terms: Vec<String>,
    /// From 0 to 1: how closely the label's first phrase picks out the group from its scope.
    pub fit: f32,
    /// The label's telling terms.
    key: Vec<TermId>,
}

pub struct Namer<'a> {
    phrases: Phrases<'a>,
    bans: Bans<'a>,
    options: &'a Options,
}

#[derive(Debug, Clone, Copy)]
struct Candidate {
    phrase: PhraseId,
    /// The share of the group that holds the phrase.
    recall: f32,
    /// The share of the phrase's holders that are in the group.
    precision: f32,
    score: f32,
}

impl<'a> Namer<'a> {
    pub fn new<'job: 'a>(corpus: &'a Corpus<'a>, job: &Job<'job>) -> Self {
        let words = match job.options.labeler {
            Labeler::FrequentPhrases => MAX_PHRASE_WORDS,
            Labeler::RepresentativeTerms => 1,
        };
        let bans = Bans::new(job, corpus.language());
        Self { phrases: Phrases::new(corpus, words), bans, options: job.options }
    }

    /// Names groups of the corpus, each differently; earlier groups choose first. A group with
    /// no word of its own to offer gets no name.
    pub fn name(&self, groups: &[&[usize]]) -> Vec<Option<Name>> {
        let in_scope: Vec<_> =
            self.phrases.ids().map(|id| self.phrases.document_count(id)).collect();
        self.name_within(groups, &in_scope, &[])
    }

    /// Names the parts of a named group by what tells them apart inside it.
    pub fn name_parts(
        &self,
        parts: &[&[usize]],
        whole: &[usize],
        name: &Name,
    ) -> Vec<Option<Name>> {
        let mut in_scope = vec![0; self.phrases.ids().len()];
        self.count(whole, &mut in_scope);
        self.name_within(parts, &in_scope, &name.key)
    }

    fn name_within(
        &self,
        groups: &[&[usize]],
        in_scope: &[u32],
        said: &[TermId],
    ) -> Vec<Option<Name>> {
        let mut counts = vec![0; in_scope.len()];
        let mut taken = Vec::new();
        let names = groups.iter().map(|group| {
            let mut members = group.to_vec();
            members.sort_unstable();
            let mut choice = Choice { namer: self, members, said, taken: &mut taken };
            let candidates = choice.candidates(in_scope, &mut counts);
            choice.pick(&candidates).or_else(|| choice.any_word(group))
        });
        names.collect()
    }

    /// Adds to `counts` how many of the documents hold each phrase, and lists those phrases.
    fn count(&self, documents: &[usize], counts: &mut [u32]) -> Vec<PhraseId> {
        let mut found = Vec::new();
        for &phrase in documents.iter().flat_map(|&document| self.phrases.held_by(document)) {
            if counts[phrase as usize] == 0 {
                found.push(phrase);
            }
            counts[phrase as usize] += 1;
        }
        found
    }
}

/// The naming of one group.
struct Choice<'a> {
    namer: &'a Namer<'a>,
    /// Sorted.
    members: Vec<usize>,
    /// The terms of the parent's label, which add nothing here.
    said: &'a [TermId],
    /// The keys of the phrases that siblings lead with.
    taken: &'a mut Vec<Vec<TermId>>,
}

impl Choice<'_> {
    fn corpus(&self) -> &Corpus<'_> {
        self.namer.phrases.corpus()
    }

    /// The group's best phrases, best first. `counts` is scratch space, all zero before and after.
    fn candidates(&self, in_scope: &[u32], counts: &mut [u32]) -> Vec<Candidate> {
        let Namer { phrases, options, .. } = self.namer;
        let beta = knob("BETA", 1.0);
        let mut candidates = Vec::new();
        for phrase in self.namer.count(&self.members, counts) {
            let count = std::mem::take(&mut counts[phrase as usize]);
            let adds_something =
                |token: &_| is_telling(self.corpus(), token) && !self.said.contains(&token.term);
            if count > 1 && phrases.tokens(phrase).iter().any(adds_something) {
                let recall = count as f32 / self.members.len() as f32;
                let precision = count as f32 / in_scope[phrase as usize] as f32;
                let score = (1.0 + beta) * recall * precision / (beta * precision + recall);
                candidates.push(Candidate { phrase, recall, precision, score });
            }
        }
        let best_first = |one: &Candidate, other: &Candidate| {
            other.score.total_cmp(&one.score).then(other.phrase.cmp(&one.phrase))
        };
        if candidates.len() > SHORTLIST {
            candidates.select_nth_unstable_by(SHORTLIST, best_first);
            candidates.truncate(SHORTLIST);
        }
        if options.labeler == Labeler::FrequentPhrases {
            candidates.iter_mut().for_each(|it| it.score *= readability(phrases, it.phrase));
        }
        candidates.sort_unstable_by(best_first);
        candidates
    }

    fn pick(&mut self, candidates: &[Candidate]) -> Option<Name> {
        let Namer { phrases, bans, .. } = self.namer;
        let mut name = Name::default();
        let mut mentioned = self.said.to_vec();
        let mut is_covered = vec![false; self.members.len()];
        let mut parts = 0;
        for candidate in candidates {
            let key = key(phrases.corpus(), phrases.tokens(candidate.phrase));
            let repeats = parts > 0 && key.iter().any(|term| mentioned.contains(term));
            if repeats || self.taken.contains(&key) {
                continue;
            }
            let is_wanted = parts == 0 || self.extends_label(candidate, parts, &is_covered);
            if !is_wanted && name.terms.len() == SUPPORTING_TERMS {
                continue;
            }
            let text = self.spell(candidate.phrase);
            if bans.forbid(&text) {
                continue;
            }
            let longer = joined(&name.label, &text);
            let most_words = if parts == 0 { MAX_LABEL_WORDS } else { self.most_words() };
            if is_wanted && longer.split_whitespace().count() <= most_words && !bans.forbid(&longer)
            {
                if parts == 0 {
                    let Candidate { recall, precision, .. } = candidate;
                    name.fit = 2.0 * recall * precision / (recall + precision);
                    self.taken.push(key.clone());
                }
                parts += 1;
                name.label = longer;
                name.key.extend(&key);
                self.cover(&key, &mut is_covered);
            } else if name.terms.len() < SUPPORTING_TERMS {
                name.terms.push(text);
            }
            mentioned.extend(key);
        }
        (parts > 0).then_some(name)
    }

    fn most_words(&self) -> usize {
        match self.namer.options.labeler {
            Labeler::FrequentPhrases => knob("LMOST", 4.0) as usize,
            Labeler::RepresentativeTerms => self.namer.options.label_terms,
        }
    }

    /// Whether a label of `parts` phrases should list this one too. With frequent phrases that is
    /// only so when the label leaves much of the group out, and the phrase speaks for that part.
    fn extends_label(&self, candidate: &Candidate, parts: usize, is_covered: &[bool]) -> bool {
        let Namer { phrases, options, .. } = self.namer;
        if options.labeler == Labeler::RepresentativeTerms {
            return f64::from(candidate.recall) >= options.label_min_frequency;
        }
        let size = self.members.len() as f32;
        let left_out = || self.members.iter().zip(is_covered).filter(|&(_, &covered)| !covered);
        let holds =
            |member: usize| phrases.held_by(member).binary_search(&candidate.phrase).is_ok();
        parts < knob("LPARTS", 2.0) as usize
            && candidate.precision >= knob("LPREC", 0.5)
            && left_out().count() as f32 > knob("LLEFT", 0.4) * size
            && left_out().filter(|&(&member, _)| holds(member)).count() as f32
                >= (knob("LADD", 0.1) * size).max(knob("LMIN", 2.0))
    }

    fn cover(&self, key: &[TermId], is_covered: &mut [bool]) {
        for (&member, covered) in self.members.iter().zip(is_covered) {
            *covered =
                *covered || self.corpus().tokens(member).iter().any(|t| key.contains(&t.term));
        }
    }

    fn spell(&self, phrase: PhraseId) -> String {
        let phrases = &self.namer.phrases;
        let is_member =
            |at: &Occurrence| self.members.binary_search(&(at.document as usize)).is_ok();
        let occurrences = phrases.occurrences(phrase).iter().copied().filter(is_member);
        spell(self.corpus(), phrases.words(phrase), occurrences)
    }

    /// For a group whose members share meaning but no word: its first telling word that is free.
    fn any_word(&mut self, in_reading_order: &[usize]) -> Option<Name> {
        let corpus = self.namer.phrases.corpus();
        let name = in_reading_order.iter().find_map(|&document| {
            corpus.tokens(document).iter().enumerate().find_map(|(index, token)| {
                let key = vec![token.term];
                let is_free = !self.taken.contains(&key) && !self.said.contains(&token.term);
                let at = Occurrence { document: document as u32, token: index as u32 };
                let label =
                    (is_free && is_telling(corpus, token)).then(|| spell(corpus, 1, [at]))?;
                (!self.namer.bans.forbid(&label)).then(|| Name { label, key, ..Name::default() })
            })
        })?;
        self.taken.push(name.key.clone());
        Some(name)
    }
}

/// The label with one more phrase listed.
pub fn joined(label: &str, phrase: &str) -> String {
    match label.chars().next_back() {
        None => phrase.to_owned(),
        Some(last) if is_unspaced(last) => format!("{label}、{phrase}"),
        Some(_) => format!("{label}, {phrase}"),
    }
}
