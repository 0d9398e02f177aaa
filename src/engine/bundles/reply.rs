//! The reply of `/api/v1/bundles` and `minerva bundles --json`.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{BundleOptions, Bundling, Offer};

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct BundlesReply {
    #[serde(flatten)]
    chosen: Solution,
    /// The options that ran.
    options: BundleOptions,
    /// The bundles at each γ from 0.1 to 0.9, when they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trade_off: Vec<Solution>,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[schema(as = Bundling)]
struct Solution {
    /// The most cohesive first.
    bundles: Vec<Named>,
    gamma: f64,
    /// gamma × intra + (1 − gamma) × inter
    objective: f64,
    /// Cohesion: the sum of the similarities of the pairs within each bundle.
    intra: f64,
    /// Diversity: over each two bundles, one less the similarity of their most alike items.
    inter: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[schema(as = Bundle)]
struct Named {
    /// The ids of its items.
    items: Vec<Value>,
    /// From the items' text, if they have any.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    cost: f64,
    intra: f64,
}

impl BundlesReply {
    /// `id` names the item at a position of the catalogue.
    pub fn new(offer: &Offer, options: BundleOptions, id: impl Fn(usize) -> Value) -> Self {
        let solution = |bundling: &Bundling| Solution {
            bundles: (bundling.bundles.iter())
                .map(|bundle| Named {
                    items: bundle.items.iter().map(|&item| id(item)).collect(),
                    label: bundle.label.clone(),
                    cost: bundle.cost,
                    intra: bundle.intra,
                })
                .collect(),
            gamma: bundling.gamma,
            objective: bundling.objective(),
            intra: bundling.intra,
            inter: bundling.inter,
        };
        let trade_off = offer.trade_off.iter().map(solution).collect();
        Self { chosen: solution(&offer.chosen), options, trade_off }
    }
}
