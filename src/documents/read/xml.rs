//! Reads Carrot2's XML: a `<searchresult>` with a `<query>` and `<document>` elements.
//!
//! Each child of a document is a column, named by its tag or, for `<field>`, by its `key`. A DTD
//! is never read, so entities cannot expand or reach other files.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::Builder;
use super::line_breaks;
use crate::documents::{FileFormat, ReadError};

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), ReadError> {
    builder.origin().format = Some(FileFormat::Xml);
    let rows_before = builder.row_count;
    let mut xml = Xml { text, reader: Reader::from_str(text), line: 1, counted: 0 };
    xml.reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_usize;
    loop {
        match xml.next()? {
            Event::Start(element) => match element.local_name().as_ref() {
                // Saved clusters refer to documents with empty `<document refid="…"/>` elements.
                "document" if xml.attribute(&element, "refid")?.is_none() => {
                    xml.document(&element, builder)?;
                }
                "query" if depth == 1 => builder.origin().query = xml.content()?.trim().to_owned(),
                _ => depth += 1,
            },
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => return Err(xml.cut_short()),
            Event::Eof if builder.row_count == rows_before => {
                return Err(xml.malformed("there is no <document> element"));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

struct Xml<'t> {
    text: &'t str,
    reader: Reader<&'t [u8]>,
    /// The line that the first `counted` bytes of the text end on.
    line: usize,
    counted: usize,
}

impl<'t> Xml<'t> {
    fn next(&mut self) -> Result<Event<'t>, ReadError> {
        self.reader.read_event().map_err(|error| self.malformed(error))
    }

    fn document(&mut self, start: &BytesStart, builder: &mut Builder) -> Result<(), ReadError> {
        let line = self.line();
        builder.offset = self.counted;
        let mut cells = std::collections::BTreeMap::<usize, String>::new();
        if let Some(id) = self.attribute(start, "id")? {
            cells.insert(builder.column("id")?, id);
        }
        loop {
            match self.next()? {
                Event::Start(child) => {
                    let key = self.attribute(&child, "key")?;
                    let column =
                        builder.column(key.as_deref().unwrap_or(child.local_name().as_ref()))?;
                    let cell = cells.entry(column).or_default();
                    cell.push_str(if cell.is_empty() { "" } else { "; " });
                    cell.push_str(self.content()?.trim());
                }
                Event::End(_) => break,
                Event::Eof => return Err(self.cut_short()),
                _ => {}
            }
        }
        cells.iter().try_for_each(|(&column, text)| builder.set(column, text))?;
        builder.end_row(line)
    }

    /// All the text up to the end of the element just opened.
    fn content(&mut self) -> Result<String, ReadError> {
        let (mut content, mut depth) = (String::new(), 0);
        loop {
            match self.next()? {
                Event::Text(text) => content.push_str(&text.xml10_content()),
                Event::CData(text) => content.push_str(&text.xml10_content()),
                Event::GeneralRef(name) => {
                    // An entity that XML lacks, such as `&nbsp;`, is left to be read as HTML.
                    let entity = format!("&{};", &*name);
                    content.push_str(
                        quick_xml::escape::unescape(&entity).as_deref().unwrap_or(&entity),
                    );
                }
                Event::Start(inner) => {
                    depth += 1;
                    if let Some(value) = self.attribute(&inner, "value")? {
                        content.extend([" ", &value]);
                    }
                }
                Event::End(_) if depth == 0 => return Ok(content),
                Event::End(_) => depth -= 1,
                Event::Eof => return Err(self.cut_short()),
                _ => {}
            }
        }
    }

    fn attribute(&mut self, element: &BytesStart, name: &str) -> Result<Option<String>, ReadError> {
        let found = element.try_get_attribute(name).map_err(|error| self.malformed(error))?;
        let value = found.map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0));
        Ok(value.transpose().map_err(|error| self.malformed(error))?.map(Into::into))
    }

    fn line(&mut self) -> usize {
        let position = self.text.floor_char_boundary(self.reader.buffer_position() as usize);
        let position = position.max(self.counted);
        self.line += line_breaks(&self.text[self.counted..position]);
        self.counted = position;
        self.line
    }

    fn cut_short(&mut self) -> ReadError {
        self.malformed("the file ends inside an element")
    }

    fn malformed(&mut self, problem: impl ToString) -> ReadError {
        let problem = problem.to_string().chars().take(200).collect();
        ReadError::Malformed { format: FileFormat::Xml, line: self.line(), problem }
    }
}
