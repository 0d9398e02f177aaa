//! The rivals against Carrot2's algorithms of the same names.

use std::collections::BTreeSet;

use minerva::lab::{Dataset, Keep, Topic};
use serde_json::{Value, json};

use super::CLUSTER;
use crate::support::{Server, shared};

const ENGLISH_SETS: [&str; 5] = ["ambient", "semeval", "covid", "stackoverflow", "agnews"];
/// The mean F of Carrot2 4.8.6 on those sets.
const CARROT2: [(&str, f64); 3] = [("Lingo", 51.0), ("STC", 59.5), ("Bisecting K-Means", 32.5)];

async fn groups(server: &Server, algorithm: &str, topic: &Topic) -> Vec<BTreeSet<usize>> {
    let documents: Value =
        topic.documents.iter().map(|d| json!({"title": d.title, "snippet": d.snippet})).collect();
    let body = json!({
        "algorithm": algorithm,
        "language": "English",
        "parameters": {"queryHint": topic.query},
        "documents": documents,
    });
    let reply = server.post_json(CLUSTER, &body).await.json();
    let members = |cluster: &Value| serde_json::from_value(cluster["documents"].clone()).unwrap();
    reply["clusters"].as_array().unwrap().iter().map(members).collect()
}

/// The size-weighted F of each subtopic's best group. The laboratory's takes only disjoint groups.
fn f_measure(topic: &Topic, mut groups: Vec<BTreeSet<usize>>) -> f64 {
    let filed: BTreeSet<usize> = groups.iter().flatten().copied().collect();
    let loose = (0..topic.documents.len()).filter(|document| !filed.contains(document));
    groups.extend(loose.map(|document| BTreeSet::from([document])));
    let (mut sum, mut weight) = (0.0, 0.0);
    for gold in topic.subtopics.iter().map(|subtopic| &subtopic.members) {
        let f = |group: &BTreeSet<usize>| {
            200.0 * gold.intersection(group).count() as f64 / (gold.len() + group.len()) as f64
        };
        sum += gold.len() as f64 * groups.iter().map(f).fold(0.0, f64::max);
        weight += gold.len() as f64;
    }
    sum / weight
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
            let mut sum = 0.0;
            for topic in &set.topics {
                sum += f_measure(topic, groups(&server, algorithm, topic).await);
            }
            by_set.push(sum / set.topics.len() as f64);
        }
        let ours = by_set.iter().sum::<f64>() / by_set.len() as f64;
        println!("{algorithm}: F {by_set:.1?}, mean {ours:.1}");
        assert!(ours >= theirs - 3.0, "{algorithm}: {ours:.1} against {theirs}");
    }
}
