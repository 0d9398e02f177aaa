//! The rivals against Carrot2's algorithms of the same names.

use minerva::engine::Folder;
use minerva::lab::{Dataset, Keep, Measure, Scores, Topic};
use serde_json::{Value, json};

use super::CLUSTER;
use crate::support::{Server, shared};

const ENGLISH_SETS: [&str; 5] = ["ambient", "semeval", "covid", "stackoverflow", "agnews"];
/// The mean F of Carrot2 4.8.6 on those sets.
const CARROT2: [(&str, f64); 3] = [("Lingo", 51.0), ("STC", 59.5), ("Bisecting K-Means", 32.5)];

async fn scores(server: &Server, algorithm: &str, topic: &Topic) -> Scores {
    let documents: Value =
        topic.documents.iter().map(|d| json!({"title": d.title, "snippet": d.snippet})).collect();
    let body = json!({
        "algorithm": algorithm,
        "language": "English",
        "parameters": {"queryHint": topic.query},
        "documents": documents,
    });
    let reply = server.post_json(CLUSTER, &body).await.json();
    let folder = |cluster: &Value| Folder {
        documents: serde_json::from_value(cluster["documents"].clone()).unwrap(),
        ..Folder::default()
    };
    let folders: Vec<_> = reply["clusters"].as_array().unwrap().iter().map(folder).collect();
    Scores::of(topic, &folders)
}

#[tokio::test]
#[ignore = "needs ../shared"]
async fn each_rival_is_within_three_points_of_carrot2s() {
    let server = Server::start().await;
    let read = |name| Dataset::read(&shared("benchmarks").join(name), Keep::All).unwrap();
    let sets = ENGLISH_SETS.map(read);
    for (algorithm, theirs) in CARROT2 {
        let mut by_set = Vec::new();
        for set in &sets {
            let mut runs = Vec::new();
            for topic in &set.topics {
                runs.push(scores(&server, algorithm, topic).await);
            }
            by_set.push(Scores::mean_of_runs(&runs).get(Measure::F).unwrap());
        }
        let ours = by_set.iter().sum::<f64>() / by_set.len() as f64;
        println!("{algorithm}: F {by_set:.1?}, mean {ours:.1}");
        assert!(ours >= theirs - 3.0, "{algorithm}: {ours:.1} against {theirs}");
    }
}
