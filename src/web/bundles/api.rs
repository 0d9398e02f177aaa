//! `POST` and `GET /api/v1/bundles`

use axum::extract::{RawQuery, State};
use ndarray::Array2;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::packs::{PackParams, make_packs};
use crate::engine::bundles::{BundleOptions, BundlesReply, Catalogue, Place, Similarities, Texts};
use crate::engine::options::Overrides;
use crate::engine::{Cancel, Document, Options};
use crate::search::keywords::SurveyError;
use crate::search::packs::PacksReply;
use crate::web::fetched::Fetched;
use crate::web::visitor::Visitor;
use crate::web::{AppState, Json, Problems, WebError, search};

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({
    "items": [
        {"id": "castle", "cost": 12, "attribute": "building"},
        {"id": "gallery", "cost": 8, "attribute": "museum"},
        {"id": "pier", "cost": 0, "attribute": "building"},
        {"id": "aquarium", "cost": 15, "attribute": "museum"},
    ],
    "similarities": [["castle", "gallery", 0.9], ["pier", "aquarium", 0.8], ["gallery", "pier", 0.2]],
    "k": 2, "budget": 20, "gamma": 0.5,
})))]
pub(super) struct BundlesRequest {
    items: Vec<Item>,
    /// Each is `[id, id, similarity]`, from 0 to 1; a missing pair has 0. Without this field,
    /// similarity comes from the items' `coordinates`, `profile` or `text`.
    #[schema(value_type = Option<Vec<Vec<Value>>>)]
    similarities: Option<Vec<(Value, Value, f64)>>,
    /// Also give the bundles at each γ from 0.1 to 0.9.
    #[serde(default)]
    trade_off: bool,
    #[serde(flatten)]
    #[schema(value_type = BundleOptions)]
    options: Map<String, Value>,
}

/// Fields of other names are ignored.
#[derive(Deserialize, ToSchema)]
#[schema(as = BundleItem)]
struct Item {
    /// A string or a number. By default, the item's position.
    id: Option<Value>,
    /// By default, 1.
    cost: Option<f64>,
    /// No bundle has two items with the same one. An item without one goes with any other.
    attribute: Option<Value>,
    /// Also gives bundles their labels.
    text: Option<String>,
    /// Numbers, as many for each item, compared by cosine.
    profile: Option<Vec<f64>>,
    /// Latitude and longitude, in degrees.
    coordinates: Option<[f64; 2]>,
}

/// Choose bundles from a catalogue
///
/// Gives k bundles that share no item. None costs more than the budget or repeats an attribute.
#[utoipa::path(
    post,
    path = "/api/v1/bundles",
    tag = "Bundles",
    request_body = BundlesRequest,
    responses((status = OK, description = "The bundles", body = BundlesReply), Problems),
)]
pub(super) async fn bundles(
    State(state): State<AppState>,
    visitor: Visitor,
    Json(mut request): Json<BundlesRequest>,
) -> Result<Json<BundlesReply>, WebError> {
    Similarities::check_count(request.items.len())?;
    request.options.retain(|_, value| !value.is_null());
    let overrides = Overrides::try_from(std::mem::take(&mut request.options))?;
    let options = super::options(&state, &visitor, &overrides);
    let text_options = search::options(&state, &visitor, &Overrides::default());
    let work = super::work(request.items.len(), request.trade_off);
    let answer = move |cancel: &Cancel| request.answer(options, text_options, cancel);
    Ok(Json(state.clusterer.pool().run(work, answer).await??))
}

/// Search and choose reading packs
///
/// Takes the parameters of `/api/v1/search`, the options of bundles, and `trade_off=true`. Each
/// result costs 1, and bundles name results by their position in `results`.
#[utoipa::path(
    get,
    path = "/api/v1/bundles",
    tag = "Bundles",
    params(
        ("q" = String, Query, description = "What to search for", example = "jaguar"),
        ("sources" = Option<String>, Query, description = "Source ids, separated by commas"),
    ),
    responses((status = OK, description = "Results and packs", body = PacksReply), Problems),
)]
pub(super) async fn reading_packs(
    State(state): State<AppState>,
    visitor: Visitor,
    RawQuery(query): RawQuery,
) -> Result<Json<PacksReply>, WebError> {
    let PackParams { search, typed } = PackParams::parse(&query.unwrap_or_default())?;
    typed.check()?;
    let mut with_trade_off = false;
    for (name, value) in &search.rest {
        if name != "trade_off" {
            return Err(WebError::invalid(name, "q, list, trade_off or a known option", name));
        }
        with_trade_off =
            value.parse().map_err(|_| WebError::invalid(name, "true or false", value))?;
    }
    let options = super::options(&state, &visitor, &typed.overrides);
    let fetched = Fetched::new(&state, &visitor, &search).await?;
    if fetched.has_failed() {
        let reports = fetched.reports().iter();
        return Err(SurveyError::all_failed(reports.map(|r| (&r.id, &r.message))).into());
    }
    let offer = make_packs(&state, &fetched, &options, with_trade_off).await?;
    Ok(Json(PacksReply::new(&offer, options, fetched.results.clone(), fetched.reports())))
}

