//! Makes the compact [`table`](super::table) from WordNet's database files.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io;

use super::domains::{self, Entry};
use super::table::{ADDRESS_BYTES, ENTRY_BYTES};
use super::{PartOfSpeech, Relation, inflection};

const PARTS: [(PartOfSpeech, &str); 3] =
    [(PartOfSpeech::Noun, "noun"), (PartOfSpeech::Verb, "verb"), (PartOfSpeech::Adjective, "adj")];

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("cannot read {file}")]
    Unreadable { file: String, source: io::Error },
    #[error("line {line} of {file} is not in WordNet's format")]
    Malformed { file: String, line: usize },
    #[error("the files name synset {offset}, but do not define it")]
    Undefined { offset: u32 },
    #[error("the database is too large for the table's format")]
    TooLarge,
}

/// A synset as the database names it: by its file, and its offset there.
type Key = (PartOfSpeech, u32);
/// Synsets, each with a tag count or a relation.
type List = Vec<(u8, Key)>;

struct Record {
    key: Key,
    category: u8,
    name: String,
    links: List,
    /// Where all its pointers lead, also those that the table leaves out.
    pointers: Vec<(String, Key)>,
    gloss: String,
}

#[derive(Default)]
struct Database {
    records: Vec<Record>,
    words: BTreeMap<String, List>,
    /// The tag counts of a word's senses, the highest first, as WordNet orders the senses.
    counts: HashMap<(String, PartOfSpeech), Vec<u8>>,
}

/// Builds the table. `read` gives the text of a database file, such as `data.noun`.
pub fn build_table(read: impl Fn(&str) -> io::Result<String>) -> Result<Vec<u8>, BuildError> {
    let parse = |file: String, add: &mut dyn FnMut(&[&str]) -> Option<()>| {
        let text =
            read(&file).map_err(|source| BuildError::Unreadable { file: file.clone(), source })?;
        // The lines of the licence are indented.
        let mut lines = text.lines().zip(1..).filter(|(text, _)| !text.starts_with(' '));
        lines.try_for_each(|(text, line)| {
            add(&text.split_whitespace().collect::<Vec<_>>())
                .ok_or_else(|| BuildError::Malformed { file: file.clone(), line })
        })
    };
    let mut database = Database::default();
    parse("cntlist.rev".to_owned(), &mut |fields| database.add_count(fields))?;
    for (part, name) in PARTS {
        parse(format!("data.{name}"), &mut |fields| database.add_synset(part, fields))?;
        parse(format!("index.{name}"), &mut |fields| database.add_word(part, fields))?;
        parse(format!("{name}.exc"), &mut |fields| database.add_irregular(part, fields))?;
    }
    database.add_domains();
    database.encode()
}

fn spaced(lemma: &str) -> String {
    lemma.replace('_', " ")
}

impl Database {
    /// `lemma%type:… sense count`
    fn add_count(&mut self, fields: &[&str]) -> Option<()> {
        let (lemma, sense) = fields.first()?.split_once('%')?;
        let part = match sense.get(..1)? {
            "1" => PartOfSpeech::Noun,
            "2" => PartOfSpeech::Verb,
            "3" | "5" => PartOfSpeech::Adjective,
            _ => return Some(()),
        };
        let counts = self.counts.entry((spaced(lemma), part)).or_default();
        counts.push(fields.get(2)?.parse::<u32>().ok()?.try_into().unwrap_or(u8::MAX));
        counts.sort_by_key(|&count| Reverse(count));
        Some(())
    }

