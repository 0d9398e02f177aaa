//! Turns a query into tantivy's, with no text ever read as tantivy's own syntax.

use tantivy::Term;
use tantivy::query::{BooleanQuery, ConstScoreQuery, Occur, PhraseQuery, TermQuery};
use tantivy::schema::IndexRecordOption;

use super::index::FIELDS;
use super::tokenizer::pieces;
use crate::engine::text::Analyzer;
use crate::sources::{Clause, Query};

type Translated = Box<dyn tantivy::query::Query>;

/// Nothing, when the query holds no word and names no site.
pub(super) fn translate(query: &Query, analyzer: &Analyzer) -> Option<Translated> {
    let (mut required, mut stop_words, mut excluded, mut sites) = (vec![], vec![], vec![], vec![]);
    let phrase = |text: &str| {
        let mut terms = Vec::new();
        analyzer.for_each(text, |word| terms.extend(pieces(&word).map(word_term)));
        sequence(terms)
    };
    for clause in query.clauses() {
        match clause {
            Clause::Word(text) => analyzer.for_each(text, |word| {
                let kind = if word.is_stop { &mut stop_words } else { &mut required };
                kind.extend(sequence(pieces(&word).map(word_term).collect()));
            }),
            Clause::Phrase(text) => required.extend(phrase(text)),
            Clause::Without(text) => excluded.extend(phrase(text)),
            Clause::Site(site) => sites.push(host(site)),
            Clause::WithoutSite(site) if !site.contains('/') => excluded.push(host(site)),
            Clause::WithoutSite(_) => {}
        }
    }
    // Stop words are optional, except in a query such as "the who" that has nothing else.
    if required.is_empty() {
        required = stop_words;
    }
    if !sites.is_empty() {
        required.push(Box::new(ConstScoreQuery::new(Box::new(BooleanQuery::union(sites)), 0.0)));
    }
    if required.len() <= 1 && excluded.is_empty() || required.is_empty() {
        return required.pop();
    }
    let required = required.into_iter().map(|query| (Occur::Must, query));
    let excluded = excluded.into_iter().map(|query| (Occur::MustNot, query));
    Some(Box::new(BooleanQuery::new(required.chain(excluded).collect())))
}

/// Whether a `site:` operator has a path, which the translated query does not look at.
pub(super) fn has_site_path(query: &Query) -> bool {
    query.clauses().iter().any(|clause| {
        matches!(clause, Clause::Site(site) | Clause::WithoutSite(site) if site.contains('/'))
    })
}

fn word_term(text: &str) -> Term {
    Term::from_field_text(FIELDS.words, text)
}

fn sequence(mut terms: Vec<Term>) -> Option<Translated> {
    Some(match terms.len() {
        0 | 1 => Box::new(TermQuery::new(terms.pop()?, IndexRecordOption::WithFreqs)),
        _ => Box::new(PhraseQuery::new(terms)),
    })
}

fn host(site: &str) -> Translated {
    let host = site.split('/').next().unwrap_or_default();
    Box::new(TermQuery::new(Term::from_field_text(FIELDS.site, host), IndexRecordOption::Basic))
}
