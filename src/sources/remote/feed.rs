//! Reads RSS and Atom into the shape of a JSON reply, so that the same mapping applies.
//!
//! The result is `{items, total, error}`. An item has one text for each child element, under its
//! name without a prefix. No entity is ever declared or fetched.

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use crate::engine::Format;
use crate::engine::text::plain_text;

/// More than any search asks for.
const MAX_ITEMS: usize = 2_000;
const MAX_FIELDS: usize = 64;

/// Nothing if `body` is not a whole feed.
pub fn read(body: &[u8]) -> Option<Value> {
    let (text, ..) = declared_encoding(body).unwrap_or(UTF_8).decode(body);
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut items, mut total, mut depth) = (Vec::new(), None, 0);
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) => match (depth, element.local_name().as_ref()) {
                (0, "rss" | "feed" | "RDF") => depth += 1,
                (0, _) => return None,
                (_, "item" | "entry") if items.len() < MAX_ITEMS => items.push(item(&mut reader)?),
                (_, "totalResults") => total = Some(content(&mut reader)?),
                _ => depth += 1,
            },
            Event::End(_) if depth == 1 => break,
            Event::End(_) => depth -= 1,
            Event::Eof => return None,
            _ => {}
        }
    }
    // This is how arXiv and SearXNG report a failure in a feed.
    let is_error = matches!(items.as_slice(), [only] if only["title"] == "Error");
    Some(if is_error { json!({"error": true}) } else { json!({"items": items, "total": total}) })
}

fn declared_encoding(body: &[u8]) -> Option<&'static Encoding> {
    let declaration = body.split_inclusive(|&byte| byte == b'>').next()?;
    let Event::Decl(declaration) =
        Reader::from_str(str::from_utf8(declaration).ok()?).read_event().ok()?
    else {
        return None;
    };
    // A declaration that could be read as ASCII is wrong if it claims UTF-16.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

fn item(reader: &mut Reader<&[u8]>) -> Option<Value> {
    let mut fields = Map::new();
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) => {
                let text = field(&element, content(reader)?);
                if !text.is_empty() && fields.len() < MAX_FIELDS {
                    let name: &str = element.local_name().into_inner();
                    fields.entry(name).or_insert(text.into());
                }
            }
            Event::End(_) => return Some(fields.into()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// An element's plain text, or the address of an Atom link to the item's own page.
fn field(element: &BytesStart, content: String) -> String {
    let attribute = |name| {
        let found = element.try_get_attribute(name).ok()??;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    };
    let is_html = matches!(element.local_name().as_ref(), "description" | "encoded")
        || attribute("type").is_some_and(|kind| kind == "html" || kind == "text/html");
    match attribute("href") {
        Some(href) if attribute("rel").is_none_or(|relation| relation == "alternate") => href,
        _ if is_html => plain_text(&content, Format::Html).into_owned(),
        _ => content,
    }
}

/// The text up to the end of the open element, including that of its children.
fn content(reader: &mut Reader<&[u8]>) -> Option<String> {
    let (mut text, mut depth) = (String::new(), 0_usize);
    loop {
        match reader.read_event().ok()? {
            Event::Text(piece) => text.push_str(&piece),
            Event::CData(piece) => text.push_str(&piece),
            Event::GeneralRef(name) => text.push_str(&entity(&name)),
            Event::Start(inner) => {
                depth += 1;
                if matches!(inner.local_name().as_ref(), "p" | "br" | "div" | "li") {
                    text.push(' ');
                }
            }
            Event::End(_) if depth == 0 => return Some(text.trim().to_owned()),
            Event::End(_) => depth -= 1,
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Feeds often use HTML's entities without declaring them.
fn entity(name: &str) -> String {
    if let Some(predefined) = quick_xml::escape::resolve_xml_entity(name) {
        return predefined.to_owned();
    }
    let decoded = plain_text(&format!("&{name};"), Format::Html).into_owned();
    // Decoding trims, which leaves nothing of a space.
    if decoded.is_empty() { " ".to_owned() } else { decoded }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const ATOM: &str = r#"<feed xmlns:os="http://a9.com/-/spec/opensearch/1.1/">
        <title>Results</title><os:totalResults> 7 </os:totalResults>
        <entry><title>Vec&lt;T&gt;&nbsp;&eacute;</title><link rel="related" href="/pdf"/>
        <link href="/a?b=1&amp;c=2"/><summary type="html">Q&amp;amp;A&lt;br&gt;tips</summary></entry>
        <entry><title/><content type="xhtml"><div><p>One</p><p>T<b>wo</b></p></div></content></entry>
        </feed>"#;

    #[test]
    fn atom_text_is_decoded_according_to_its_type() {
        let first = json!({"title": "Vec<T> é", "link": "/a?b=1&c=2", "summary": "Q&A tips"});
        let expected = json!({"items": [first, {"content": "One Two"}], "total": "7"});
        assert_eq!(read(ATOM.as_bytes()), Some(expected));
    }

    #[test]
    fn rss_is_read_in_its_declared_encoding() {
        let body = b"<?xml version='1.0' encoding='ISO-8859-1'?><rss><channel><item>\
            <title>Caf\xe9 & bar</title><description><![CDATA[<b>Open</b> late]]></description>\
            </item></channel></rss>";
        let expected = json!([{"title": "Café & bar", "description": "Open late"}]);
        assert_eq!(read(body).unwrap()["items"], expected);
    }

    #[test]
    fn a_declared_entity_is_not_expanded() {
        let body = r#"<!DOCTYPE rss [<!ENTITY big "expanded">]><rss><item><title>&big;</title></item></rss>"#;
        assert_eq!(read(body.as_bytes()).unwrap()["items"][0]["title"], "&big;");
    }

    #[test]
    fn a_page_is_not_a_feed() {
        assert_eq!(read(b"<html><item><title>x</title></item></html>"), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_feed_cut_short_is_refused(length in 0..ATOM.len()) {
            prop_assert_eq!(read(&ATOM.as_bytes()[..length]), None);
        }

        #[test]
        fn damage_never_adds_items(at in 0..ATOM.len(), noise in prop::collection::vec(any::<u8>(), 1..8)) {
            let (start, end) = ATOM.as_bytes().split_at(at);
            let items = read(&[start, &noise, end].concat()).map(|feed| feed["items"].clone());
            prop_assert!(items.is_none_or(|items| items[2].is_null()));
        }
    }
}
