//! Spells a query in a source's own syntax. Operators it lacks are applied to its hits instead.

use serde::Deserialize;

use crate::sources::{Clause, Query, SourceError};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Operator {
    Quotes,
    Minus,
    Site,
    /// `site:a OR site:b`
    Or,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Syntax {
    operators: Vec<Operator>,
    /// It takes quotes but does not always obey them.
    check_quotes: bool,
    /// Characters with a meaning of their own there, which become spaces.
    remove: String,
    /// A word that starts with one of these would be a command, so it is quoted.
    commands: String,
    prefix: String,
    separator: Option<String>,
    max_chars: Option<usize>,
    max_words: Option<usize>,
}

impl Syntax {
    pub fn matches_phrases(&self) -> bool {
        self.has(Operator::Quotes) && !self.check_quotes
    }

    fn has(&self, operator: Operator) -> bool {
        self.operators.contains(&operator)
    }

    pub fn spell(&self, query: &Query) -> Result<String, SourceError> {
        let mut terms = Vec::new();
        let mut sites = Vec::new();
        for clause in query.clauses() {
            match clause {
                Clause::Phrase(phrase) if self.has(Operator::Quotes) => {
                    terms.push(format!("\"{}\"", self.words(phrase).join(" ")));
                }
                Clause::Word(text) | Clause::Phrase(text) => terms.extend(self.words(text)),
                Clause::Without(_) if self.has(Operator::Minus) => {
                    terms.push(self.words(&clause.to_string()).join(" "));
                }
                Clause::WithoutSite(_) if self.has(Operator::Site) => {
                    terms.push(clause.to_string())
                }
                Clause::Site(site) => sites.push((site, clause.to_string())),
                Clause::Without(_) | Clause::WithoutSite(_) => {}
            }
        }
        if self.has(Operator::Site) && (sites.len() == 1 || self.has(Operator::Or)) {
            let alternatives: Vec<_> = sites.into_iter().map(|(_, spelled)| spelled).collect();
            terms.extend((!alternatives.is_empty()).then(|| alternatives.join(" OR ")));
        } else if query.keywords().is_empty() {
            terms.extend(sites.into_iter().flat_map(|(site, _)| self.words(site)));
        }
        let terms: Vec<_> = terms.iter().map(|term| format!("{}{term}", self.prefix)).collect();
        self.within_limits(terms.join(self.separator.as_deref().unwrap_or(" ")))
    }

    fn words(&self, text: &str) -> Vec<String> {
        let words = text.split(|c: char| c == ' ' || self.remove.contains(c));
        let disarm = |word: &str| {
            let is_command = word.starts_with(|c| self.commands.contains(c));
            if is_command { format!("\"{word}\"") } else { word.to_owned() }
        };
        words.filter(|word| !word.is_empty()).map(disarm).collect()
    }

    fn within_limits(&self, text: String) -> Result<String, SourceError> {
        let reason = match (self.max_chars, self.max_words) {
            // Many servers take an empty query to mean everything.
            _ if text.is_empty() => "it has no word that the source can search for".to_owned(),
            (Some(max), _) if text.chars().count() > max => format!("it is over {max} characters"),
            (_, Some(max)) if text.split(' ').count() > max => format!("it is over {max} words"),
            _ => return Ok(text),
        };
        Err(SourceError::Rejected { reason })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spell(syntax: &str, query: &str) -> String {
        let syntax: Syntax = toml::from_str(syntax).unwrap();
        syntax.spell(&Query::parse(query)).unwrap_or_else(|error| error.to_string())
    }

    #[test]
    fn a_source_gets_only_the_operators_it_has() {
        let query = "\"big cat\" -car site:a.example site:b.example";
        assert_eq!(spell("", query), "big cat");
        assert_eq!(spell("operators = ['quotes', 'minus', 'site']", query), "\"big cat\" -car");
        assert_eq!(
            spell("operators = ['site', 'or']", query),
            "big cat site:a.example OR site:b.example"
        );
        assert_eq!(spell("", "site:a.example"), "a.example");
    }

    #[test]
    fn commands_are_disarmed_even_inside_a_phrase() {
        let syntax = "operators = ['quotes']\ncommands = '!:'";
        for query in ["!!g jaguar :fr", "\"a !!g b\""] {
            assert!(!spell(syntax, query).split(' ').any(|word| word.starts_with(['!', ':'])));
        }
    }

    #[test]
    fn a_query_past_a_limit_is_not_sent() {
        assert!(spell("max_chars = 3", "jaguar").contains("over 3 characters"));
        assert!(spell("max_words = 1", "big cat").contains("over 1 words"));
        assert!(spell("remove = '?'", "??").contains("no word"));
    }
}
