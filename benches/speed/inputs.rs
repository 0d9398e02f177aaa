//! Lists of results: generated ones that nothing was tuned on, and real ones when they are at hand.

use std::path::{Path, PathBuf};

use anyhow::Result;
use axum::body::Bytes;
use minerva::engine::Document;
use minerva::lab::{Dataset, Keep};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const QUERY: &str = "mercury";
const FILLERS: &str = "the of and a in to for with on is from by at its are new";
/// Real words, so that the lexicon and the encoder have their usual work.
const WORDS: &str = "account airport album animal archive army artist author award bank battery \
    beach bicycle bird board boat book bridge budget building camera campus cancer capital career \
    castle center channel chemical church city climate clinic club coast coffee college comet \
    company computer concert council county course court crater culture dance dealer desert design \
    device diet director disease doctor drama driver drug economy editor election element energy \
    engine episode estate event exhibit factory family farm fashion festival field film finance \
    fish flight flower food football forest fuel furniture galaxy gallery game garden glass gold \
    government guide guitar harbor health highway history hospital hotel house industry insect \
    insurance island journal kitchen laboratory lake language law league lesson library lyrics \
    machine magazine manual map market medicine member metal mineral mission model motor mountain \
    museum music network news novel ocean office oil opera orbit painting paper park patient \
    people phone photo piano planet plant player poem poison police policy port price printer \
    product program project protein radio railway recipe record repair report research restaurant \
    review river road rocket safety sale satellite school science screen season security server \
    service ship shop singer software soil song space species sport stadium star station steel \
    store storm story student studio surface system teacher team telescope temple theater ticket \
    tool tour town toy trade traffic train travel treatment truck university valley vehicle video \
    village virus voice war water weather wheel wildlife window wine winter wood world writer";
const ONSETS: &[u8] = b"bdfgklmnprstvz";
const VOWELS: &[u8] = b"aeiou";
/// Rare words are drawn from this many, so that the vocabulary grows with the list.
const RARE_WORDS: usize = 300_000;
const COMMON_WORDS: usize = 3_000;

#[derive(Debug, Clone)]
pub struct List {
    pub query: String,
    pub documents: Vec<Document>,
}

impl List {
    /// Results of about 30 words on topics of uneven size. The same seed gives the same list.
    pub fn generated(size: usize, seed: u64) -> Self {
        let mut writer = Writer {
            random: ChaCha8Rng::seed_from_u64(seed),
            fillers: FILLERS.split(' ').collect(),
            words: WORDS.split(' ').collect(),
        };
        let topic_count = (size as f64).sqrt().ceil() as usize;
        let topics: Vec<_> = (0..topic_count).map(|_| writer.topic()).collect();
        let document = |position| {
            let topic = &topics[writer.zipf(topic_count)];
            let (title, snippet) = (writer.text(topic, 5), writer.text(topic, 22));
            let url = format!("https://{}.example/{seed}/{position}", invented(writer.zipf(size)));
            Document { url, ..Document::new(title, snippet) }
        };
        Self { query: QUERY.to_owned(), documents: (0..size).map(document).collect() }
    }

    /// Enough different lists of this size to take turns, so that none stays in the CPU's caches.
    pub fn several(size: usize) -> Vec<Self> {
        (0..(2_000 / size).max(1)).map(|seed| Self::generated(size, seed as u64)).collect()
    }

    /// AMBIENT's lists of 100, joined to this size. Empty without `../shared`.
    pub fn ambient(size: usize) -> Result<Vec<Self>> {
        let Some(folder) = shared("benchmarks/ambient") else { return Ok(Vec::new()) };
        let topics = Dataset::read(&folder, Keep::All)?.topics;
        let lists = topics.chunks_exact(size / 100).map(|topics| Self {
            query: topics[0].query.clone(),
            documents: topics.iter().flat_map(|topic| topic.documents.clone()).collect(),
        });
        Ok(lists.collect())
    }

    /// The documents as a JSON array.
    pub fn rows(&self) -> Value {
        let row = |d: &Document| json!({"title": d.title, "snippet": d.snippet, "url": d.url});
        self.documents.iter().map(row).collect()
    }

    /// The body of `POST /api/v1/cluster`.
    pub fn request(&self, options: &Value) -> Bytes {
        json!({"query": self.query, "documents": self.rows(), "options": options})
            .to_string()
            .into()
    }

    /// The body of `POST /service/cluster`. It has no URLs, because every field counts as text.
    pub fn carrot2_request(&self, algorithm: &str, mut parameters: Value) -> Bytes {
        parameters["queryHint"] = self.query.as_str().into();
        let row = |d: &Document| json!({"title": d.title, "snippet": d.snippet});
        let body = json!({
            "algorithm": algorithm,
            "language": "English",
            "parameters": parameters,
            "documents": self.documents.iter().map(row).collect::<Value>(),
        });
        body.to_string().into()
    }
}

/// A file of the data sets kept beside the repository, if it is there.
pub fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    path.exists().then_some(path)
}

/// Hands out the items one after another, over and over.
pub fn in_turn<T: Clone>(items: Vec<T>) -> impl FnMut() -> T {
    let mut items = items.into_iter().collect::<std::collections::VecDeque<_>>();
    move || {
        items.rotate_left(1);
        items[0].clone()
    }
}

struct Writer {
    random: ChaCha8Rng,
    fillers: Vec<&'static str>,
    words: Vec<&'static str>,
}

impl Writer {
    /// A phrase, and single words of falling frequency.
    fn topic(&mut self) -> Vec<String> {
        let words: Vec<_> = self.words.sample(&mut self.random, 12).copied().collect();
        let mut terms =
            vec![words[..2].join(" "), invented(self.random.random_range(0..RARE_WORDS))];
        terms.extend(words[2..].iter().map(|word| word.to_string()));
        terms
    }

    fn text(&mut self, topic: &[String], length: usize) -> String {
        let mut text = String::new();
        for _ in 0..length {
            text += &match self.random.random_range(0..100) {
                0..28 => self.fillers[zipf(&mut self.random, self.fillers.len())].to_owned(),
                28..33 => QUERY.to_owned(),
                33..53 => topic[self.zipf(topic.len())].clone(),
                53..80 => self.words[self.random.random_range(0..self.words.len())].to_owned(),
                80..90 => invented(self.random.random_range(0..COMMON_WORDS)),
                _ => invented(self.zipf(RARE_WORDS)),
            };
            text += match self.random.random_range(0..14) {
                0 => ", ",
                1 => ". ",
                _ => " ",
            };
        }
        text[..1].make_ascii_uppercase();
        text.trim_end().to_owned()
    }

    fn zipf(&mut self, count: usize) -> usize {
        zipf(&mut self.random, count)
    }
}

/// A rank below `count`, with a chance about inverse to it.
fn zipf(random: &mut ChaCha8Rng, count: usize) -> usize {
    (((count + 1) as f64).powf(random.random()) as usize - 1).min(count - 1)
}

/// A pronounceable word for each number.
fn invented(number: usize) -> String {
    let syllables = ONSETS.len() * VOWELS.len();
    let (mut rest, mut word) = (number + syllables, String::new());
    while rest > 0 {
        word.extend([ONSETS[rest % ONSETS.len()], VOWELS[rest % VOWELS.len()]].map(char::from));
        rest /= syllables;
    }
    word
}
