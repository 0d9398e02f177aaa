//! What people call the columns of a table of documents.

use unicode_normalization::UnicodeNormalization;

/// The part that a column plays in a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Title,
    Text,
    Url,
    Id,
}

/// Names as [`key`] spells them, the most telling first.
const NAMES: [(Role, &str); 4] = [
    (
        Role::Title,
        "title titles titulo titre titel titolo headline titular heading subject asunto question \
         pregunta name nombre keyword keywords 标题 題名 заголовок",
    ),
    (
        Role::Text,
        "snippet summary resumen abstract description descripcion descricao beschreibung excerpt \
         extracto fragmento text texts texto texte testo content contents contenido contenu inhalt \
         body cuerpo message mensaje comment comments comentario comentarios review reviews resena \
         feedback answer respuesta response sentence 摘要 内容 正文 текст",
    ),
    (Role::Url, "url link enlace href uri permalink website 链接"),
    (Role::Id, "id docid documentid identifier path file filename"),
];

/// No known name is longer, and normalising a whole paragraph would be wasted work.
pub(super) const MAX_NAME_BYTES: usize = 80;

/// A name without its case, accents, spaces and punctuation.
pub(super) fn key(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The role of a column with this name, and how telling the name is (0 is best).
pub(super) fn role(name: &str) -> Option<(Role, usize)> {
    if name.len() > MAX_NAME_BYTES {
        return None;
    }
    let key = key(name);
    NAMES
        .iter()
        .find_map(|&(role, names)| Some((role, names.split(' ').position(|known| known == key)?)))
}

/// The role that one word of a longer name suggests, as in "Product title", `review_text`,
/// `questionBody` or `_source.url`. The last such word decides: "Comment ID" is an id.
pub(super) fn role_of_word(name: &str) -> Option<(Role, usize)> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced.rsplit(|c: char| !c.is_alphanumeric()).find_map(role)
}

/// A rough count of words, in which two ideographs make one.
pub(super) fn count_words(text: &str) -> usize {
    let ideographs = text.chars().filter(|c| ('\u{3040}'..='\u{9fff}').contains(c)).count();
    let words = text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
    words.max(ideographs / 2)
}

pub(super) fn is_link(text: &str) -> bool {
    (text.starts_with("http://") || text.starts_with("https://")) && !text.contains(' ')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_known_name_is_spelled_as_its_key() {
        for name in NAMES.iter().flat_map(|(_, names)| names.split(' ')) {
            assert_eq!(key(name), name);
        }
    }

    #[test]
    fn spelling_does_not_hide_a_name() {
        assert_eq!(role(" TÍTULO ").map(|found| found.0), Some(Role::Title));
        assert_eq!(role("Doc_ID").map(|found| found.0), Some(Role::Id));
        let roles = ["Product title", "questionBody", "_source.url", "Comment ID", "Price"]
            .map(|name| role_of_word(name).map(|found| found.0));
        assert_eq!(
            roles,
            [Some(Role::Title), Some(Role::Text), Some(Role::Url), Some(Role::Id), None]
        );
    }
}
