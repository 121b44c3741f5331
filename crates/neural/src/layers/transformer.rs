//! A pre-norm transformer encoder, under the tensor names that transformers gives CLIP and SigLIP.
//!
//! States are matrices with one row a token. There is no batch dimension: callers give each sequence its own thread,
//! which keeps its states in that core's cache and spreads candle's single-threaded operations too.

use candle_core::{Module, Result, Tensor};
use candle_nn::VarBuilder;
use rayon::prelude::*;

use super::{Activation, LayerNorm, Linear, softmax};
use crate::{Cancel, ModelError};

/// The sizes of an [`Encoder`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizes {
    pub(crate) hidden: usize,
    pub(crate) intermediate: usize,
    pub(crate) layers: usize,
    pub(crate) heads: usize,
    pub(crate) norm_epsilon: f64,
}

impl Sizes {
    pub(crate) fn layer_norm(&self, weights: VarBuilder) -> Result<LayerNorm> {
        LayerNorm::new(weights.get(self.hidden, "weight")?, weights.get(self.hidden, "bias")?, self.norm_epsilon)
    }

    /// A layer from the hidden size to the hidden size.
    pub(crate) fn projection(&self, weights: &VarBuilder) -> Result<Linear> {
        Linear::load(self.hidden, self.hidden, Activation::Identity, weights)
    }
}

/// Multi-head attention with no mask.
pub(crate) struct Attention {
    pub(crate) query: Linear,
    pub(crate) key: Linear,
    pub(crate) value: Linear,
    pub(crate) output: Linear,
    pub(crate) heads: usize,
}

impl Attention {
    fn load(sizes: &Sizes, weights: &VarBuilder) -> Result<Self> {
        Ok(Self {
            query: sizes.projection(&weights.pp("q_proj"))?,
            key: sizes.projection(&weights.pp("k_proj"))?,
            value: sizes.projection(&weights.pp("v_proj"))?,
            output: sizes.projection(&weights.pp("out_proj"))?,
            heads: sizes.heads,
        })
    }

    /// What each row of `askers` gathers from the rows of `states`.
    pub(crate) fn forward(&self, askers: &Tensor, states: &Tensor) -> Result<Tensor> {
        let by_head = |rows: Tensor| rows.reshape((rows.dim(0)?, self.heads, ()))?.transpose(0, 1)?.contiguous();
        let queries = by_head(self.query.forward(askers)?)?;
        let keys = by_head(self.key.forward(states)?)?;
        let values = by_head(self.value.forward(states)?)?;
        let shares = softmax(&queries.matmul(&keys.t()?)?, (queries.dim(2)? as f32).sqrt().recip())?;
        self.output.forward(&shares.matmul(&values)?.transpose(0, 1)?.reshape(askers.shape())?)
    }
}

/// Two layers with a GELU between them.
pub(crate) struct Mlp {
    pub(crate) expand: Linear,
    pub(crate) contract: Linear,
}

impl Mlp {
    pub(crate) fn load(sizes: &Sizes, weights: &VarBuilder) -> Result<Self> {
        Ok(Self {
            expand: Linear::load(sizes.hidden, sizes.intermediate, Activation::Gelu, &weights.pp("fc1"))?,
            contract: Linear::load(sizes.intermediate, sizes.hidden, Activation::Identity, &weights.pp("fc2"))?,
        })
    }
}

impl Module for Mlp {
    fn forward(&self, states: &Tensor) -> Result<Tensor> {
        states.apply(&self.expand)?.apply(&self.contract)
    }
}

/// Attention and then an [`Mlp`], each added to the states that it read.
pub(crate) struct Block {
    pub(crate) attention_norm: LayerNorm,
    pub(crate) attention: Attention,
    pub(crate) mlp_norm: LayerNorm,
    pub(crate) mlp: Mlp,
}

impl Block {
    fn load(sizes: &Sizes, weights: &VarBuilder) -> Result<Self> {
        Ok(Self {
            attention_norm: sizes.layer_norm(weights.pp("layer_norm1"))?,
            attention: Attention::load(sizes, &weights.pp("self_attn"))?,
            mlp_norm: sizes.layer_norm(weights.pp("layer_norm2"))?,
            mlp: Mlp::load(sizes, &weights.pp("mlp"))?,
        })
    }
}

impl Module for Block {
    fn forward(&self, states: &Tensor) -> Result<Tensor> {
        let normed = states.apply(&self.attention_norm)?;
        let states = (states + self.attention.forward(&normed, &normed)?)?;
        &states + states.apply(&self.mlp_norm)?.apply(&self.mlp)?
    }
}

/// A stack of blocks in which every token sees every other.
pub(crate) struct Encoder {
    blocks: Vec<Block>,
}

impl Encoder {
    pub(crate) fn load(sizes: &Sizes, weights: &VarBuilder) -> Result<Self> {
        let blocks = (0..sizes.layers).into_par_iter().map(|layer| Block::load(sizes, &weights.pp("layers").pp(layer)));
        Ok(Self { blocks: blocks.collect::<Result<_>>()? })
    }

    /// Looks at `cancel` before each block.
    pub(crate) fn forward(&self, mut states: Tensor, cancel: &Cancel) -> std::result::Result<Tensor, ModelError> {
        for block in &self.blocks {
            if cancel.is_cancelled() {
                return Err(ModelError::Cancelled);
            }
            states = block.forward(&states)?;
        }
        Ok(states)
    }
}
