//! SigLIP's text tower.

use candle_core::Tensor;
use candle_nn::VarBuilder;
use candle_transformers::models::siglip::TextConfig;

use crate::checkpoint::Checkpoint;
use crate::layers::{Encoder, LayerNorm, Linear, Sizes};
use crate::tokenizer::Tokenizer;
use crate::{Cancel, ModelError};

pub(super) struct TextTower {
    tokenizer: Tokenizer,
    tokens: Tensor,
    positions: Tensor,
    encoder: Encoder,
    norm: LayerNorm,
    head: Linear,
}

impl TextTower {
    pub(super) fn load(config: &TextConfig, checkpoint: &Checkpoint, weights: &VarBuilder) -> Result<Self, ModelError> {
        let sizes = Sizes {
            hidden: config.hidden_size,
            intermediate: config.intermediate_size,
            layers: config.num_hidden_layers,
            heads: config.num_attention_heads,
            norm_epsilon: config.layer_norm_eps,
        };
        // The model was trained on texts padded to the full length, and reads its result from the last position.
        let length = config.max_position_embeddings;
        Ok(Self {
            tokenizer: checkpoint.tokenizer(length, Some(config.pad_token_id))?,
            tokens: weights.get((config.vocab_size, sizes.hidden), "embeddings.token_embedding.weight")?,
            positions: weights.get((length, sizes.hidden), "embeddings.position_embedding.weight")?,
            encoder: Encoder::load(&sizes, &weights.pp("encoder"))?,
            norm: sizes.layer_norm(weights.pp("final_layer_norm"))?,
            head: sizes.projection(&weights.pp("head"))?,
        })
    }

    /// A matrix of one row.
    pub(super) fn forward(&self, text: &str, cancel: &Cancel) -> Result<Tensor, ModelError> {
        let encoding = &self.tokenizer.encode(&[text])?[0];
        let ids = Tensor::new(encoding.ids(), self.tokens.device())?;
        let states = self.encoder.forward((self.tokens.index_select(&ids, 0)? + &self.positions)?, cancel)?;
        Ok(states.narrow(0, encoding.len() - 1, 1)?.apply(&self.norm)?.apply(&self.head)?)
    }
}
