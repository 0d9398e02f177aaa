//! What surrounds the router: the base path on the way in, and security headers on the way out.

use axum::Router;
use axum::extract::Request;
use axum::http::Uri;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::response::Response;
use tower::ServiceExt;

use crate::web::AppState;

/// A handler's own value for one of these is kept.
const HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    // `no-referrer` would make our own forms send `Origin: null` and fail the CSRF check.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (HeaderName::from_static("cross-origin-opener-policy"), "same-origin"),
    (header::CACHE_CONTROL, "private, no-cache"),
];

pub fn wrap(router: Router, state: &AppState) -> Router {
    let base: std::sync::Arc<str> = state.config.server.base_path().into();
    let strip = move |mut request: Request| {
        if let Some(uri) = without_base(request.uri(), &base) {
            *request.uri_mut() = uri;
        }
        request
    };
    // A layer on the router itself would run after the route has been chosen.
    Router::new().fallback_service(router.map_request(strip).map_response(with_headers))
}

/// A path that lacks the base is left as it is, which serves a proxy that strips it and a health
/// check that does not know it. So is the bare base with a query: under the base `/search`, that is
/// what such a proxy makes of a search.
fn without_base(uri: &Uri, base: &str) -> Option<Uri> {
    match uri.path_and_query()?.as_str().strip_prefix(base)? {
        _ if base.is_empty() => None,
        "" => Some(Uri::from_static("/")),
        rest if rest.starts_with('/') => rest.parse().ok(),
        _ => None,
    }
}

fn with_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_leading_segment_is_the_base() {
        let strip = |uri| without_base(&Uri::from_static(uri), "/find").map(|uri| uri.to_string());
        assert_eq!(strip("/find/search?q=/find").unwrap(), "/search?q=/find");
        assert_eq!(strip("/find").unwrap(), "/");
        assert_eq!(strip("/finder").or(strip("/healthz")), None);
    }
}
