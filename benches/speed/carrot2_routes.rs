//! Minerva's side of Carrot2's REST interface.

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
            time(bench, &format!("service/{name}/api/{size}"), size, algorithm, json!({}));
        }
        let filters = json!([{"exact": ["shop"], "glob": ["* home page *"], "regexp": ["^\\d+$"]}]);
        let parameters = json!({"dictionaries": {"wordFilters": filters, "labelFilters": filters}});
        time(bench, &format!("service/filters/api/{size}"), size, "STC", parameters);
    }
    Ok(())
}

fn time(bench: &Bench, name: &str, size: usize, algorithm: &str, parameters: Value) {
    let request = |list: &List| list.carrot2_request(algorithm, parameters.clone());
    bench.time_server(name, "", || {
        let mut next = in_turn(List::several(size).iter().map(request).collect());
        Ok(async move |server: &Server| send(server.post("/service/cluster", &next())).await)
    });
}
