//! The published models that Minerva can fetch, pinned to the byte.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::config::model::ModelName;

#[derive(Debug)]
pub struct Release {
    pub name: &'static str,
    pub owner: &'static str,
    pub revision: &'static str,
    pub files: &'static [PinnedFile],
}

#[derive(Debug)]
pub struct PinnedFile {
    /// Within the repository.
    pub path: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

const ENGLISH: Release = Release {
    name: "all-MiniLM-L6-v2",
    owner: "Xenova",
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    files: &[
        PinnedFile {
            path: "tokenizer.json",
            bytes: 711_661,
            sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        },
        PinnedFile {
            path: "onnx/model_quantized.onnx",
            bytes: 22_972_370,
            sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        },
    ],
};

const MULTILINGUAL: Release = Release {
    name: "paraphrase-multilingual-MiniLM-L12-v2",
    owner: "sentence-transformers",
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    files: &[
        PinnedFile {
            path: "config.json",
            bytes: 645,
            sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        },
        PinnedFile {
            path: "tokenizer.json",
            bytes: 9_081_518,
            sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        },
        PinnedFile {
            path: "model.safetensors",
            bytes: 470_641_600,
            sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        },
    ],
};

impl Release {
    pub fn of(name: ModelName) -> &'static Self {
        match name {
            ModelName::English => &ENGLISH,
            ModelName::Multilingual => &MULTILINGUAL,
        }
    }

    /// Where the downloaded files are kept.
    pub fn folder(&self, data_dir: &Path) -> PathBuf {
        data_dir.join("models").join(self.name)
    }
}

impl PinnedFile {
    pub fn name(&self) -> &'static str {
        file_name(self.path)
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Hashes in small pieces, so that checking a large file takes little memory.
pub fn sha256(mut content: impl Read) -> io::Result<String> {
    let (mut hasher, mut piece) = (Sha256::new(), vec![0; 1 << 16]);
    loop {
        match content.read(&mut piece)? {
            0 => return Ok(hex::encode(hasher.finalize())),
            length => hasher.update(&piece[..length]),
        }
    }
}
