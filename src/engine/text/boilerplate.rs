//! Recognises the words that pages use whatever they are about.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::{Analyzer, Field, Gap, Language, Passage, Token};

static GENERIC: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
    let analyzer = Analyzer::new(Language::ENGLISH);
    let lines = include_str!("generic-words.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(|line| analyzer.terms(line)).collect()
});

pub(super) fn is_generic(stem: &str) -> bool {
    GENERIC.contains(stem)
}

/// Marks the part of a title that only names the site: one that a separator sets off, and whose
/// first word is in the host name.
pub(super) fn mark_site_name(passage: &Passage, tokens: &mut [Token]) {
    let (host, _) = passage.host_and_path();
    let title_length = tokens.iter().take_while(|token| token.field == Field::Title).count();
    let is_separated = |before: &Token, after: &Token| {
        after.gap == Gap::Break
            && passage.title[before.end as usize..after.start as usize]
                .contains(['-', '|', ':', '–', '—', '·', '»'])
    };
    for part in tokens[..title_length].chunk_by_mut(|before, after| !is_separated(before, after)) {
        let word = &passage.title[part[0].start as usize..part[0].end as usize];
        let mut names = std::iter::once(host).chain(host.split('.'));
        if part.len() < title_length && names.any(|name| name.eq_ignore_ascii_case(word)) {
            part.iter_mut().for_each(|token| token.is_site_name = true);
        }
    }
}
