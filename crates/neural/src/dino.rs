//! DINOv2 (Oquab et al., "Learning Robust Visual Features without Supervision"), which judges our models' drawings.

use candle_core::{Module, Result, Tensor};
use candle_nn::VarBuilder;
use image::RgbaImage;
use serde::Deserialize;

use crate::checkpoint::{Checkpoint, unit_rows};
use crate::layers::{Activation, Attention, Block, Framing, LayerNorm, Linear, Mlp, PatchEmbedding, Sizes};
use crate::{Device, ModelError, Store};

/// The colours of ImageNet, to which the model's inputs are scaled.
const MEANS: [f32; 3] = [0.485, 0.456, 0.406];
const DEVIATIONS: [f32; 3] = [0.229, 0.224, 0.225];

/// Blocks from one depth at which patches are compared to the next.
const DEPTH_STEP: usize = 3;

#[derive(Deserialize)]
struct Config {
    hidden_size: usize,
    mlp_ratio: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    layer_norm_eps: f64,
    image_size: usize,
    patch_size: usize,
}

/// `facebook/dinov2-small`: pictures that look alike get like features. It knows no words.
pub struct Dino {
    patches: PatchEmbedding,
    class: Tensor,
    positions: Tensor,
    blocks: Vec<Block>,
    norm: LayerNorm,
}

/// What [`Dino`] sees in a picture.
#[derive(Clone, Debug)]
pub struct Features {
    /// The class token's last state, which stands for the whole picture.
    pub whole: Vec<f32>,
    /// Each patch's state at four depths, scaled to length one.
    patches: Vec<Vec<f32>>,
}

impl Features {
    /// A perceptual distance in the form of LPIPS, without its learned weights: the mean squared distance between
    /// the states of like patches. It is 0 for one picture, and at most 4.
    pub fn distance(&self, other: &Self) -> f32 {
        let numbers = self.patches.iter().flatten().zip(other.patches.iter().flatten());
        numbers.map(|(left, right)| (left - right).powi(2)).sum::<f32>() / self.patches.len() as f32
    }
}

impl Dino {
    /// The model's name in the [`Store`].
    pub const NAME: &str = "dinov2";

    /// Loads the model, which must have been downloaded, to see pictures at `side` pixels: a multiple of 14.
    pub fn load(store: &Store, device: &Device, side: usize) -> std::result::Result<Self, ModelError> {
        let checkpoint = Checkpoint::open(store, Self::NAME)?;
        let (config, weights): (Config, _) = (checkpoint.config()?, checkpoint.weights(&device.open()?)?);
        let (hidden, patch_side) = (config.hidden_size, config.patch_size);
        let sizes = Sizes {
            hidden,
            intermediate: config.mlp_ratio * hidden,
            layers: config.num_hidden_layers,
            heads: config.num_attention_heads,
            norm_epsilon: config.layer_norm_eps,
        };
        let (embeddings, trained) = (weights.pp("embeddings"), config.image_size / patch_side);
        let positions = embeddings.get((1, 1 + trained * trained, hidden), "position_embeddings")?.squeeze(0)?;
        let framing = Framing { side, patch_side, means: MEANS, deviations: DEVIATIONS };
        let blocks = (0..sizes.layers).map(|layer| block(&sizes, &weights.pp("encoder.layer").pp(layer)));
        Ok(Self {
            patches: PatchEmbedding::load(framing, hidden, &embeddings.pp("patch_embeddings.projection"))?,
            class: (embeddings.get((1, 1, hidden), "cls_token")?.squeeze(0)? + positions.narrow(0, 0, 1)?)?,
            positions: resample(&positions.narrow(0, 1, trained * trained)?, trained, side / patch_side)?,
            blocks: blocks.collect::<Result<_>>()?,
            norm: sizes.layer_norm(weights.pp("layernorm"))?,
        })
    }

    /// The features of `picture`, as it looks on white and stretched to a square.
    pub fn see(&self, picture: &RgbaImage) -> std::result::Result<Features, ModelError> {
        let mut states = Tensor::cat(&[&self.class, &(self.patches.forward(picture)? + &self.positions)?], 0)?;
        let mut patches = Vec::new();
        for blocks in self.blocks.chunks(DEPTH_STEP) {
            states = blocks.iter().try_fold(states, |states, block| block.forward(&states))?;
            patches.extend(unit_rows(&states)?.into_iter().skip(1));
        }
        Ok(Features { whole: states.narrow(0, 0, 1)?.apply(&self.norm)?.flatten_all()?.to_vec1()?, patches })
    }
}

fn block(sizes: &Sizes, weights: &VarBuilder) -> Result<Block> {
    // The scale of what a branch adds goes into its last layer.
    let scaled = |inputs: usize, layer: &str, scale: &str| {
        let (layer, scale) = (weights.pp(layer), weights.pp(scale).get(sizes.hidden, "lambda1")?);
        let weight = layer.get((sizes.hidden, inputs), "weight")?.broadcast_mul(&scale.unsqueeze(1)?)?;
        Linear::new(weight, (layer.get(sizes.hidden, "bias")? * scale)?, Activation::Identity)
    };
    let projection = |name| sizes.projection(&weights.pp("attention.attention").pp(name));
    Ok(Block {
        attention_norm: sizes.layer_norm(weights.pp("norm1"))?,
        attention: Attention {
            query: projection("query")?,
            key: projection("key")?,
            value: projection("value")?,
            output: scaled(sizes.hidden, "attention.output.dense", "layer_scale1")?,
            heads: sizes.heads,
        },
        mlp_norm: sizes.layer_norm(weights.pp("norm2"))?,
        mlp: Mlp {
            expand: Linear::load(sizes.hidden, sizes.intermediate, Activation::Gelu, &weights.pp("mlp.fc1"))?,
            contract: scaled(sizes.intermediate, "mlp.fc2", "layer_scale2")?,
        },
    })
}

/// The rows of a square grid, from `before` along a side to `after`, by PyTorch's bicubic interpolation.
fn resample(grid: &Tensor, before: usize, after: usize) -> Result<Tensor> {
    /// The slope of Keys's kernel where it first crosses zero.
    const SLOPE: f32 = -0.75;
    let kernel = |distance: f32| match distance {
        ..=1.0 => ((SLOPE + 2.0) * distance - (SLOPE + 3.0)) * distance * distance + 1.0,
        _ => SLOPE * (((distance - 5.0) * distance + 8.0) * distance - 4.0),
    };
    let mut shares = vec![0.0; after * before];
    for (line, row) in shares.chunks_mut(before).enumerate() {
        let center = (line as f32 + 0.5) * before as f32 / after as f32 - 0.5;
        for tap in [-1.0, 0.0, 1.0, 2.0].map(|offset| center.floor() + offset) {
            row[(tap as usize).min(before - 1)] += kernel((tap - center).abs());
        }
    }
    let shares = Tensor::from_vec(shares, (after, before), grid.device())?;
    let rows = shares.matmul(&grid.reshape((before, ()))?)?.reshape((after, before, ()))?;
    shares.broadcast_left(after)?.contiguous()?.matmul(&rows)?.reshape((after * after, ()))
}
