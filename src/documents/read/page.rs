//! Reads a text, Markdown or HTML file as one document.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::builder::Builder;
use crate::documents::{FileFormat, ReadError, names};

/// A longer first line of a text file is the start of a paragraph rather than a title.
const MAX_TITLE_CHARS: usize = 120;
/// Elements that hold no text, or the same text on every page of a site.
const UNREAD: [&str; 7] = ["script", "style", "noscript", "template", "svg", "nav", "footer"];
/// Elements that may stand inside a word or a sentence. All others end a line.
const INLINE: [&str; 18] = [
    "a", "abbr", "b", "cite", "code", "del", "em", "font", "i", "ins", "kbd", "mark", "small",
    "span", "strong", "sub", "sup", "u",
];

#[derive(Debug, Default)]
struct Page {
    title: String,
    text: String,
    url: String,
}

/// `name` is the file's path within its folder.
pub(super) fn read(
    content: &str,
    name: &str,
    format: FileFormat,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    let mut page = match format {
        FileFormat::Html => html(content),
        FileFormat::Markdown => markdown(content),
        _ => text(content),
    };
    if page.title.trim().is_empty() {
        let stem = std::path::Path::new(name).file_stem().unwrap_or_default();
        page.title = stem.to_string_lossy().replace(['_', '-'], " ");
    }
    builder.origin().format = Some(format);
    let cells = [("path", name), ("title", &page.title), ("text", &page.text), ("url", &page.url)];
    for (column, text) in cells {
        builder.set_named(column, text)?;
    }
    builder.end_row(1)
}

fn text(content: &str) -> Page {
    let content = content.trim();
    match content.split_once(['\n', '\r']) {
        Some((first, rest))
            if first.chars().count() <= MAX_TITLE_CHARS
                && !rest.trim_start().starts_with(char::is_lowercase) =>
        {
            // Plain-text titles are often underlined.
            let text = rest.trim_start().trim_start_matches(['=', '-', '~']).to_owned();
            Page { title: first.to_owned(), text, ..Page::default() }
        }
        _ => Page { text: content.to_owned(), ..Page::default() },
    }
}

fn markdown(content: &str) -> Page {
    use pulldown_cmark::{Event, Options, Parser, Tag};
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let content = content.replace("\r\n", "\n").replace('\r', "\n");
    let events: Vec<Event> = Parser::new_ext(&content, options).collect();
    let declared_title = match &events[..] {
        [Event::Start(Tag::MetadataBlock(_)), Event::Text(front_matter), ..] => {
            front_matter.lines().find_map(|line| {
                let value = line.strip_prefix("title")?.trim_start().strip_prefix([':', '='])?;
                Some(value.trim().trim_matches(['"', '\'']).to_owned())
            })
        }
        _ => None,
    };
    let mut rendered = String::new();
    pulldown_cmark::html::push_html(&mut rendered, events.into_iter());
    read_html(&rendered, declared_title.unwrap_or_default())
}

fn html(content: &str) -> Page {
    read_html(content, String::new())
}

/// Without a `title` or a `<title>`, a heading that opens the page is its title.
fn read_html(content: &str, title: String) -> Page {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page { title, ..Page::default() };
    let (mut unread_depth, mut is_in_title) = (0_usize, false);
    for token in Tokenizer::new_with_emitter(content, emitter).flatten() {
        let (name, opens) = match &token {
            Token::String(text) if unread_depth == 0 => {
                let target = if is_in_title { &mut page.title } else { &mut page.text };
                target.push_str(&String::from_utf8_lossy(text).replace(['\n', '\r'], " "));
                continue;
            }
            Token::StartTag(tag) => {
                page.url = canonical_url(tag).unwrap_or(page.url);
                (String::from_utf8_lossy(&tag.name), !tag.self_closing)
            }
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false),
            _ => continue,
        };
        match &*name {
            name if UNREAD.contains(&name) => match token {
                Token::EndTag(_) => unread_depth = unread_depth.saturating_sub(1),
                _ => unread_depth += usize::from(opens),
            },
            name if unread_depth > 0 || INLINE.contains(&name) => {}
            "title" | "h1" | "h2" if is_in_title => is_in_title = false,
            "title" | "h1" | "h2"
                if opens && page.title.is_empty() && page.text.trim_start().is_empty() =>
            {
                is_in_title = true;
            }
            _ if page.text.ends_with('\n') => {}
            _ => page.text.push('\n'),
        }
    }
    page
}

fn canonical_url(tag: &StartTag<()>) -> Option<String> {
    let attribute =
        |name: &str| Some(String::from_utf8_lossy(tag.attributes.get(name.as_bytes())?));
    let is_canonical = *tag.name == b"link" && attribute("rel")? == "canonical";
    attribute("href").filter(|url| is_canonical && names::is_link(url)).map(Into::into)
}
