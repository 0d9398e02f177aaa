//! A real BERT encoder small enough to write in a test, which knows a few words and no meanings.

use std::path::Path;

use minerva::config::Config;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Map, json};
use tempfile::TempDir;

const WIDTH: usize = 16;
const WORDS: [&str; 14] = [
    "[UNK]", "[CLS]", "[SEP]", "cat", "warm", "floor", "kitchen", "day", "banks", "rates", "car",
    "engine", "river", "forest",
];

pub struct ToyModel(TempDir);

impl ToyModel {
    pub fn new() -> Self {
        let model = Self(tempfile::tempdir().unwrap());
        model.write_files();
        model
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// `settings` are further lines of the `[model]` section.
    pub fn config(&self, settings: &str) -> Config {
        let mut config = super::config(self.path(), &format!("[model]\n{settings}"));
        config.model.path = Some(self.path().to_owned());
        config
    }

    pub fn write_files(&self) {
        let architecture = json!({
            "model_type": "bert", "hidden_act": "gelu", "hidden_size": WIDTH,
            "num_attention_heads": 2, "num_hidden_layers": 1, "layer_norm_eps": 1e-12,
        });
        let vocabulary: Map<_, _> =
            WORDS.iter().enumerate().map(|(id, word)| (word.to_string(), id.into())).collect();
        let tokenizer = json!({
            "version": "1.0", "truncation": null, "padding": null, "added_tokens": [],
            "normalizer": {"type": "Lowercase"}, "pre_tokenizer": {"type": "BertPreTokenizer"},
            "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
            "decoder": null,
            "model": {"type": "WordLevel", "unk_token": "[UNK]", "vocab": vocabulary},
        });
        std::fs::write(self.path().join("config.json"), architecture.to_string()).unwrap();
        std::fs::write(self.path().join("tokenizer.json"), tokenizer.to_string()).unwrap();
        std::fs::write(self.path().join("model.safetensors"), safetensors()).unwrap();
    }
}

/// Large random word vectors, which the rest of the network changes only a little.
fn safetensors() -> Vec<u8> {
    let (mut header, mut data, mut random) = (Map::new(), Vec::new(), ChaCha8Rng::seed_from_u64(1));
    let mut add = |name: String, shape: &[usize], mean: f32, spread: f32| {
        let start = data.len();
        for _ in 0..shape.iter().product() {
            data.extend((mean + random.random_range(-spread..spread)).to_le_bytes());
        }
        let entry = json!({"dtype": "F32", "shape": shape, "data_offsets": [start, data.len()]});
        header.insert(name, entry);
    };
    for (table, rows, spread) in
        [("word", WORDS.len(), 1.0), ("position", 512, 0.1), ("token_type", 2, 0.1)]
    {
        add(format!("embeddings.{table}_embeddings.weight"), &[rows, WIDTH], 0.0, spread);
    }
    let attention = ["self.query", "self.key", "self.value", "output.dense"]
        .map(|part| format!("attention.{part}"));
    for name in attention.iter().map(String::as_str).chain(["intermediate.dense", "output.dense"]) {
        add(format!("encoder.layer.0.{name}.weight"), &[WIDTH, WIDTH], 0.0, 0.05);
        add(format!("encoder.layer.0.{name}.bias"), &[WIDTH], 0.0, 0.05);
    }
    for name in ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"] {
        add(format!("{name}.LayerNorm.weight"), &[WIDTH], 1.0, 0.05);
        add(format!("{name}.LayerNorm.bias"), &[WIDTH], 0.0, 0.05);
    }
    let mut header = serde_json::to_vec(&header).unwrap();
    header.resize(header.len().next_multiple_of(8), b' ');
    [&(header.len() as u64).to_le_bytes()[..], &header, &data].concat()
}
