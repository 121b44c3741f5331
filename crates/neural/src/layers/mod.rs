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

use candle_core::{Result, Tensor};
pub(crate) use linear::{Activation, Linear};
pub(crate) use norm::LayerNorm;
pub(crate) use patches::{Framing, PatchEmbedding};
pub(crate) use transformer::{Attention, Block, Encoder, Mlp, Sizes};

/// The product of two matrices of floats, or of each pair in two stacks. Large ones may be rounded to 16 bits first.
pub(crate) fn product(left: &Tensor, right: &Tensor) -> Result<Tensor> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::Avx2::on(left.device()).filter(|_| avx2::Product::suits(left, right)) {
        use rayon::prelude::*;
        if left.rank() == 2 {
            return left.apply_op2_no_bwd(right, &avx2::Product(avx2));
        }
        let each = (0..left.dim(0)?).into_par_iter().map(|index| product(&left.get(index)?, &right.get(index)?));
        return Tensor::stack(&each.collect::<Result<Vec<_>>>()?, 0);
    }
    left.matmul(right)
}

/// The softmax of each row of `scores × scale`.
fn softmax(scores: &Tensor, scale: f32) -> Result<Tensor> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::Avx2::on(scores.device()) {
        return scores.apply_op1_no_bwd(&avx2::Softmax { _proof: avx2, scale });
    }
    candle_nn::ops::softmax_last_dim(&(scores * f64::from(scale))?)
}