    /// `offset category type n (word id)×n m (symbol offset type words)×m …`
    fn add_synset(&mut self, part: PartOfSpeech, fields: &[&str]) -> Option<()> {
        let [offset, category, _, word_count, rest @ ..] = fields else { return None };
        let word_count = usize::from(u8::from_str_radix(word_count, 16).ok()?);
        let (pointer_count, pointers) = rest.get(2 * word_count..)?.split_first()?;
        let (mut links, mut all) = (List::new(), Vec::new());
        for pointer in pointers.chunks_exact(4).take(pointer_count.parse().ok()?) {
            if let Some(&(target, _)) = PARTS.iter().find(|part| part.1[..1] == *pointer[2]) {
                all.push((pointer[0].to_owned(), (target, pointer[1].parse().ok()?)));
            }
            let (relation, target) = match (pointer[0], pointer[2]) {
                ("@", _) => (Relation::Hypernym, part),
                ("@i", "n") => (Relation::InstanceOf, PartOfSpeech::Noun),
                (";c", "n") => (Relation::Topic, PartOfSpeech::Noun),
                ("#p", "n") => (Relation::PartOf, PartOfSpeech::Noun),
                ("+" | "\\", "n") if part != PartOfSpeech::Noun => {
                    (Relation::Noun, PartOfSpeech::Noun)
                }
                _ => continue,
            };
            let link = (relation as u8, (target, pointer[1].parse().ok()?));
            if !links.contains(&link) {
                links.push(link);
            }
        }
        // An adjective may be marked with the place it takes, as in "galore(ip)".
        let name = spaced(rest.first()?.split('(').next()?);
        let (key, category) = ((part, offset.parse().ok()?), category.parse().ok()?);
        let gloss = pointers.rsplit(|&field| field == "|").next()?.join(" ");
        self.records.push(Record { key, category, name, links, pointers: all, gloss });
        Some(())
    }

    /// `lemma type n … offset×n`
    fn add_word(&mut self, part: PartOfSpeech, fields: &[&str]) -> Option<()> {
        let word = spaced(fields.first()?);
        let offsets = &fields[fields.len().checked_sub(fields.get(2)?.parse().ok()?)?..];
        let mut counts = self.counts.remove(&(word.clone(), part)).unwrap_or_default().into_iter();
        let senses = self.words.entry(word).or_default();
        for offset in offsets {
            senses.push((counts.next().unwrap_or(0), (part, offset.parse().ok()?)));
        }
        Some(())
    }

    /// `form base…`
    fn add_irregular(&mut self, part: PartOfSpeech, fields: &[&str]) -> Option<()> {
        let (form, bases) = fields.split_first()?;
        let of_bases = bases.iter().filter_map(|base| self.words.get(&spaced(base))).flatten();
        let inherited: List = of_bases.filter(|(_, key)| key.0 == part).copied().collect();
        for sense in inherited {
            let senses = self.words.entry(spaced(form)).or_default();
            if senses.iter().all(|known| known.1 != sense.1) {
                senses.push(sense);
            }
        }
        Some(())
    }

    fn add_domains(&mut self) {
        let numbers: HashMap<Key, usize> = self.records.iter().map(|r| r.key).zip(0..).collect();
        let entries = self.records.iter().map(|record| Entry {
            pointers: (record.pointers.iter())
                .filter_map(|(symbol, key)| Some((symbol.as_str(), *numbers.get(key)?)))
                .collect(),
            gloss: &record.gloss,
        });
        let senses = |word: &str| {
            let mut senses = self.words.get(word).cloned().unwrap_or_default();
            inflection::for_each_base(word, |base, part| {
                senses.extend(self.words.get(base).into_iter().flatten().filter(|s| s.1.0 == part));
            });
            senses.sort_by_key(|sense| Reverse(sense.0));
            senses.iter().filter_map(|(count, key)| Some((*numbers.get(key)?, *count))).collect()
        };
        let inferred = domains::infer(&entries.collect::<Vec<_>>(), senses);
        for (synset, domains) in inferred.into_iter().enumerate() {
            for (tag, domain) in domains {
                let key = self.records[domain].key;
                self.records[synset].links.push((tag, key));
            }
        }
    }

