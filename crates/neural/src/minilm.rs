//! MiniLM, the sentence encoder from which the icon library's word vectors are distilled.

use candle_core::Tensor;
use candle_transformers::models::bert::{BertModel, Config};
use rayon::prelude::*;

use crate::checkpoint::{Checkpoint, unit_rows};
use crate::tokenizer::Tokenizer;
use crate::{Device, ModelError, Store};

/// Tokens kept of a text: the length at which sentence-transformers cuts for this model.
const MAX_TOKENS: usize = 256;

/// Tokens in one batch: enough rows for matrix products to run at full speed, few enough to stay in cache.
const BATCH_TOKENS: usize = 512;

/// `sentence-transformers/all-MiniLM-L6-v2`: texts with like meanings get like vectors.
pub struct MiniLm {
    tokenizer: Tokenizer,
    model: BertModel,
}

impl MiniLm {
    /// The model's name in the [`Store`].
    pub const NAME: &str = "minilm";

    /// Loads the model, which must have been downloaded.
    pub fn load(store: &Store, device: &Device) -> Result<Self, ModelError> {
        let checkpoint = Checkpoint::open(store, Self::NAME)?;
        let config: Config = checkpoint.config()?;
        let model = BertModel::load(checkpoint.weights(&device.open()?)?, &config);
        Ok(Self {
            tokenizer: checkpoint.tokenizer(MAX_TOKENS, None)?,
            model: model.map_err(|cause| checkpoint.damaged(cause))?,
        })
    }

    /// One vector of length one for each text, in order: the mean of its tokens' final states.
    ///
    /// Pass all texts at once. Those with equally many tokens share a batch, so none is padded.
    pub fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, ModelError> {
        let encodings = self.tokenizer.encode(texts)?;
        let mut by_length: Vec<_> = encodings.iter().map(|encoding| encoding.ids()).enumerate().collect();
        by_length.sort_by_key(|(_, tokens)| tokens.len());
        let batches: Vec<_> = by_length
            .chunk_by(|(_, left), (_, right)| left.len() == right.len())
            .flat_map(|alike| alike.chunks(BATCH_TOKENS.div_ceil(alike[0].1.len())))
            .collect();
        let embedded: Vec<_> = batches
            .par_iter()
            .map(|batch| self.embed_batch(batch.iter().map(|(_, tokens)| *tokens).collect()))
            .collect::<Result<_, _>>()?;

        let mut vectors = vec![Vec::new(); texts.len()];
        for ((position, _), vector) in by_length.iter().zip(embedded.into_iter().flatten()) {
            vectors[*position] = vector;
        }
        Ok(vectors)
    }

    fn embed_batch(&self, rows: Vec<&[u32]>) -> candle_core::Result<Vec<Vec<f32>>> {
        let tokens = Tensor::from_vec(rows.concat(), (rows.len(), ()), &self.model.device)?;
        unit_rows(&self.model.forward(&tokens, &tokens.zeros_like()?, None)?.mean(1)?)
    }
}
