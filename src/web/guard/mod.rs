//! Decides whether a request may go on: by its host name, its origin, its route's access rule and
//! its client's budget. All of this comes before the body is read.

mod limits;
pub mod rules;

use std::net::IpAddr;

use axum::body::{Body, HttpBody};
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{HOST, HeaderValue};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use tokio::sync::OwnedSemaphorePermit;
use tower::{Layer, ServiceExt};
use tower_http::csrf::{CsrfLayer, ProtectionError};

use self::limits::RateLimits;
use self::rules::{Cost, Who};
use super::visitor::{Visitor, client_address};
use super::{AppState, Code, WebError, account, api, carrot2};
use crate::config::Config;
use crate::config::server::{Network, is_local_host};

pub(super) struct Guard {
    is_exposed: bool,
    csrf: CsrfLayer<fn(ProtectionError) -> Response>,
    limits: RateLimits,
}

impl Guard {
    pub fn new(config: &Config) -> Self {
        // Naming the origin keeps forms working behind a proxy that rewrites `Host`.
        let origin = config.server.origin();
        let csrf = origin.and_then(|origin| CsrfLayer::new().add_trusted_origin(origin).ok());
        Self {
            is_exposed: config.server.is_exposed(),
            csrf: csrf.unwrap_or_default().with_rejection_response(cross_site as fn(_) -> _),
            limits: RateLimits::new(&config.server),
        }
    }

    pub(super) fn forget_idle_clients(&self) {
        self.limits.forget_idle_clients();
    }

    /// Gives a search its turn, to hold until it has been answered.
    async fn admit(
        &self,
        parts: &Parts,
        visitor: &Visitor,
        config: &Config,
    ) -> Result<Option<OwnedSemaphorePermit>, WebError> {
        self.check_host(parts)?;
        let (who, cost) = match parts.extensions.get::<MatchedPath>() {
            Some(route) => rules::of(&parts.method, route.as_str()),
            None => (Who::Visitors, Cost::Light),
        };
        let address = client_address(parts, &config.server);
        self.check_access(who, visitor, address, config)?;
        self.limits.spend(cost, &parts.method, visitor.identity(), address).await
    }

    /// Another site could point its own name at 127.0.0.1 and then read a local server's pages.
    fn check_host(&self, parts: &Parts) -> Result<(), WebError> {
        let is_local = |host: &HeaderValue| {
            Authority::try_from(host.as_bytes()).is_ok_and(|name| is_local_host(name.host()))
        };
        if self.is_exposed || parts.headers.get(HOST).is_none_or(is_local) {
            return Ok(());
        }
        let detail =
            "this server answers only to localhost; set server.base_url to use another name";
        Err(WebError::new(Code::UnknownHost, detail).field("Host"))
    }

    fn check_access(
        &self,
        who: Who,
        visitor: &Visitor,
        address: IpAddr,
        config: &Config,
    ) -> Result<(), WebError> {
        let needs_login = config.accounts.require_login;
        // A revoked token is refused rather than ignored, or its script would quietly lose its settings.
        let must_be_known = visitor.sent_token() && !visitor.accounts_unavailable();
        match who {
            Who::Anyone => Ok(()),
            Who::Visitors if !needs_login && !must_be_known => Ok(()),
            Who::Visitors | Who::Users | Who::Owner => visitor.require_login().map(drop),
            Who::Monitors if !self.is_exposed && !needs_login => Ok(()),
            Who::Monitors if Network::any_contains(&config.server.metrics_clients, address) => {
                Ok(())
            }
            Who::Monitors => {
                let detail = "only the addresses in server.metrics_clients may read this";
                Err(WebError::new(Code::NotAMonitor, detail))
            }
        }
    }
}

pub(super) async fn enforce(
    State(state): State<AppState>,
    request: Request,
    next: Next,
) -> Response {
    let (guard, (parts, body)) = (&state.guard, request.into_parts());
    let visitor = Visitor::of(&parts);
    let turn = match guard.admit(&parts, &visitor, &state.config).await {
        Ok(turn) => turn,
        Err(refusal) => {
            state.bodies.discard(body.into_data_stream());
            return turn_away(refusal, &parts, &visitor, &state);
        }
    };

    // Another site cannot make a browser send a token, and Carrot2's routes change nothing.
    let is_exempt =
        parts.method.is_safe() || visitor.sent_token() || carrot2::owns(parts.uri.path());
    let request = Request::from_parts(parts, body);
    let Ok(response) = match is_exempt {
        true => Ok(next.run(request).await),
        false => guard.csrf.layer(next).oneshot(request).await,
    };
    response.map(|body| hold_while_streaming(body, turn))
}

/// A page that is sent in parts goes on working after its handler has returned.
fn hold_while_streaming(body: Body, turn: Option<OwnedSemaphorePermit>) -> Body {
    match turn.filter(|_| body.size_hint().exact().is_none()) {
        Some(turn) => Body::from_stream(body.into_data_stream().inspect(move |_| {
            let _held = &turn;
        })),
        None => body,
    }
}

/// Sends a browser that lacks a login to the login page.
fn turn_away(refusal: WebError, parts: &Parts, visitor: &Visitor, state: &AppState) -> Response {
    let is_program = visitor.sent_token() || api::is_published(parts.uri.path());
    if is_program || !refusal.is(Code::LoginRequired) {
        return refusal.into_response();
    }
    let back = parts.uri.path_and_query().filter(|_| parts.method.is_safe());
    let login = account::login_path(back.map_or("/", |back| back.as_str()));
    state.urls.redirect(&login).into_response()
}

fn cross_site(_: ProtectionError) -> Response {
    let detail = "this request came from another site, so it was not carried out";
    WebError::new(Code::CrossSiteRequest, detail).into_response()
}
