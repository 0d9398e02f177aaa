//! The Carrot2 routes.

use axum::body::Bytes;
use serde_json::{Value, json};

use crate::bench::{Bench, SIZES};
use crate::inputs::{List, in_turn};
use crate::program::{Server, send};

const ALGORITHMS: [(&str, &str); 4] = [
    ("lingo", "Lingo"),
    ("stc", "STC"),
    ("bisecting-kmeans", "Bisecting K-Means"),
    ("gbhs-rank", "GBHS-Rank"),
];

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    for size in SIZES {
        for (name, algorithm) in ALGORITHMS {
            time(bench, &format!("carrot2/{name}/api/{size}"), size, algorithm, json!({}));
        }
        let filters = json!([{"exact": ["shop"], "glob": ["* home page *"], "regexp": ["^\\d+$"]}]);
        let parameters = json!({"dictionaries": {"wordFilters": filters, "labelFilters": filters}});
        time(bench, &format!("carrot2/filters/api/{size}"), size, "STC", parameters);
    }
    Ok(())
}

fn time(bench: &Bench, name: &str, size: usize, algorithm: &str, mut parameters: Value) {
    let request = |list: &List| {
        parameters["queryHint"] = list.query.as_str().into();
        let documents: Value = list
            .documents
            .iter()
            .map(|d| json!({"title": d.title, "snippet": d.snippet}))
            .collect();
        let body = json!({
            "algorithm": algorithm,
            "language": "English",
            "parameters": parameters,
            "documents": documents,
        });
        Bytes::from(body.to_string())
    };
    bench.time_server(name, "", || {
        let mut next = in_turn(List::several(size).iter().map(request).collect());
        Ok(async move |server: &Server| send(server.post("/service/cluster", &next())).await)
    });
}
