//! A fully connected layer and the activation after it.

use candle_core::{Module, Result, Tensor};
use candle_nn::VarBuilder;

#[cfg(target_arch = "x86_64")]
use super::avx2::{Avx2, PackedLinear};

/// What a [`Linear`] layer applies to each output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activation {
    Identity,
    /// GELU in its tanh form, which transformers calls `gelu_pytorch_tanh`.
    Gelu,
}

/// `activation(input × weightᵀ + bias)`, for an input with one row a token.
pub(crate) enum Linear {
    Plain(candle_nn::Linear, Activation),
    #[cfg(target_arch = "x86_64")]
    Packed(PackedLinear),
}

impl Linear {
    /// `weight` has one row an output.
    pub(crate) fn new(weight: Tensor, bias: Tensor, activation: Activation) -> Result<Self> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::on(weight.device())
            && let Some(packed) = PackedLinear::new(avx2, &weight, &bias, activation)?
        {
            return Ok(Self::Packed(packed));
        }
        Ok(Self::Plain(candle_nn::Linear::new(weight, Some(bias)), activation))
    }

    pub(crate) fn load(inputs: usize, outputs: usize, activation: Activation, weights: &VarBuilder) -> Result<Self> {
        Self::new(weights.get((outputs, inputs), "weight")?, weights.get(outputs, "bias")?, activation)
    }
}

impl Module for Linear {
    fn forward(&self, input: &Tensor) -> Result<Tensor> {
        match self {
            Self::Plain(linear, Activation::Identity) => linear.forward(input),
            Self::Plain(linear, Activation::Gelu) => linear.forward(input)?.gelu(),
            #[cfg(target_arch = "x86_64")]
            Self::Packed(packed) => input.contiguous()?.apply_op1_no_bwd(packed),
        }
    }
}