/// A string or a number as text, so that 7 and "7" are the same id.
fn key(value: &Value, field: impl FnOnce() -> String) -> Result<String, WebError> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => Err(WebError::invalid(&field(), "a string or a number", value)),
    }
}

impl BundlesRequest {
    fn answer(
        self,
        options: BundleOptions,
        text_options: Options,
        cancel: &Cancel,
    ) -> Result<BundlesReply, WebError> {
        let id = |at: usize| self.items[at].id.clone().unwrap_or(at.into());
        let (mut positions, mut items) = (FxHashMap::default(), Vec::new());
        for (at, item) in self.items.iter().enumerate() {
            let field = |name: &str| format!("items[{at}].{name}");
            if positions.insert(key(&id(at), || field("id"))?, at).is_some() {
                return Err(WebError::invalid(
                    &field("id"),
                    "an id that no other item has",
                    id(at),
                ));
            }
            let cost = item.cost.unwrap_or(1.0);
            if cost < 0.0 {
                return Err(WebError::invalid(&field("cost"), "a cost of 0 or more", cost));
            }
            let attribute = item.attribute.as_ref().map(|value| key(value, || field("attribute")));
            items.push((cost, attribute.transpose()?));
        }
        let document = |item: &Item| Document::new(item.text.clone().unwrap_or_default(), "");
        let texts = Texts::new("", self.items.iter().map(document).collect(), text_options);
        let similarities = match &self.similarities {
            Some(pairs) => given(pairs, &positions)?,
            None if self.items.iter().any(|item| item.coordinates.is_some()) => self.by_place()?,
            None if self.items.iter().any(|item| item.profile.is_some()) => {
                self.by_profile(cancel)?
            }
            None => texts.similarities(cancel)?,
        };
        let items = items.iter().map(|(cost, attribute)| (*cost, attribute.as_deref()));
        let catalogue = Catalogue::new(items, similarities);
        let offer = catalogue.offer(&texts, &options, self.trade_off, cancel)?;
        Ok(BundlesReply::new(&offer, options, id))
    }

    fn by_place(&self) -> Result<Similarities, WebError> {
        let place = |(at, item): (usize, &Item)| match item.coordinates {
            Some([latitude, longitude]) if latitude.abs() <= 90.0 && longitude.abs() <= 180.0 => {
                Ok(Place { latitude, longitude })
            }
            other => Err(WebError::invalid(
                &format!("items[{at}].coordinates"),
                "a latitude from -90 to 90 and a longitude from -180 to 180",
                serde_json::json!(other),
            )),
        };
        let places: Vec<_> = self.items.iter().enumerate().map(place).collect::<Result<_, _>>()?;
        Ok(Similarities::of_places(&places)?)
    }

    fn by_profile(&self, cancel: &Cancel) -> Result<Similarities, WebError> {
        let profiles: Vec<&[f64]> =
            self.items.iter().map(|item| item.profile.as_deref().unwrap_or_default()).collect();
        let width = profiles.iter().map(|profile| profile.len()).max().unwrap_or_default();
        if let Some(at) = profiles.iter().position(|profile| profile.len() != width) {
            let expected = format!("{width} numbers, as in the other profiles");
            return Err(WebError::invalid(
                &format!("items[{at}].profile"),
                expected,
                profiles[at].len(),
            ));
        }
        let table = Array2::from_shape_fn((profiles.len(), width), |(item, at)| profiles[item][at]);
        Ok(Similarities::of_profiles(table.view(), cancel)?)
    }
}

fn given(
    pairs: &[(Value, Value, f64)],
    positions: &FxHashMap<String, usize>,
) -> Result<Similarities, WebError> {
    let mut similarities = Similarities::none(positions.len())?;
    for (at, (first, second, similarity)) in pairs.iter().enumerate() {
        let field = |part: usize| format!("similarities[{at}][{part}]");
        let item = |id: &Value, part| {
            let position = positions.get(&key(id, || field(part))?).copied();
            position.ok_or_else(|| WebError::invalid(&field(part), "the id of an item", id))
        };
        if !(0.0..=1.0).contains(similarity) {
            return Err(WebError::invalid(&field(2), "a number from 0 to 1", similarity));
        }
        if !similarities.set(item(first, 0)?, item(second, 1)?, *similarity) {
            return Err(WebError::invalid(
                &field(2),
                "what this pair was given earlier",
                similarity,
            ));
        }
    }
    Ok(similarities)
}
