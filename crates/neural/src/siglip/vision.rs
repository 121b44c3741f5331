//! SigLIP's vision tower, with the preprocessing of transformers' `SiglipImageProcessor`.

use candle_core::{Module, Result, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::siglip::VisionConfig;
use image::imageops::{FilterType, resize};
use image::{Rgb, RgbImage, RgbaImage};

use crate::layers::{Activation, Attention, Encoder, LayerNorm, Linear, Mlp, Sizes};
use crate::{Cancel, ModelError};

/// Red, green and blue.
const CHANNELS: usize = 3;

pub(super) struct VisionTower {
    side: usize,
    patch_side: usize,
    patches: Linear,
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
        // A convolution whose stride is its size is a linear layer over the patches.
        let convolution = weights.pp("embeddings.patch_embedding");
        let filters = convolution.get((sizes.hidden, CHANNELS, config.patch_size, config.patch_size), "weight")?;
        Ok(Self {
            side: config.image_size,
            patch_side: config.patch_size,
            patches: Linear::new(
                filters.flatten_from(1)?,
                convolution.get(sizes.hidden, "bias")?,
                Activation::Identity,
            )?,
            positions: weights.get((config.num_patches(), sizes.hidden), "embeddings.position_embedding.weight")?,
            encoder: Encoder::load(&sizes, &weights.pp("encoder"))?,
            norm: sizes.layer_norm(weights.pp("post_layernorm"))?,
            head: PoolingHead::load(&sizes, &weights.pp("head"))?,
        })
    }

    pub(super) fn side(&self) -> u32 {
        self.side as u32
    }

    /// A matrix of one row.
    pub(super) fn forward(&self, picture: &RgbaImage, cancel: &Cancel) -> std::result::Result<Tensor, ModelError> {
        let states = (self.cut_into_patches(picture)?.apply(&self.patches)? + &self.positions)?;
        Ok(self.encoder.forward(states, cancel)?.apply(&self.norm)?.apply(&self.head)?)
    }

    /// One row a patch, in reading order, with levels from -1 to 1.
    fn cut_into_patches(&self, picture: &RgbaImage) -> Result<Tensor> {
        // Catmull-Rom is the cubic that Pillow calls bicubic. Pillow resizes across, rounds, and then resizes down.
        let narrowed = resize(&on_white(picture), self.side(), picture.height(), FilterType::CatmullRom);
        let square = resize(&narrowed, self.side(), self.side(), FilterType::CatmullRom);
        let levels: Vec<f32> = square.iter().map(|&level| f32::from(level) / 127.5 - 1.0).collect();
        let across = self.side / self.patch_side;
        Tensor::from_vec(levels, (across, self.patch_side, across, self.patch_side, CHANNELS), self.positions.device())?
            .permute((0, 2, 4, 1, 3))?
            .reshape((across * across, ()))
    }
}

fn on_white(picture: &RgbaImage) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture[(x, y)].0.map(u16::from);
        Rgb([red, green, blue].map(|level| 255 - (((255 - level) * alpha + 127) / 255) as u8))
    })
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
