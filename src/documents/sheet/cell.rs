//! One cell to be written, and what keeps its text from running as a formula.

use std::borrow::Cow;

use serde::Serialize;

/// A spreadsheet reads a cell that starts with one of these as a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Excel rounds longer numbers, which would change an id.
const MAX_NUMBER_CHARS: usize = 15;

#[derive(Debug, Clone, PartialEq)]
pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Number(f64),
}

impl<'a> Cell<'a> {
    /// A number if the text is exactly how that number is written, so `007` and `1.10` stay text.
    pub fn infer(text: &'a str) -> Self {
        let number = Some(text).filter(|text| text.len() <= MAX_NUMBER_CHARS);
        match number.and_then(|text| text.parse::<f64>().ok()) {
            Some(number) if number.is_finite() && number.to_string() == text => {
                Self::Number(number)
            }
            _ => text.into(),
        }
    }

    pub(super) fn for_csv(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => guarded(text),
            Self::Number(number) => number.to_string().into(),
        }
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

/// A number that is not finite gives an empty cell.
impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { "".into() }
    }
}

impl From<usize> for Cell<'_> {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

impl Serialize for Cell<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Text(ref text) => serializer.serialize_str(text),
            Self::Number(number) if number as i64 as f64 == number => {
                serializer.serialize_i64(number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(number),
        }
    }
}

pub(super) fn looks_like_formula(text: &str) -> bool {
    let is_signed_number = || text[1..].bytes().all(|b| b.is_ascii_digit() || b == b'.');
    text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(FORMULA_SIGNS)
            && !(text.starts_with('-') && is_signed_number())
}

/// A leading apostrophe makes a spreadsheet show the cell as text.
fn guarded(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}
