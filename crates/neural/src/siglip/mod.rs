//! SigLIP (Zhai et al., "Sigmoid Loss for Language Image Pre-Training"): pictures and texts in one space.

mod text;
mod vision;

use candle_core::Tensor;
use candle_transformers::models::siglip::Config;
use image::RgbaImage;
use rayon::prelude::*;
use text::TextTower;
use vision::VisionTower;

use crate::checkpoint::{Checkpoint, unit_rows};
use crate::{Cancel, Device, ModelError, Store};

/// `google/siglip-base-patch16-224`: a picture and a text that describes it get like vectors.
pub struct Siglip {
    text: TextTower,
    vision: VisionTower,
    logit_scale: f32,
    logit_bias: f32,
}

impl Siglip {
    /// The model's name in the [`Store`].
    pub const NAME: &str = "siglip";

    /// Loads the model, which must have been downloaded.
    pub fn load(store: &Store, device: &Device) -> Result<Self, ModelError> {
        let checkpoint = Checkpoint::open(store, Self::NAME)?;
        let config: Config = checkpoint.config()?;
        let weights = checkpoint.weights(&device.open()?)?;
        let (text, vision) = rayon::join(
            || TextTower::load(&config.text_config, &checkpoint, &weights.pp("text_model")),
            || VisionTower::load(&config.vision_config, &weights.pp("vision_model")),
        );
        let scalar = |name| weights.get(1, name)?.squeeze(0)?.to_scalar::<f32>();
        Ok(Self {
            text: text?,
            vision: vision?,
            logit_scale: scalar("logit_scale")?.exp(),
            logit_bias: scalar("logit_bias")?,
        })
    }

    /// The side, in pixels, of the square that pictures are resized to. Draw at this size to skip the resizing.
    pub fn image_side(&self) -> u32 {
        self.vision.side()
    }

    /// A vector of length one for `text`, of which the model reads the first 63 tokens.
    pub fn embed_text(&self, text: &str, cancel: &Cancel) -> Result<Vec<f32>, ModelError> {
        unit_row(&self.text.forward(text, cancel)?)
    }

    /// A vector of length one for each picture, as it looks on white and stretched to a square.
    pub fn embed_images(&self, pictures: &[RgbaImage], cancel: &Cancel) -> Result<Vec<Vec<f32>>, ModelError> {
        pictures.par_iter().map(|picture| unit_row(&self.vision.forward(picture, cancel)?)).collect()
    }

    /// The [`log_odds`](Self::log_odds) that each picture is an icon of `subject`.
    pub fn score_icons(&self, subject: &str, pictures: &[RgbaImage], cancel: &Cancel) -> Result<Vec<f32>, ModelError> {
        let caption = || self.embed_text(&format!("an icon of {subject}"), cancel);
        let (caption, seen) = rayon::join(caption, || self.embed_images(pictures, cancel));
        let caption = caption?;
        Ok(seen?.iter().map(|picture| self.log_odds(&caption, picture)).collect())
    }

    /// The model's log-odds that a text describes a picture, given their vectors. Zero is an even chance.
    pub fn log_odds(&self, text: &[f32], picture: &[f32]) -> f32 {
        let cosine: f32 = text.iter().zip(picture).map(|(left, right)| left * right).sum();
        cosine * self.logit_scale + self.logit_bias
    }
}

fn unit_row(row: &Tensor) -> Result<Vec<f32>, ModelError> {
    Ok(unit_rows(row)?.concat())
}
