//! Layers for running pretrained transformers. They have no backward pass.
//!
//! Each is written in candle's own operations, which run on every device. On a processor with AVX2 those that take
//! the time switch to the kernels in `avx2`, which are tested against the plain forms.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod linear;
mod norm;
mod patches;
mod transformer;

pub(crate) use linear::{Activation, Linear};
pub(crate) use norm::LayerNorm;
pub(crate) use patches::{Framing, PatchEmbedding};
pub(crate) use transformer::{Attention, Block, Encoder, Mlp, Sizes};

/// The softmax of each row of `scores × scale`.
fn softmax(scores: &candle_core::Tensor, scale: f32) -> candle_core::Result<candle_core::Tensor> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::Avx2::on(scores.device()) {
        return scores.apply_op1_no_bwd(&avx2::Softmax { _proof: avx2, scale });
    }
    candle_nn::ops::softmax_last_dim(&(scores * f64::from(scale))?)
}
