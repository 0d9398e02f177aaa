//! Tells which language a text is in.
//!
//! Counting stop words is nearly free, since the corpus looks them up anyway, and is surer than
//! letter statistics on titles. Trigrams decide only when there are too few stop words.
//! Capitalised words do not count: "Las Vegas" is no sign of Spanish, nor "Mac OS" of Portuguese.

use super::language::{LISTED, Language, LanguageSet, stopped_in};
use super::words::{fold, for_each_word, is_capitalised};

/// The least share of a list's words that must be stop words of the winning language.
const DECISIVE_SHARE: f32 = 0.08;
/// How many more stop words than the list's language another needs to claim one document.
const DOCUMENT_LEAD: u32 = 2;
/// Related languages share stop words. A tie goes to the one more common on the web.
const TIE_WINNERS: [&str; 10] = ["en", "es", "de", "fr", "pt", "ru", "it", "nl", "fa", "zh"];
const SAMPLE_BYTES: usize = 4_000;

/// Two-letter codes for the three-letter ones that `whatlang` reports.
const CODES: &str = "afr:af ara:ar aze:az bel:be ben:bn bul:bg cat:ca ces:cs cmn:zh dan:da deu:de \
    ell:el eng:en epo:eo est:et fin:fi fra:fr guj:gu heb:he hin:hi hrv:hr hun:hu hye:hy ind:id \
    ita:it jpn:ja kat:ka khm:km kor:ko lav:lv lit:lt mar:mr mkd:mk mya:my nep:ne nld:nl nob:no \
    pes:fa pol:pl por:pt ron:ro rus:ru slk:sk slv:sl spa:es srp:sr swe:sv tam:ta tel:te tgl:tl \
    tha:th tur:tr ukr:uk urd:ur vie:vi yid:yi";

/// Stop words seen so far, for each language.
pub(super) struct Votes {
    counts: [u32; LanguageSet::BITS as usize],
    words: u32,
}

impl Votes {
    pub fn new() -> Self {
        Self { counts: [0; _], words: 0 }
    }

    pub fn add(&mut self, mut stopped_in: LanguageSet, occurrences: u32) {
        self.words += occurrences;
        while stopped_in != 0 {
            self.counts[stopped_in.trailing_zeros() as usize] += occurrences;
            stopped_in &= stopped_in - 1;
        }
    }

    fn count(&self, language: Language) -> u32 {
        self.counts.get(language.bit().trailing_zeros() as usize).copied().unwrap_or_default()
    }

    fn leader(&self) -> (Language, u32) {
        let counted = LISTED.iter().copied().zip(self.counts).filter(|&(_, count)| count > 0);
        let leader = counted.max_by_key(|&(language, count)| {
            (count, TIE_WINNERS.iter().rev().position(|&code| code == language.code()))
        });
        leader.unwrap_or((Language::ENGLISH, 0))
    }

    /// The main language of the `texts` that these votes came from.
    pub fn main_language<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Language {
        let (leader, count) = self.leader();
        let is_clear =
            leader == Language::ENGLISH || count > self.count(Language::ENGLISH) + DOCUMENT_LEAD;
        if is_clear && count > DOCUMENT_LEAD && count as f32 >= DECISIVE_SHARE * self.words as f32 {
            return leader;
        }
        let mut sample = String::new();
        for text in texts {
            if sample.len() >= SAMPLE_BYTES {
                break;
            }
            sample.extend([&text[..text.floor_char_boundary(SAMPLE_BYTES)], " "]);
        }
        whatlang::detect(&sample)
            .filter(|found| found.is_reliable() || found.script() != whatlang::Script::Latin)
            .and_then(|found| CODES.split(' ').find(|pair| pair.starts_with(found.lang().code())))
            .and_then(|pair| Language::from_code(&pair[4..]))
            .unwrap_or(Language::ENGLISH)
    }

    /// The language of one document in a list whose main language is `main`.
    pub fn document_language(&self, main: Language) -> Language {
        let (leader, count) = self.leader();
        if count >= 2 * self.count(main) + DOCUMENT_LEAD { leader } else { main }
    }
}

impl Language {
    /// The main language of some texts. English, when they give no clue.
    pub fn detect<'a>(texts: impl IntoIterator<Item = &'a str> + Clone) -> Self {
        let (mut votes, mut folded) = (Votes::new(), String::new());
        for text in texts.clone() {
            for_each_word(text, |word| {
                folded.clear();
                fold(&text[word.clone()], &mut folded);
                votes.add(stopped_in(&folded), u32::from(!is_capitalised(&text[word])));
            });
        }
        votes.main_language(texts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn languages_are_told_apart() {
        for (text, code) in [
            ("The jaguar is the largest cat of the Americas", "en"),
            ("El jaguar es el felino más grande de las Américas y vive en la selva", "es"),
            ("Der Jaguar ist die größte Katze, und er lebt nicht in der Wüste", "de"),
            ("این گربه در جنگل زندگی می‌کند و از آب نمی‌ترسد", "fa"),
            ("美洲豹生活在雨林", "zh"),
            ("ジャガーは大きい猫です", "ja"),
            ("Las canciones de los búhos que cantan en la noche por el campo", "es"),
            ("Las Vegas, Los Angeles, La Jolla, El Paso and Del Mar hotels", "en"),
            ("Top 5 Electric Cars, 7 Cheap Cars, Owl Nests Part 1, Part 2, Part 3", "en"),
            ("Jaguar XK8 coupe", "en"),
            ("", "en"),
        ] {
            assert_eq!(Language::detect([text]).code(), code, "{text}");
        }
    }
}
