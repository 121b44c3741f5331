//! SigLIP's vision tower.

use candle_core::{Module, Result, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::siglip::VisionConfig;
use image::RgbaImage;

use crate::layers::{Activation, Attention, Encoder, Framing, LayerNorm, Linear, Mlp, PatchEmbedding, Sizes};
use crate::{Cancel, ModelError};

pub(super) struct VisionTower {
    patches: PatchEmbedding,
    positions: Tensor,
    encoder: Encoder,
    norm: LayerNorm,
    head: PoolingHead,
}

impl VisionTower {
    pub(super) fn load(config: &VisionConfig, weights: &VarBuilder) -> Result<Self> {
        let sizes = Sizes {
            hidden: config.hidden_size,
            intermediate: config.intermediate_size,
            layers: config.num_hidden_layers,
            heads: config.num_attention_heads,
            norm_epsilon: config.layer_norm_eps,
        };
        let framing =
            Framing { side: config.image_size, patch_side: config.patch_size, means: [0.5; 3], deviations: [0.5; 3] };
        Ok(Self {
            patches: PatchEmbedding::load(framing, sizes.hidden, &weights.pp("embeddings.patch_embedding"))?,
            positions: weights.get((config.num_patches(), sizes.hidden), "embeddings.position_embedding.weight")?,
            encoder: Encoder::load(&sizes, &weights.pp("encoder"))?,
            norm: sizes.layer_norm(weights.pp("post_layernorm"))?,
            head: PoolingHead::load(&sizes, &weights.pp("head"))?,
        })
    }

    pub(super) fn side(&self) -> u32 {
        self.patches.framing.side as u32
    }

    /// A matrix of one row.
    pub(super) fn forward(&self, picture: &RgbaImage, cancel: &Cancel) -> std::result::Result<Tensor, ModelError> {
        let states = (self.patches.forward(picture)? + &self.positions)?;
        Ok(self.encoder.forward(states, cancel)?.apply(&self.norm)?.apply(&self.head)?)
    }
}

/// Gathers all patches into one vector, by the attention of a learned probe.
struct PoolingHead {
    probe: Tensor,
    attention: Attention,
    norm: LayerNorm,
    mlp: Mlp,
}

impl PoolingHead {
    fn load(sizes: &Sizes, weights: &VarBuilder) -> Result<Self> {
        // PyTorch's `MultiheadAttention` stacks the query, key and value layers.
        let stacked = weights.get((3 * sizes.hidden, sizes.hidden), "attention.in_proj_weight")?.chunk(3, 0)?;
        let biases = weights.get(3 * sizes.hidden, "attention.in_proj_bias")?.chunk(3, 0)?;
        let layer = |index: usize| Linear::new(stacked[index].clone(), biases[index].clone(), Activation::Identity);
        let output = sizes.projection(&weights.pp("attention.out_proj"))?;
        Ok(Self {
            probe: weights.get((1, 1, sizes.hidden), "probe")?.squeeze(0)?,
            attention: Attention { query: layer(0)?, key: layer(1)?, value: layer(2)?, output, heads: sizes.heads },
            norm: sizes.layer_norm(weights.pp("layernorm"))?,
            mlp: Mlp::load(sizes, &weights.pp("mlp"))?,
        })
    }
}

impl Module for PoolingHead {
    fn forward(&self, patches: &Tensor) -> Result<Tensor> {
        let gathered = self.attention.forward(&self.probe, patches)?;
        &gathered + gathered.apply(&self.norm)?.apply(&self.mlp)?
    }
}
