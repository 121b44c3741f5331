//! Layer normalization.

use candle_core::{Module, Result, Tensor};

#[cfg(target_arch = "x86_64")]
use super::avx2::{Avx2, Normalize};

/// Gives each row a mean of zero and a variance of one, then a learned scale and shift.
pub(crate) enum LayerNorm {
    Plain(candle_nn::LayerNorm),
    #[cfg(target_arch = "x86_64")]
    Vector(Normalize),
}

impl LayerNorm {
    pub(crate) fn new(weight: Tensor, bias: Tensor, epsilon: f64) -> Result<Self> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::on(weight.device()) {
            let (weight, bias) = (weight.to_vec1()?, bias.to_vec1()?);
            return Ok(Self::Vector(Normalize { _proof: avx2, weight, bias, epsilon: epsilon as f32 }));
        }
        Ok(Self::Plain(candle_nn::LayerNorm::new(weight, bias, epsilon)))
    }
}

impl Module for LayerNorm {
    fn forward(&self, input: &Tensor) -> Result<Tensor> {
        match self {
            Self::Plain(norm) => norm.forward(input),
            #[cfg(target_arch = "x86_64")]
            Self::Vector(norm) => input.contiguous()?.apply_op1_no_bwd(norm),
        }
    }
}
