//! JSON bodies, with errors that name the field, what was expected and what came.

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{AppState, Code, WebError};
use crate::config::limits::Limits;

/// Parsing up to this much takes less time than other requests would notice.
const INLINE_BYTES: usize = 256 * 1024;
/// The pool sizes work in documents, and a search result is about this long.
const BYTES_PER_DOCUMENT: usize = 300;
/// A value such as `0,` or `{},` grows some thirty times when parsed. Counting values and objects
/// first keeps a parsed body within a few times `limits.body_bytes`.
const BYTES_PER_VALUE: usize = 16;
const OBJECTS_PER_DOCUMENT: usize = 4;

/// A JSON request body or reply. The request's `Content-Type` is not checked.
#[derive(Debug, Clone)]
pub struct Json<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

impl<T: DeserializeOwned + Send + 'static> FromRequest<AppState> for Json<T> {
    type Rejection = WebError;

    async fn from_request(request: Request, state: &AppState) -> Result<Self, WebError> {
        let bytes = Bytes::from_request(request, state).await.map_err(WebError::internal)?;
        Self::read(bytes, state).await
    }
}

impl<T: DeserializeOwned + Send + 'static> Json<T> {
    /// Parses a body that is within `limits.body_bytes`, on the compute pool if it is large.
    pub(super) async fn read(bytes: Bytes, state: &AppState) -> Result<Self, WebError> {
        if bytes.len() <= INLINE_BYTES {
            return parse(&bytes).map(Self);
        }
        let (limits, size) = (state.config.limits, bytes.len() / BYTES_PER_DOCUMENT);
        let pool = state.clusterer.pool();
        let work =
            pool.run(size, move |_| check_growth(&bytes, &limits).and_then(|()| parse(&bytes)));
        work.await?.map(Self)
    }
}

/// Windows tools start a UTF-8 file with one, and serde refuses it.
pub(super) fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, WebError> {
    let bytes = without_byte_order_mark(bytes);
    // serde would read an array as a struct's fields in order.
    if bytes.trim_ascii_start().starts_with(b"[") {
        return Err(WebError::invalid("body", "an object", "an array"));
    }
    serde_json::from_slice(bytes).map_err(|error| {
        if !error.is_data() {
            let detail = match str::from_utf8(bytes) {
                Ok(_) => format!("the body is not valid JSON: {error}"),
                Err(cause) => {
                    format!("the body is not UTF-8, from byte {} on", cause.valid_up_to() + 1)
                }
            };
            return WebError::new(Code::InvalidJson, detail).field("body");
        }
        // Tracking the path slows parsing, so it is done only for a body known to be wrong.
        let mut reader = serde_json::Deserializer::from_slice(bytes);
        let located = serde_path_to_error::deserialize::<_, T>(&mut reader).err();
        let path = located.map(|located| located.path().to_string()).unwrap_or_default();
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        explain(path.trim_start_matches('.'), message)
    })
}

/// Splits one of serde's messages, which only come as text, into its parts.
fn explain(path: &str, message: &str) -> WebError {
    let field = if path.is_empty() { "body" } else { path };
    let inside = |name: &str| format!("{path}.{name}").trim_start_matches('.').to_owned();
    let kinds = ["invalid type: ", "invalid value: ", "unknown variant ", "unknown field "];

    if let Some(name) = message.strip_prefix("missing field ") {
        WebError::invalid(&inside(name.trim_matches('`')), "a value", "nothing")
    } else if let Some(rest) = kinds.iter().find_map(|kind| message.strip_prefix(kind))
        && let Some((received, expected)) = rest.rsplit_once(", expected ")
    {
        WebError::invalid(field, in_json_terms(expected), in_json_terms(received))
    } else if let Some((name, rest)) = message.split_once(": expected ")
        && let Some((expected, received)) = rest.split_once(", but got ")
    {
        // An `InvalidOption`, whose name is a key of the object at `path`.
        WebError::invalid(&inside(name), expected, received)
    } else {
        WebError::invalid(field, "a valid value", message)
    }
}

fn in_json_terms(rust: &str) -> &str {
    match rust {
        "sequence" | "a sequence" => "an array",
        "map" | "a map" => "an object",
        "i32" | "i64" => "a whole number",
        "u32" | "u64" | "usize" => "a whole number, not negative",
        "f32" | "f64" => "a number",
        _ if rust.starts_with("struct ") => "an object",
        _ => rust,
    }
}

fn check_growth(bytes: &[u8], limits: &Limits) -> Result<(), WebError> {
    let (objects, values) = count_structure(bytes);
    if objects > limits.documents.saturating_mul(OBJECTS_PER_DOCUMENT).max(INLINE_BYTES) {
        let received = format!("{objects} objects");
        return Err(WebError::limit("documents", "limits.documents", limits.documents, received));
    }
    let most_values = (limits.body_bytes / BYTES_PER_VALUE).max(INLINE_BYTES);
    if values > most_values {
        let name = format!("values, one for every {BYTES_PER_VALUE} of limits.body_bytes");
        return Err(WebError::limit("body", &name, most_values, values));
    }
    Ok(())
}

/// Counts objects, and roughly all values, without building any.
fn count_structure(bytes: &[u8]) -> (usize, usize) {
    let (mut objects, mut values, mut in_string) = (0, 0, false);
    let mut bytes = bytes.iter();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'{', false) => objects += 1,
            (b',' | b'[', false) => values += 1,
            _ => {}
        }
    }
    (objects, objects + values)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_body_that_would_swell_is_refused_before_parsing() {
        let limits = Limits { documents: 10, body_bytes: 1 << 20, ..Limits::default() };
        let repeated = |value: &str| format!("[{}0]", value.repeat(INLINE_BYTES + 1));
        let field = |body: String| {
            check_growth(body.as_bytes(), &limits).err().and_then(|e| e.problem().field.clone())
        };
        assert_eq!(field(repeated("{},")).unwrap(), "documents");
        assert_eq!(field(repeated("0,")).unwrap(), "body");
        assert_eq!(field(json!(repeated("{},")).to_string()), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn text_inside_strings_is_not_counted(key in r#"[{\[,"\\a]*"#, text in r#"[{\[,"\\é]*"#) {
            let body = json!([{key: text}, {}]).to_string();
            prop_assert_eq!(count_structure(body.as_bytes()), (2, 4));
        }
    }
}
