//! Reads the text out of HTML and XML.

use std::borrow::Cow;
use std::convert::Infallible;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use crate::engine::Format;

/// Elements that may start or end in the middle of a word, as highlighting does.
const INLINE: &[&str] = &[
    "a", "abbr", "b", "bdi", "cite", "code", "em", "font", "i", "mark", "s", "small", "span",
    "strong", "sub", "sup", "tt", "u", "wbr",
];
const UNREAD: &[&str] = &["script", "style", "template", "noscript"];

/// The text a reader would see: tags dropped, entities decoded once and white space collapsed.
/// Plain text is returned as it is, so `Vec<T>` survives.
pub fn plain_text(source: &str, format: Format) -> Cow<'_, str> {
    let source = match format {
        Format::Text => return Cow::Borrowed(source),
        Format::Html => Cow::Borrowed(source),
        // An HTML tokenizer knows no CDATA, and what such a section holds is nearly always HTML.
        Format::Xml => Cow::Owned(source.replace("<![CDATA[", " ").replace("]]>", " ")),
    };
    let is_any = |name: &[u8], names: &[&str]| names.iter().any(|known| known.as_bytes() == name);
    let (mut text, mut is_unread) = (Vec::with_capacity(source.len()), false);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, _: Span<()>| {
        match event {
            CallbackEvent::OpenStartTag { name } | CallbackEvent::EndTag { name } => {
                let opens = matches!(event, CallbackEvent::OpenStartTag { .. });
                if format == Format::Html && is_any(name, UNREAD) {
                    is_unread = opens;
                }
                if !is_any(name, INLINE) {
                    text.push(b' ');
                }
            }
            CallbackEvent::String { value } if !is_unread => text.extend_from_slice(value),
            _ => {}
        }
        None::<Infallible>
    });
    emitter.naively_switch_states(format == Format::Html);
    let Ok(()) = Tokenizer::new_with_emitter(&*source, emitter).finish();
    Cow::Owned(String::from_utf8_lossy(&text).split_whitespace().collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_go_and_entities_are_decoded_once() {
        assert_eq!(plain_text("Q&amp;A<br><b>tips</b>", Format::Html), "Q&A tips");
        assert_eq!(plain_text("&amp;lt;b&amp;gt;", Format::Html), "&lt;b&gt;");
        assert_eq!(plain_text("<b>Jag</b>uars<script>a<b</script>!", Format::Html), "Jaguars !");
    }

    #[test]
    fn plain_text_keeps_its_angle_brackets() {
        assert_eq!(plain_text("Vec<T> &amp;", Format::Text), "Vec<T> &amp;");
    }

    #[test]
    fn xml_elements_separate_words_and_cdata_is_text() {
        let xml =
            "<?xml version='1.0'?><name>Owl</name><style><![CDATA[<p>Barn & field</p>]]></style>";
        assert_eq!(plain_text(xml, Format::Xml), "Owl Barn & field");
    }
}
