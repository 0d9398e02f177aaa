//! Carrot2's REST interface.

mod parameters;
mod quality;
mod wire;

use serde_json::{Value, json};

use crate::support::{Reply, Server};

const CLUSTER: &str = "/service/cluster";

/// Four results each on cars, cats and guitars. The last on cars is on guitars too.
fn request(algorithm: &str, mut parameters: Value) -> Value {
    parameters["queryHint"] = "jaguar".into();
    let documents = [
        "Jaguar cars for sale",
        "Used cars: Jaguar dealers",
        "Classic cars by Jaguar",
        "Jaguar, cars and a guitar",
        "Jaguar: a big cat",
        "The big cat called jaguar",
        "Jaguar, big cat of Brazil",
        "Saving a big cat, the jaguar",
        "Jaguar guitar review",
        "Fender's Jaguar, an offset guitar",
        "Guitar lessons on a Jaguar",
        "Tuning the guitar: Jaguar",
    ];
    let documents = documents.map(|text| json!({"text": text}));
    json!({"algorithm": algorithm, "language": "English", "parameters": parameters, "documents": documents})
}

async fn clusters(server: &Server, algorithm: &str, parameters: Value) -> Vec<Value> {
    let reply = server.post_json(CLUSTER, &request(algorithm, parameters)).await;
    assert_eq!(reply.status, 200, "{reply:?}");
    reply.json()["clusters"].as_array().unwrap().clone()
}

async fn post_text(server: &Server, path: &str, body: &str) -> Reply {
    let request = server.client.post(server.url(path)).header("content-type", "text/json");
    Reply::to(request.body(body.to_owned())).await
}

#[track_caller]
fn refusal(reply: &Reply) -> String {
    assert_eq!((reply.status, &reply.json()["type"]), (400, &json!("BAD_REQUEST")), "{reply:?}");
    assert_eq!(reply.json().as_object().unwrap().len(), 2);
    reply.json()["message"].as_str().unwrap().to_owned()
}
