//! Splits texts into a model's tokens.

use std::path::Path;

use tokenizers::{EncodeOptions, Encoding, Override, PaddingParams, PaddingStrategy, TruncationParams};

use crate::ModelError;

/// A model's tokenizer, with the length and padding that the model expects.
pub(crate) struct Tokenizer {
    pipeline: tokenizers::Tokenizer,
    options: EncodeOptions,
}

impl Tokenizer {
    /// Reads a `tokenizer.json`. Texts are cut after `length` tokens, and filled up to it with any `pad_id`.
    pub(crate) fn open(file: &Path, length: usize, pad_id: Option<u32>) -> tokenizers::Result<Self> {
        let mut truncation = TruncationParams::default();
        truncation.max_length = length;
        let mut options = EncodeOptions::default();
        options.truncation = truncation.into();
        options.padding = pad_id.map_or(Override::Off, |pad_id| {
            let mut padding = PaddingParams::default();
            (padding.strategy, padding.pad_id) = (PaddingStrategy::Fixed(length), pad_id);
            padding.into()
        });
        Ok(Self { pipeline: tokenizers::from_file(file)?, options })
    }

    /// The tokens of each text.
    pub(crate) fn encode(&self, texts: &[&str]) -> Result<Vec<Encoding>, ModelError> {
        self.pipeline.encode(texts, &self.options).wait().map_err(ModelError::Tokenizer)
    }
}
