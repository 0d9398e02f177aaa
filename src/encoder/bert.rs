//! Lets the ONNX runtime run a BERT encoder that was published only as safetensors.
//!
//! The graph is generated at load. It holds no weights, but points at their places in the
//! unchanged safetensors file. It takes one text at a time, and so needs no padding or mask.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::EncoderError;
use super::folder::{BERT_CONFIG, SAFETENSORS};
use super::onnx::{Attribute, Graph, Tensor};

/// The graph's name for the safetensors file. The runtime insists on this extension.
pub const WEIGHTS_FILE: &str = "model.data";

/// What `config.json` says.
#[derive(Debug, Deserialize)]
struct Architecture {
    model_type: String,
    hidden_act: String,
    hidden_size: u16,
    num_attention_heads: std::num::NonZeroU16,
    num_hidden_layers: u16,
    layer_norm_eps: f32,
}

/// An entry of the safetensors header.
#[derive(Debug, Deserialize)]
struct Stored {
    dtype: String,
    shape: Vec<u32>,
    data_offsets: [usize; 2],
}

/// An ONNX graph from token ids to the last layer's vector for each token.
pub fn graph(config_json: &[u8], safetensors: &[u8]) -> Result<Vec<u8>, EncoderError> {
    let architecture: Architecture = serde_json::from_slice(config_json)
        .map_err(|error| EncoderError::unusable(BERT_CONFIG, error))?;
    let Architecture { model_type, hidden_act, num_hidden_layers: layers, .. } = &architecture;
    if (model_type.as_str(), hidden_act.as_str()) != ("bert", "gelu") {
        let problem = format!("expected bert with gelu, but got {model_type} with {hidden_act}");
        return Err(EncoderError::unusable(BERT_CONFIG, problem));
    }
    let (header, data_start) = read_header(safetensors)
        .ok_or_else(|| EncoderError::unusable(SAFETENSORS, "its header is cut short or damaged"))?;
    let data_length = safetensors.len() - data_start;
    let graph = Graph::default();
    let mut builder =
        Builder { graph, architecture: &architecture, header, data_start, data_length };
    let mut states = builder.embeddings()?;
    for layer in 0..*layers {
        states = builder.layer(&format!("encoder.layer.{layer}"), &states)?;
    }
    Ok(builder.graph.finish(&states))
}

/// The file opens with the length of a JSON header. Returns that, and where the data start.
fn read_header(safetensors: &[u8]) -> Option<(HashMap<String, Value>, usize)> {
    let (length, rest) = safetensors.split_first_chunk::<8>()?;
    let json = rest.get(..usize::try_from(u64::from_le_bytes(*length)).ok()?)?;
    Some((serde_json::from_slice(json).ok()?, length.len() + json.len()))
}

struct Builder<'a> {
    graph: Graph,
    architecture: &'a Architecture,
    header: HashMap<String, Value>,
    data_start: usize,
    data_length: usize,
}

type Built = Result<Tensor, EncoderError>;

