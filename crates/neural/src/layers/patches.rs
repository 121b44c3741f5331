//! The first layer of a vision transformer, with the preprocessing of transformers' image processors.

use candle_core::{Device, Result, Tensor};
use candle_nn::VarBuilder;
use image::imageops::{FilterType, resize};
use image::{Rgb, RgbImage, RgbaImage};

use super::{Activation, Linear};

/// Red, green and blue.
const CHANNELS: usize = 3;

/// How a model takes its pictures.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    /// Pixels along a side of the picture, and of a patch.
    pub(crate) side: usize,
    pub(crate) patch_side: usize,
    /// For each channel, the level that becomes zero and the distance from it that becomes one. White is 1.
    pub(crate) means: [f32; CHANNELS],
    pub(crate) deviations: [f32; CHANNELS],
}

/// Turns a picture into one state a patch.
pub(crate) struct PatchEmbedding {
    pub(crate) framing: Framing,
    filters: Linear,
    device: Device,
}

impl PatchEmbedding {
    /// A convolution whose stride is its size is a linear layer over the patches.
    pub(crate) fn load(framing: Framing, hidden: usize, convolution: &VarBuilder) -> Result<Self> {
        let filters = convolution.get((hidden, CHANNELS, framing.patch_side, framing.patch_side), "weight")?;
        let filters = Linear::new(filters.flatten_from(1)?, convolution.get(hidden, "bias")?, Activation::Identity)?;
        Ok(Self { framing, filters, device: convolution.device().clone() })
    }

    /// One row a patch, in reading order, of the picture as it looks on white and stretched to a square.
    pub(crate) fn forward(&self, picture: &RgbaImage) -> Result<Tensor> {
        let Framing { side, patch_side, means, deviations } = self.framing;
        // Catmull-Rom is the cubic that Pillow calls bicubic. Pillow resizes across, rounds, and then resizes down.
        let narrowed = resize(&on_white(picture), side as u32, picture.height(), FilterType::CatmullRom);
        let square = resize(&narrowed, side as u32, side as u32, FilterType::CatmullRom);
        let level = |(&byte, channel): (&u8, usize)| (f32::from(byte) / 255.0 - means[channel]) / deviations[channel];
        let levels: Vec<f32> = square.iter().zip((0..CHANNELS).cycle()).map(level).collect();
        let across = side / patch_side;
        Tensor::from_vec(levels, (across, patch_side, across, patch_side, CHANNELS), &self.device)?
            .permute((0, 2, 4, 1, 3))?
            .reshape((across * across, ()))?
            .apply(&self.filters)
    }
}

fn on_white(picture: &RgbaImage) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture[(x, y)].0.map(u16::from);
        Rgb([red, green, blue].map(|level| 255 - (((255 - level) * alpha + 127) / 255) as u8))
    })
}
