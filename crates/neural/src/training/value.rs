//! Tensors that remember how they were made.

use std::sync::Arc;

use candle_core::shape::ShapeWithOneHole;
use candle_core::{D, DType, Result, Tensor};

use super::{Tape, kernels};
use crate::layers::{Activation, Linear, product};

/// A contiguous tensor and, if it depends on weights that are being trained, its place on their [`Tape`].
#[derive(Clone)]
pub struct Value {
    tensor: Tensor,
    origin: Option<(Tape, usize)>,
    /// The same matrix, laid out for products that need no gradient.
    packed: Option<Arc<Linear>>,
}

impl Value {
    pub(super) fn constant(tensor: Tensor) -> Self {
        Self { tensor, origin: None, packed: None }
    }

    /// A matrix that will only be projected through, by constants. The processor then multiplies in 16 bits.
    pub(super) fn frozen(matrix: Tensor) -> Result<Self> {
        let pack = || {
            let bias = Tensor::zeros(matrix.dim(1)?, matrix.dtype(), matrix.device())?;
            Linear::new(matrix.t()?.contiguous()?, bias, Activation::Identity).map(Arc::new)
        };
        Ok(Self { packed: matrix.device().is_cpu().then(pack).transpose()?, ..Self::constant(matrix) })
    }

    pub(super) fn weight(tensor: Tensor, tape: &Tape) -> Self {
        Self { origin: Some((tape.clone(), tape.record(Vec::new(), None))), ..Self::constant(tensor) }
    }

    /// The result of an operation. `backward` takes its gradient and an operand's number, and gives that operand's.
    pub(super) fn derive(
        tensor: Tensor,
        operands: &[&Self],
        backward: impl FnMut(&Tensor, usize) -> Result<Tensor> + Send + 'static,
    ) -> Self {
        let origin = operands.iter().find_map(|operand| operand.origin.as_ref()).map(|(tape, _)| {
            let operands = operands.iter().map(|operand| operand.origin.as_ref().map(|(_, step)| *step));
            (tape.clone(), tape.record(operands.collect(), Some(Box::new(backward))))
        });
        Self { origin, ..Self::constant(tensor) }
    }

    pub(super) fn tensor(&self) -> &Tensor {
        &self.tensor
    }

    /// The length of each axis.
    pub fn dims(&self) -> &[usize] {
        self.tensor.dims()
    }

    /// The numbers, with the last axis as the columns.
    pub fn to_rows(&self) -> Result<Vec<Vec<f32>>> {
        rows(&self.tensor)?.to_dtype(DType::F32)?.to_vec2()
    }

    /// The same numbers in another shape.
    pub fn reshape(&self, shape: impl ShapeWithOneHole) -> Result<Self> {
        let before = self.tensor.shape().clone();
        Ok(Self::derive(self.tensor.reshape(shape)?, &[self], move |gradient, _| gradient.reshape(&before)))
    }

    /// Multiplies the last axis by `matrix`, which has one row an input.
    pub fn project(&self, matrix: &Self) -> Result<Self> {
        let (input, weights, before) = (rows(&self.tensor)?, matrix.tensor.clone(), self.tensor.shape().clone());
        let after = [&before.dims()[..before.rank() - 1], &[weights.dim(1)?]].concat();
        let output =
            matrix.packed.as_deref().map_or_else(|| product(&input, &weights), |packed| input.apply(packed))?;
        let output = output.reshape(after)?;
        Ok(Self::derive(output, &[self, matrix], move |gradient, operand| match operand {
            0 => product(&rows(gradient)?, &weights.t()?)?.reshape(&before),
            _ => product(&input.t()?, &rows(gradient)?),
        }))
    }

    /// For each sequence, the dot product of each of its rows with each of its rows in `keys`.
    pub fn dot_rows(&self, keys: &Self) -> Result<Self> {
        let (left, right) = (self.tensor.clone(), keys.tensor.clone());
        Ok(Self::derive(left.matmul(&right.t()?)?, &[self, keys], move |gradient, operand| match operand {
            0 => gradient.matmul(&right),
            _ => gradient.t()?.matmul(&left),
        }))
    }

