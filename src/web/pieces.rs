//! Replies that are sent piece by piece, so that slow work shows its progress.

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};

/// Stands for the pieces in a page's frame. Text is escaped, so it cannot occur by chance.
pub const GAP: &str = "<!--pieces-->";

/// A page with `pieces` in the place of the [`GAP`] that its `frame` holds.
pub fn page(
    frame: &str,
    pieces: impl Stream<Item = askama::Result<String>> + Send + 'static,
) -> Response {
    let (opening, closing) = frame.split_once(GAP).expect("the frame holds the gap");
    let [opening, closing] = [opening, closing].map(|html| stream::iter([Ok(html.to_owned())]));
    send("text/html; charset=utf-8", opening.chain(pieces).chain(closing))
}

pub fn send(
    content_type: &'static str,
    pieces: impl Stream<Item = askama::Result<String>> + Send + 'static,
) -> Response {
    // nginx would otherwise hold the pieces back until the last.
    let unbuffered = [("x-accel-buffering", "no")];
    // Compression asks for one more piece after the last, which not every stream allows.
    let body = Body::from_stream(pieces.fuse());
    ([(CONTENT_TYPE, content_type)], unbuffered, body).into_response()
}
