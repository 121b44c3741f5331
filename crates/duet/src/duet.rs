//! A model's sizes, codebook and weights, and the one file that holds them.

use std::collections::HashMap;
use std::path::Path;

use candle_core::safetensors::SliceSafetensors;
use candle_core::{Device, Tensor};
use inkloom_neural::training::{Backend, DecoderConfig, Source, TrainingError, Weights};
use serde::{Deserialize, Serialize};

use crate::model::Model;
use crate::model::inputs::neighbor_table;
use crate::{Codebook, DuetError};

/// The sizes of a model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Config {
    /// The transformer.
    pub decoder: DecoderConfig,
    /// Patches of black ink in the codebook.
    pub ink_codes: usize,
    /// Patches with colour.
    pub color_codes: usize,
}

impl Config {
    /// The largest that fits 12 MiB in half precision.
    pub const STANDARD: Self = Self {
        decoder: DecoderConfig {
            width: 256,
            layers: 7,
            heads: 4,
            hidden: 512,
            rotary_base: 2000.0,
            normalized_heads: true,
            // Scores span ±13, so that one key can outweigh a few hundred others.
            score_scale: 0.2,
        },
        ink_codes: 512,
        color_codes: 768,
    };

    /// One that learns a few icons in seconds, for tests and rehearsals.
    pub const TINY: Self = Self {
        decoder: DecoderConfig { width: 32, layers: 1, heads: 1, hidden: 32, ..Self::STANDARD.decoder },
        ink_codes: 48,
        color_codes: 16,
    };
}

/// What stays fixed while a model is trained.
#[derive(Clone)]
pub(crate) struct Design {
    pub config: Config,
    pub codebook: Codebook,
    neighbor_table: Vec<f32>,
}

impl Design {
    fn new(config: Config, codebook: Codebook) -> Self {
        Self { config, neighbor_table: neighbor_table(&codebook), codebook }
    }

    pub fn model(&self, source: Source, backend: &Backend) -> candle_core::Result<Model> {
        Model::new(&self.config, &self.neighbor_table, source, backend)
    }

    /// The design as tensors of bytes, to go beside the weights. The config is JSON.
    pub fn tensors(&self) -> candle_core::Result<HashMap<String, Tensor>> {
        let config = serde_json::to_vec(&self.config).map_err(candle_core::Error::wrap)?;
        let parts = [("config", config.as_slice()), ("codebook", self.codebook.patches().as_flattened())];
        parts.into_iter().map(|(name, bytes)| Ok((name.to_owned(), Tensor::new(bytes, &Device::Cpu)?))).collect()
    }

    fn decode(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let file = SliceSafetensors::new(bytes)?;
        let config: Config = serde_json::from_slice(file.get("config")?.data())?;
        let patches = file.get("codebook")?.data().as_chunks().0.to_vec();
        if Some(patches.len()) != config.ink_codes.checked_add(config.color_codes) {
            return Err("the codebook has the wrong size".into());
        }
        Ok(Self::new(config, Codebook::new(patches, config.ink_codes)))
    }
}

/// A model, trained or not.
#[derive(Clone)]
pub struct Duet {
    pub(crate) design: Design,
    /// Its matrices.
    pub weights: Weights,
}

impl Duet {
    /// An untrained model that paints with `codebook`, whose sizes must be those in `config`.
    pub fn random(config: Config, codebook: Codebook, seed: u64) -> Result<Self, DuetError> {
        let design = Design::new(config, codebook);
        Ok(Self { weights: Weights::random(seed, |source| design.model(source, &Backend::CPU))?, design })
    }

    /// Reads what [`encode`](Self::encode) wrote, or a checkpoint.
    pub fn decode(bytes: &[u8]) -> Result<Self, TrainingError> {
        let design = Design::decode(bytes).map_err(TrainingError::not_weights)?;
        Ok(Self { weights: Weights::decode(bytes, |source| design.model(source, &Backend::CPU))?, design })
    }

    /// Reads a file of weights, or a checkpoint.
    pub fn open(path: &Path) -> Result<Self, DuetError> {
        Self::decode(&std::fs::read(path).map_err(DuetError::at(path))?).map_err(DuetError::at(path))
    }

    /// A safetensors file with the weights in half precision.
    pub fn encode(&self) -> Result<Vec<u8>, DuetError> {
        Ok(self.weights.encode(&self.design.tensors()?)?)
    }

    /// The image tokenizer.
    pub fn codebook(&self) -> &Codebook {
        &self.design.codebook
    }
}
