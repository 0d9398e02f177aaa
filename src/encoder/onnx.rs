//! Writes the small part of the ONNX format that a graph without weights needs.
//!
//! ONNX files are protocol buffers. The numbers below are those of the fields in `onnx.proto`.

use std::ops::Range;

const IR_VERSION: i64 = 9;
/// The first with a `Gelu` operator.
const OPERATOR_SET: i64 = 20;
const FLOAT: i64 = 1;
const INT64: i64 = 7;

#[derive(Debug, Clone, Copy)]
pub enum Attribute<'a> {
    Float(f32),
    Int(i64),
    Ints(&'a [i64]),
}

/// The name of a tensor in a [`Graph`].
#[derive(Debug, Clone)]
pub struct Tensor(String);

#[derive(Debug, Default)]
pub struct Graph {
    message: Message,
    tensor_count: usize,
}

impl Graph {
    pub fn input(&mut self, name: &str) -> Tensor {
        self.message.bytes(11, Message::default().bytes(1, name));
        Tensor(name.to_owned())
    }

    /// Floats that lie at `bytes` in another file.
    pub fn external(&mut self, file: &str, bytes: Range<usize>, shape: &[i64]) -> Tensor {
        let (name, mut tensor) = self.constant(FLOAT, shape);
        let (offset, length) = (bytes.start.to_string(), bytes.len().to_string());
        for (key, value) in [("location", file), ("offset", &offset), ("length", &length)] {
            tensor.bytes(13, Message::default().bytes(1, key).bytes(2, value));
        }
        self.message.bytes(5, tensor.int(14, 1));
        name
    }

    pub fn scalar(&mut self, value: f32) -> Tensor {
        let (name, mut tensor) = self.constant(FLOAT, &[]);
        self.message.bytes(5, tensor.bytes(9, value.to_le_bytes()));
        name
    }

    pub fn integers(&mut self, values: &[i64]) -> Tensor {
        let (name, mut tensor) = self.constant(INT64, &[values.len() as i64]);
        let raw: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.message.bytes(5, tensor.bytes(9, raw));
        name
    }

    pub fn apply(&mut self, operator: &str, inputs: &[&Tensor]) -> Tensor {
        self.apply_with(operator, inputs, &[])
    }

    pub fn apply_with(
        &mut self,
        operator: &str,
        inputs: &[&Tensor],
        attributes: &[(&str, Attribute)],
    ) -> Tensor {
        let (output, mut node) = (self.new_tensor(), Message::default());
        for input in inputs {
            node.bytes(1, &input.0);
        }
        node.bytes(2, &output.0).bytes(4, operator);
        for &(name, value) in attributes {
            let mut attribute = Message::default();
            attribute.bytes(1, name);
            match value {
                Attribute::Float(value) => attribute.float(2, value).int(20, 1),
                Attribute::Int(value) => attribute.int(3, value).int(20, 2),
                Attribute::Ints(values) => attribute.ints(8, values).int(20, 7),
            };
            node.bytes(5, attribute);
        }
        self.message.bytes(1, node);
        output
    }

    /// The content of an ONNX file.
    pub fn finish(mut self, output: &Tensor) -> Vec<u8> {
        self.message.bytes(12, Message::default().bytes(1, &output.0));
        let mut model = Message::default();
        model.int(1, IR_VERSION).bytes(7, self.message);
        model.bytes(8, Message::default().int(2, OPERATOR_SET));
        model.0
    }

    fn constant(&mut self, data_type: i64, shape: &[i64]) -> (Tensor, Message) {
        let (name, mut tensor) = (self.new_tensor(), Message::default());
        tensor.ints(1, shape).int(2, data_type).bytes(8, &name.0);
        (name, tensor)
    }

    fn new_tensor(&mut self) -> Tensor {
        self.tensor_count += 1;
        Tensor(format!("t{}", self.tensor_count))
    }
}

/// An encoded protocol buffer, built field by field.
#[derive(Debug, Default)]
struct Message(Vec<u8>);

impl AsRef<[u8]> for Message {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Message {
    fn int(&mut self, field: u64, value: i64) -> &mut Self {
        self.varint(field << 3).varint(value as u64)
    }

    fn ints(&mut self, field: u64, values: &[i64]) -> &mut Self {
        values.iter().fold(self, |message, &value| message.int(field, value))
    }

    fn float(&mut self, field: u64, value: f32) -> &mut Self {
        self.varint(field << 3 | 5).0.extend(value.to_le_bytes());
        self
    }

    fn bytes(&mut self, field: u64, value: impl AsRef<[u8]>) -> &mut Self {
        let value = value.as_ref();
        self.varint(field << 3 | 2).varint(value.len() as u64).0.extend(value);
        self
    }

    fn varint(&mut self, mut value: u64) -> &mut Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }
}
