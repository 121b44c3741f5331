//! A downloaded model's files, in the layout that transformers saves.

use std::error::Error;
use std::path::PathBuf;

use candle_core::{D, DType, Tensor};
use candle_nn::VarBuilder;
use serde::de::DeserializeOwned;

use crate::tokenizer::Tokenizer;
use crate::{ModelError, Store};

/// The folder of one downloaded model.
pub(crate) struct Checkpoint {
    model: &'static str,
    folder: PathBuf,
}

impl Checkpoint {
    pub(crate) fn open(store: &Store, model: &'static str) -> Result<Self, ModelError> {
        Ok(Self { model, folder: store.downloaded_folder(model)? })
    }

    pub(crate) fn config<Config: DeserializeOwned>(&self) -> Result<Config, ModelError> {
        let bytes = std::fs::read(self.folder.join("config.json")).map_err(|cause| self.damaged(cause))?;
        serde_json::from_slice(&bytes).map_err(|cause| self.damaged(cause))
    }

    /// See [`Tokenizer::open`].
    pub(crate) fn tokenizer(&self, length: usize, pad_id: Option<u32>) -> Result<Tokenizer, ModelError> {
        Tokenizer::open(&self.folder.join("tokenizer.json"), length, pad_id).map_err(|cause| self.damaged(cause))
    }

    #[expect(unsafe_code, reason = "mapping a file is unsafe by nature")]
    pub(crate) fn weights(&self, device: &candle_core::Device) -> Result<VarBuilder<'static>, ModelError> {
        let file = self.folder.join("model.safetensors");
        // SAFETY: the store never writes to a finished file. It only renames over one or unlinks it, and both leave
        // an existing mapping as it was.
        unsafe { VarBuilder::from_mmaped_safetensors(&[file], DType::F32, device) }.map_err(|cause| self.damaged(cause))
    }

    pub(crate) fn damaged(&self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> ModelError {
        ModelError::Damaged { model: self.model, cause: cause.into() }
    }
}

/// The rows of a matrix, each scaled to length one.
pub(crate) fn unit_rows(matrix: &Tensor) -> candle_core::Result<Vec<Vec<f32>>> {
    matrix.broadcast_div(&matrix.sqr()?.sum_keepdim(D::Minus1)?.sqrt()?)?.to_vec2()
}
