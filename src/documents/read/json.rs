//! Reads JSON and JSON Lines.
//!
//! Values stay slices of the text until they become cells. A tree of values would take many times
//! the file's size, and would respell numbers.

use std::borrow::Cow;

use serde::Deserializer as _;
use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::builder::{Builder, MAX_HEADER_BYTES};
use super::line_breaks;
use crate::documents::names::{self, Role};
use crate::documents::{FileFormat, ReadError};

/// Objects nested deeper than this stay JSON text in one cell.
const MAX_DEPTH: usize = 4;
const QUOTED_BYTES: usize = 30;
/// What APIs call their list of results.
const LIST_NAMES: [&str; 8] =
    ["documents", "results", "items", "records", "rows", "docs", "hits", "data"];

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), ReadError> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().peekable();
    let mut reader = Reader { text, builder, format: FileFormat::Json, line: 1, counted: 0 };
    while let Some(value) = values.next() {
        let value = value.map_err(|error| reader.syntax_error(&error))?;
        if values.peek().is_some() {
            reader.format = FileFormat::Jsonl;
        }
        reader.builder.origin().format = Some(reader.format);
        let is_wrapper = reader.format == FileFormat::Json && is_object(value);
        let list = if is_wrapper { reader.find_list(value, 0)? } else { None };
        match list.or(Some(value).filter(|value| is_array(value))) {
            Some(list) => reader.each_part(list, &mut |reader, _, item| reader.row(item))?,
            None => reader.row(value)?,
        }
    }
    Ok(())
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn is_array(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

struct Reader<'t, 'b, 'c> {
    text: &'t str,
    builder: &'b mut Builder<'c>,
    format: FileFormat,
    /// The line that the first `counted` bytes of the text end on.
    line: usize,
    counted: usize,
}

impl<'t> Reader<'t, '_, '_> {
    /// The documents inside an object such as a request or a reply, unless it is one itself.
    fn find_list(
        &mut self,
        object: &'t RawValue,
        depth: usize,
    ) -> Result<Option<&'t RawValue>, ReadError> {
        let (mut best, mut is_document, mut query) = (None, false, None);
        self.each_part(object, &mut |reader, name, value| {
            let is_list_name = LIST_NAMES.contains(&name.to_lowercase().as_str());
            let list = if is_array(value) {
                let holds_objects = value.get()[1..].trim_start().starts_with('{');
                Some(value).filter(|_| is_list_name || holds_objects)
            } else if is_object(value) && depth < MAX_DEPTH {
                reader.find_list(value, depth + 1)?
            } else {
                is_document |= matches!(names::role(name), Some((Role::Title | Role::Text, _)));
                if name == "query" && value.get().starts_with('"') {
                    query = Some(reader.scalar(value)?);
                }
                None
            };
            if let Some(list) = list {
                let weight = (is_list_name, list.get().len());
                best = best.filter(|&(heaviest, _)| heaviest >= weight).or(Some((weight, list)));
            }
            Ok(())
        })?;
        let best = best.filter(|&((is_list_name, _), _)| is_list_name || !is_document);
        if let Some(query) = query.filter(|_| best.is_some()) {
            self.builder.origin().query = query.into_owned();
        }
        Ok(best.map(|(_, list)| list))
    }

    fn row(&mut self, record: &'t RawValue) -> Result<(), ReadError> {
        let offset = record.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.line += line_breaks(&self.text[self.counted..offset]);
        (self.counted, self.builder.offset) = (offset, offset);
        if is_object(record) {
            self.each_part(record, &mut |reader, name, value| reader.cell(name, value, 1))?;
        } else {
            self.cell("text", record, 1)?;
        }
        self.builder.end_row(self.line)
    }

    /// A nested object gives columns with dotted names, and a list gives one cell.
    fn cell(&mut self, name: &str, value: &'t RawValue, depth: usize) -> Result<(), ReadError> {
        let name = &name[..name.floor_char_boundary(MAX_HEADER_BYTES)];
        if is_object(value) && depth < MAX_DEPTH {
            return self.each_part(value, &mut |reader, inner, value| {
                reader.cell(&format!("{name}.{inner}"), value, depth + 1)
            });
        }
        let mut text = Cow::Borrowed("");
        if is_array(value) {
            self.each_part(value, &mut |reader, _, item| {
                let (joined, item) = (text.to_mut(), reader.scalar(item)?);
                joined.push_str(if joined.is_empty() || item.is_empty() { "" } else { "; " });
                joined.push_str(&item);
                Ok(())
            })?;
        } else {
            text = self.scalar(value)?;
        }
        self.builder.set_named(name, &text)
    }

    fn scalar(&self, value: &'t RawValue) -> Result<Cow<'t, str>, ReadError> {
        let json = value.get();
        Ok(match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) if text.contains('\\') => {
                let text = serde_json::Deserializer::from_str(json).deserialize_bytes(LossyText);
                text.map_err(|error| self.malformed(&error))?.into()
            }
            Some(text) => text.into(),
            None if json == "null" => "".into(),
            None => json.into(),
        })
    }

    /// Calls `visit` for each member of an object, or each item of an array with an empty name.
    fn each_part(
        &mut self,
        value: &'t RawValue,
        visit: &mut dyn FnMut(&mut Self, &str, &'t RawValue) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let mut failure = None;
        let parts = Parts(&mut |name, part| {
            failure = visit(self, name, part).err();
            failure.is_none()
        });
        let outcome = serde_json::Deserializer::from_str(value.get()).deserialize_any(parts);
        outcome.map_err(|error| failure.unwrap_or_else(|| self.malformed(&error)))
    }

    /// A fault in the record being read.
    fn malformed(&self, error: &serde_json::Error) -> ReadError {
        ReadError::Malformed { format: self.format, line: self.line, problem: without_place(error) }
    }

    /// Names what other languages allow and JSON does not, and quotes anything else.
    fn syntax_error(&self, error: &serde_json::Error) -> ReadError {
        let text = self.text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
        let found = &text[text.floor_char_boundary(error.column().saturating_sub(1))..];
        let problem = match found.chars().next() {
            _ if error.is_eof() => "the file ends in the middle of a value".to_owned(),
            Some('N' | 'I') => "NaN, None and Infinity are not JSON values; write null".to_owned(),
            Some('/' | '#') => "JSON has no comments; remove this one".to_owned(),
            Some('\'') => "JSON needs double quotes around names and text".to_owned(),
            Some(bracket @ (']' | '}')) => {
                format!("{bracket} comes too soon; remove any comma before it")
            }
            _ => {
                let found = &found[..found.floor_char_boundary(QUOTED_BYTES)];
                format!("{} at {found:?}", without_place(error))
            }
        };
        ReadError::Malformed { format: self.format, line: error.line(), problem }
    }
}

fn without_place(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().to_owned()
}

/// Text that was cut in the middle of an emoji holds half a surrogate pair, which `String` refuses.
struct LossyText;

impl Visitor<'_> for LossyText {
    type Value = String;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("text")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(bytes.utf8_chunks().map(|chunk| chunk.valid()).collect())
    }
}

/// Visits the parts of an object or array for as long as the function returns true.
struct Parts<'f, 't>(&'f mut dyn FnMut(&str, &'t RawValue) -> bool);

impl<'t> Visitor<'t> for Parts<'_, 't> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            if !self.0("", item) {
                return Err(A::Error::custom("stopped"));
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'t>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some((name, value)) = members.next_entry::<String, _>()? {
            if !self.0(&name, value) {
                return Err(A::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}