    /// For each sequence, the sums of its rows in the proportions that each row of the constant `shares` gives.
    pub fn blend(&self, shares: &Self) -> Result<Self> {
        let shares = shares.tensor.clone();
        Ok(Self::derive(shares.matmul(&self.tensor)?, &[self], move |gradient, _| shares.t()?.matmul(gradient)))
    }

    /// The sum of two values with as many numbers, in the shape of this one.
    pub fn plus(&self, other: &Self) -> Result<Self> {
        let sum = kernels::add(&self.tensor, &other.tensor.reshape(self.dims())?)?;
        let shapes = [self.tensor.shape().clone(), other.tensor.shape().clone()];
        Ok(Self::derive(sum, &[self, other], move |gradient, operand| gradient.reshape(&shapes[operand])))
    }

    /// Each number times its like in the constant `factors`.
    pub fn times(&self, factors: &Self) -> Result<Self> {
        let factors = factors.tensor.reshape(self.dims())?;
        Ok(Self::derive((&self.tensor * &factors)?, &[self], move |gradient, _| gradient * &factors))
    }

    /// Zero in place of each negative number.
    pub fn relu(&self) -> Result<Self> {
        let output = self.tensor.relu()?;
        Ok(Self::derive(output.clone(), &[self], move |gradient, _| gradient * output.sign()?))
    }

    /// Each number times `factor`.
    pub fn scaled(&self, factor: f64) -> Result<Self> {
        Ok(Self::derive((&self.tensor * factor)?, &[self], move |gradient, _| gradient * factor))
    }

    /// Scales each row to a mean square of one. A learned gain belongs in the matrix that follows.
    pub fn normalize(&self) -> Result<Self> {
        let input = self.tensor.clone();
        Ok(Self::derive(kernels::normalize(&input)?, &[self], move |gradient, _| {
            kernels::normalize_backward(&input, gradient)
        }))
    }

    /// SwiGLU: the SiLU of each row's first half, times its second half.
    pub fn gate(&self) -> Result<Self> {
        let input = self.tensor.clone();
        Ok(Self::derive(kernels::gate(&input)?, &[self], move |gradient, _| kernels::gate_backward(&input, gradient)))
    }

    /// The parts, end to end along `axis`.
    pub fn join(parts: &[&Self], axis: usize) -> Result<Self> {
        let lengths: Vec<usize> = parts.iter().map(|part| part.dims()[axis]).collect();
        let joined = Tensor::cat(&parts.iter().map(|part| &part.tensor).collect::<Vec<_>>(), axis)?.contiguous()?;
        Ok(Self::derive(joined, parts, move |gradient, part| {
            gradient.narrow(axis, lengths[..part].iter().sum(), lengths[part])?.contiguous()
        }))
    }

    /// `length` places of each sequence, from `start`.
    pub fn span(&self, start: usize, length: usize) -> Result<Self> {
        let whole = self.tensor.shape().clone();
        Ok(Self::derive(self.tensor.narrow(1, start, length)?.contiguous()?, &[self], move |gradient, _| {
            let padded = Tensor::zeros(&whole, gradient.dtype(), gradient.device())?;
            padded.slice_set(gradient, 1, start)?;
            Ok(padded)
        }))
    }

    /// The sum, in nats, of the cross-entropy of each row of logits with its target. A target past the last column
    /// is ignored. On a tape, `weight` times that sum is added to what is minimized.
    pub fn cross_entropy(&self, targets: &[u32], weight: f32) -> Result<Tensor> {
        let targets = Tensor::from_slice(targets, targets.len(), self.tensor.device())?;
        let (losses, gradient) = kernels::cross_entropy(&rows(&self.tensor)?, &targets, weight)?;
        if let Some((tape, step)) = &self.origin {
            tape.seed(*step, gradient.reshape(self.dims())?)?;
        }
        losses.sum_all()
    }
}

fn rows(tensor: &Tensor) -> Result<Tensor> {
    tensor.reshape(((), tensor.dim(D::Minus1)?))
}