impl Builder<'_> {
    fn embeddings(&mut self) -> Built {
        let words = self.look_up("word", "input_ids")?;
        let types = self.look_up("token_type", "token_type_ids")?;
        let positions = self.look_up("position", "position_ids")?;
        let typed_words = self.graph.apply("Add", &[&words, &types]);
        self.add_and_normalize("embeddings", &typed_words, &positions)
    }

    fn look_up(&mut self, table: &str, input: &str) -> Built {
        let table = self.weights(&format!("embeddings.{table}_embeddings.weight"))?;
        let ids = self.graph.input(input);
        Ok(self.graph.apply("Gather", &[&table, &ids]))
    }

    fn layer(&mut self, name: &str, states: &Tensor) -> Built {
        let context = self.attention(&format!("{name}.attention.self"), states)?;
        let attended = self.residual(&format!("{name}.attention.output"), &context, states)?;
        let widened = self.linear(&format!("{name}.intermediate.dense"), &attended)?;
        let activated = self.graph.apply("Gelu", &[&widened]);
        self.residual(&format!("{name}.output"), &activated, &attended)
    }

    fn attention(&mut self, name: &str, states: &Tensor) -> Built {
        const HEADS_FIRST: [i64; 4] = [0, 2, 1, 3];
        const TOKENS_LAST: [i64; 4] = [0, 2, 3, 1];
        let width = i64::from(self.architecture.hidden_size);
        let heads = i64::from(self.architecture.num_attention_heads.get());
        let by_head = self.graph.integers(&[1, -1, heads, width / heads]);
        let mut project = |part: &str, axes: &[i64]| -> Built {
            let projected = self.linear(&format!("{name}.{part}"), states)?;
            let split = self.graph.apply("Reshape", &[&projected, &by_head]);
            Ok(self.transpose(&split, axes))
        };
        let queries = project("query", &HEADS_FIRST)?;
        let keys = project("key", &TOKENS_LAST)?;
        let values = project("value", &HEADS_FIRST)?;

        let scores = self.graph.apply("MatMul", &[&queries, &keys]);
        let scale = self.graph.scalar(((width / heads) as f32).sqrt().recip());
        let scaled = self.graph.apply("Mul", &[&scores, &scale]);
        let shares = self.graph.apply_with("Softmax", &[&scaled], &[("axis", Attribute::Int(-1))]);
        let mixed = self.graph.apply("MatMul", &[&shares, &values]);
        let by_token = self.transpose(&mixed, &HEADS_FIRST);
        let whole = self.graph.integers(&[1, -1, width]);
        Ok(self.graph.apply("Reshape", &[&by_token, &whole]))
    }

    fn residual(&mut self, name: &str, change: &Tensor, states: &Tensor) -> Built {
        let projected = self.linear(&format!("{name}.dense"), change)?;
        self.add_and_normalize(name, &projected, states)
    }

    fn add_and_normalize(&mut self, name: &str, left: &Tensor, right: &Tensor) -> Built {
        let sum = self.graph.apply("Add", &[left, right]);
        let scale = self.weights(&format!("{name}.LayerNorm.weight"))?;
        let bias = self.weights(&format!("{name}.LayerNorm.bias"))?;
        let epsilon = [("epsilon", Attribute::Float(self.architecture.layer_norm_eps))];
        Ok(self.graph.apply_with("LayerNormalization", &[&sum, &scale, &bias], &epsilon))
    }

    fn linear(&mut self, name: &str, input: &Tensor) -> Built {
        let stored = self.weights(&format!("{name}.weight"))?;
        let matrix = self.transpose(&stored, &[1, 0]);
        let product = self.graph.apply("MatMul", &[input, &matrix]);
        let bias = self.weights(&format!("{name}.bias"))?;
        Ok(self.graph.apply("Add", &[&product, &bias]))
    }

    fn transpose(&mut self, input: &Tensor, axes: &[i64]) -> Tensor {
        self.graph.apply_with("Transpose", &[input], &[("perm", Attribute::Ints(axes))])
    }

    fn weights(&mut self, name: &str) -> Built {
        let unusable = |problem| EncoderError::unusable(SAFETENSORS, format!("{name} {problem}"));
        let entry = self.header.get(name).and_then(|entry| Stored::deserialize(entry).ok());
        let Stored { dtype, shape, data_offsets: [start, end] } =
            entry.ok_or_else(|| unusable("is missing"))?;
        if dtype != "F32" {
            return Err(unusable("is not stored as 32-bit floats"));
        }
        if start > end || end > self.data_length {
            return Err(unusable("lies past the end of the file"));
        }
        let shape: Vec<i64> = shape.into_iter().map(i64::from).collect();
        Ok(self.graph.external(
            WEIGHTS_FILE,
            self.data_start + start..self.data_start + end,
            &shape,
        ))
    }
}
