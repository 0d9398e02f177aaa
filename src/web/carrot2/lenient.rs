//! JSON as Carrot2 reads it: comments are allowed, and what follows the first value is ignored.

/// The text up to the end of the first object or array, with spaces in place of comments, so that
/// a parser's errors still give the right line and column.
pub fn first_value(text: &[u8]) -> Vec<u8> {
    let mut text = text.to_vec();
    let (mut at, mut depth, mut in_string) = (0, 0_usize, false);
    while at < text.len() {
        let length = match (&text[at..], in_string) {
            ([b'\\', ..], true) => 2,
            ([b'"', ..], _) => {
                in_string = !in_string;
                1
            }
            ([b'/', b'/', ..], false) => blank_comment(&mut text[at..], b"\n"),
            ([b'/', b'*', ..], false) => blank_comment(&mut text[at..], b"*/"),
            ([b'{' | b'[', ..], false) => {
                depth += 1;
                1
            }
            ([b'}' | b']', ..], false) => {
                depth = depth.saturating_sub(1);
                if depth == 0 {
                    text.truncate(at + 1);
                }
                1
            }
            _ => 1,
        };
        at += length;
    }
    text
}

/// Blanks the comment that starts `text`, and returns its length.
fn blank_comment(text: &mut [u8], closing: &[u8]) -> usize {
    const OPENING: usize = 2;
    let inside = text[OPENING..].windows(closing.len()).position(|window| window == closing);
    let length = inside.map_or(text.len(), |inside| OPENING + inside + closing.len());
    text[..length].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    length
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Value, json};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn comments_and_trailing_text_go_and_strings_stay(
            text in r#"[/*{}\]"\\é ]*"#,
            comment in r#"[/{}"\\a ]*"#,
            trailing in "\\PC*",
        ) {
            let body = format!("/*{comment}*/ {{\"a\": // {comment}\n [{}]}}{trailing}", json!(text));
            let value: Value = serde_json::from_slice(&first_value(body.as_bytes())).unwrap();
            prop_assert_eq!(value, json!({"a": [text]}));
        }

        #[test]
        fn broken_text_never_grows(text in r#"[/*{}\[\]"\\\n]*"#) {
            prop_assert!(first_value(text.as_bytes()).len() <= text.len());
        }
    }
}
