//! What the user already knows about the folders they want.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::label::MAX_LABEL_WORDS;
use crate::engine::options::InvalidOption;

pub const MAX_NAMED_FOLDERS: usize = 100;
const MAX_ONTOLOGY_KEYWORDS: usize = 100_000;
/// Of a label, a domain or a keyword.
pub const MAX_NAME_CHARS: usize = 100;

/// Named folders with examples, and an ontology, for `fuzzy-ontology`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Guidance {
    /// These come first in the reply, in this order. `folder_count` may ask for more.
    pub folders: Vec<NamedFolder>,
    /// Takes the place of WordNet.
    pub ontology: Vec<Domain>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NamedFolder {
    /// At most six words. Its meaning also draws documents to the folder.
    pub label: String,
    /// Positions of documents that belong here, from 0. They stay here, with membership 1.
    #[serde(default)]
    pub examples: Vec<usize>,
}

/// Words and phrases that show a document to be about a subject.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = OntologyDomain)]
pub struct Domain {
    pub domain: String,
    /// A narrower subject within the domain.
    #[serde(default)]
    pub subdomain: Option<String>,
    /// Matched in any case and inflection. The names of the domain and subdomain count too.
    #[serde(default)]
    pub keywords: Vec<String>,
}

impl Guidance {
    /// Checks the guidance against a list of `count` documents.
    pub fn check(&self, count: usize) -> Result<(), InvalidOption> {
        self.check_folders(count)?;
        self.check_ontology()
    }

    fn check_folders(&self, count: usize) -> Result<(), InvalidOption> {
        if self.folders.len() > MAX_NAMED_FOLDERS {
            let expected = format!("at most {MAX_NAMED_FOLDERS} folders");
            return Err(InvalidOption::new("guidance.folders", expected, self.folders.len()));
        }
        let mut homes = vec![None; count];
        for (at, NamedFolder { label, examples }) in self.folders.iter().enumerate() {
            let invalid = |part: &str, expected: String, received: String| {
                Err(InvalidOption::new(
                    &format!("guidance.folders[{at}].{part}"),
                    expected,
                    received,
                ))
            };
            let is_same = |other: &NamedFolder| other.label.to_lowercase() == label.to_lowercase();
            if !is_name(label) || label.split_whitespace().count() > MAX_LABEL_WORDS {
                let expected =
                    format!("1 to {MAX_LABEL_WORDS} words within {MAX_NAME_CHARS} characters");
                return invalid("label", expected, format!("{label:?}"));
            }
            if self.folders[..at].iter().any(is_same) {
                return invalid("label", "a label that no other folder has".into(), label.clone());
            }
            for &example in examples {
                let Some(home) = homes.get_mut(example) else {
                    let expected = format!("positions below {count}, the number of documents");
                    return invalid("examples", expected, example.to_string());
                };
                if let Some(other) = home.replace(at).filter(|&other| other != at) {
                    let received = format!("{example}, also in {}", self.folders[other].label);
                    return invalid("examples", "examples of this folder only".into(), received);
                }
            }
        }
        Ok(())
    }

    fn check_ontology(&self) -> Result<(), InvalidOption> {
        let size: usize = self.ontology.iter().map(|domain| domain.keywords.len().max(1)).sum();
        if size > MAX_ONTOLOGY_KEYWORDS {
            let expected = format!("at most {MAX_ONTOLOGY_KEYWORDS} keywords");
            return Err(InvalidOption::new("guidance.ontology", expected, size));
        }
        for (at, domain) in self.ontology.iter().enumerate() {
            if let Some(text) = domain.phrases().find(|text| !is_name(text)) {
                let expected = format!("names and keywords of 1 to {MAX_NAME_CHARS} characters");
                let field = format!("guidance.ontology[{at}]");
                return Err(InvalidOption::new(&field, expected, format!("{text:?}")));
            }
        }
        Ok(())
    }
}

impl Domain {
    /// Everything that points to this subject.
    pub(super) fn phrases(&self) -> impl Iterator<Item = &String> {
        [&self.domain].into_iter().chain(&self.subdomain).chain(&self.keywords)
    }
}

fn is_name(text: &str) -> bool {
    !text.trim().is_empty() && text.chars().count() <= MAX_NAME_CHARS
}