    /// Each word in the spelling it has as a name, then the names that are spelled a second way.
    fn texts(&self) -> Vec<(&str, &[(u8, Key)])> {
        let mut spellings = BTreeMap::<String, Vec<&str>>::new();
        for Record { name, .. } in &self.records {
            let known = spellings.entry(name.to_ascii_lowercase()).or_default();
            if !known.contains(&name.as_str()) {
                known.push(name);
            }
        }
        let mut texts = Vec::new();
        for (word, senses) in &self.words {
            let spelling = spellings.get_mut(word).and_then(Vec::pop);
            texts.push((spelling.unwrap_or(word), senses.as_slice()));
        }
        texts.extend(spellings.into_values().flatten().map(|name| (name, [].as_slice())));
        texts
    }

    fn encode(&self) -> Result<Vec<u8>, BuildError> {
        let texts = self.texts();
        let mut end = ADDRESS_BYTES * (1 + self.words.len());
        let mut reserve = |head: usize, entries: usize| {
            let start = end;
            end += head + 1 + ENTRY_BYTES * entries;
            start
        };
        let text_at: HashMap<&str, usize> =
            texts.iter().map(|(text, list)| (*text, reserve(1 + text.len(), list.len()))).collect();
        let place = |record: &Record| (record.key, reserve(1 + ADDRESS_BYTES, record.links.len()));
        let mut table =
            Writer { synset_at: self.records.iter().map(place).collect(), bytes: vec![] };

        table.number(self.words.len(), ADDRESS_BYTES)?;
        for (word, _) in &texts[..self.words.len()] {
            table.number(text_at[word], ADDRESS_BYTES)?;
        }
        for (text, senses) in texts {
            table.number(text.len(), 1)?;
            table.bytes.extend(text.bytes());
            table.list(senses)?;
        }
        for record in &self.records {
            table.bytes.push(record.category);
            table.number(text_at[record.name.as_str()], ADDRESS_BYTES)?;
            table.list(&record.links)?;
        }
        table.bytes.extend(include_bytes!("LICENSE"));
        Ok(table.bytes)
    }
}

struct Writer {
    bytes: Vec<u8>,
    synset_at: HashMap<Key, usize>,
}

impl Writer {
    fn number(&mut self, number: usize, width: usize) -> Result<(), BuildError> {
        if number >> (8 * width) != 0 {
            return Err(BuildError::TooLarge);
        }
        self.bytes.extend(&number.to_le_bytes()[..width]);
        Ok(())
    }

    fn list(&mut self, entries: &[(u8, Key)]) -> Result<(), BuildError> {
        self.number(entries.len(), 1)?;
        for (tag, key) in entries {
            let at = *self.synset_at.get(key).ok_or(BuildError::Undefined { offset: key.1 })?;
            self.bytes.push(*tag);
            self.number(at, ADDRESS_BYTES)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::table::TABLE;
    use super::*;

    fn build_from(file: &str, text: &str) -> Result<Vec<u8>, BuildError> {
        build_table(|name| Ok(if name == file { text } else { "" }.to_owned()))
    }

    #[test]
    #[ignore = "needs Debian's wordnet-base"]
    fn the_shipped_table_is_what_the_tool_builds() {
        let read = |file: &str| std::fs::read_to_string(Path::new("/usr/share/wordnet").join(file));
        assert!(build_table(read).unwrap() == TABLE, "run the wordnet_table example");
    }

    #[test]
    fn faults_in_the_database_are_named() {
        let error = build_from("data.verb", "  1 licence\n00001740 29 v").unwrap_err();
        assert_eq!(error.to_string(), "line 2 of data.verb is not in WordNet's format");
        let error = build_from("index.noun", "owl n 1 0 1 0 00000007").unwrap_err();
        assert_eq!(error.to_string(), "the files name synset 7, but do not define it");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_line_gives_a_table_or_an_error(
            file in "cntlist\\.rev|data\\.noun|index\\.verb|adj\\.exc",
            line in "(([0-3]|ff|@|n|é%1|x%é) ){0,12}",
        ) {
            if let Ok(table) = build_from(&file, &line) {
                prop_assert!(table.ends_with(include_bytes!("LICENSE")));
            }
        }
    }
}
