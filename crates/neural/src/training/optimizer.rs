//! Muon for the hidden matrices, and AdamW for embeddings and heads.
//!
//! Muon (Jordan and others, 2024) replaces a matrix's momentum by the nearest orthogonal matrix. Its updates are
//! scaled to the size of AdamW's, after Liu and others (2025), so that one learning rate serves both.

use candle_core::{DType, Result, Tensor};

use super::{Backend, Weights};
use crate::layers::product;

/// What each step keeps of the mean gradient.
const MOMENTUM: f64 = 0.93;
/// What each step keeps of the mean squared gradient.
const SQUARE_MOMENTUM: f64 = 0.99;
/// Keeps a weight that has had no gradient from being divided by zero.
const EPSILON: f64 = 1e-10;
/// The root mean square of an AdamW update, as a fraction of the learning rate.
const UPDATE_SIZE: f64 = 0.2;
/// How fast hidden matrices shrink, as a multiple of the learning rate.
const HIDDEN_DECAY: f64 = 0.05;
/// The same for the other matrices, of which some wait whole stages for a gradient.
const OTHER_DECAY: f64 = 0.01;
/// The odd polynomial that draws every singular value towards one, and how often it is applied.
const NEWTON_SCHULZ: ([f64; 3], usize) = ([3.4445, -4.7750, 2.0315], 5);

/// The running means of the gradients.
pub(super) struct Optimizer {
    pub mean: Tensor,
    /// Only for the matrices that are not hidden.
    pub mean_square: Tensor,
}

impl Optimizer {
    pub fn new(weights: &Weights) -> Result<Self> {
        let others = weights.matrices.iter().filter(|matrix| !matrix.is_hidden).map(|matrix| matrix.len());
        let mean_square = Tensor::zeros(others.sum::<usize>(), DType::F32, weights.numbers.device())?;
        Ok(Self { mean: weights.numbers.zeros_like()?, mean_square })
    }

    /// Takes step number `step`, counted from zero.
    pub fn step(&mut self, weights: &mut Weights, gradient: &Tensor, step: u64, rate: f64, on: &Backend) -> Result<()> {
        self.mean = ((&self.mean * MOMENTUM)? + (gradient * (1.0 - MOMENTUM))?)?;
        let ahead = ((&self.mean * MOMENTUM)? + (gradient * (1.0 - MOMENTUM))?)?;
        let (mut start, mut moved) = (0, Vec::new());
        let mut advance = |start: usize, direction: Tensor, size: f64, decay: f64| {
            let kept = (weights.numbers.narrow(0, start, direction.elem_count())? * (1.0 - rate * decay))?;
            moved.push((kept - (direction.flatten_all()?.to_dtype(DType::F32)? * (rate * size))?)?);
            Ok::<_, candle_core::Error>(start + direction.elem_count())
        };
        let hidden = &weights.matrices[..weights.matrices.partition_point(|matrix| matrix.is_hidden)];
        for group in hidden.chunk_by(|left, right| left.shape == right.shape) {
            let (rows, columns) = group[0].shape;
            let stack = ahead.narrow(0, start, group.len() * rows * columns)?.reshape((group.len(), rows, columns))?;
            let size = UPDATE_SIZE * (rows.max(columns) as f64).sqrt();
            start = advance(start, orthogonalize(&stack, on.precision)?, size, HIDDEN_DECAY)?;
        }
        let others = self.mean_square.elem_count();
        let square = gradient.narrow(0, start, others)?.sqr()?;
        self.mean_square = ((&self.mean_square * SQUARE_MOMENTUM)? + (square * (1.0 - SQUARE_MOMENTUM))?)?;
        let direction = (self.mean.narrow(0, start, others)? / (self.mean_square.sqrt()? + EPSILON)?)?;
        let filled = |momentum: f64| 1.0 - momentum.powf(step as f64 + 1.0);
        advance(start, direction, filled(SQUARE_MOMENTUM).sqrt() / filled(MOMENTUM), OTHER_DECAY)?;
        weights.numbers = Tensor::cat(&moved, 0)?;
        Ok(())
    }
}

/// Each matrix of a stack, with its singular values brought near one.
fn orthogonalize(stack: &Tensor, precision: DType) -> Result<Tensor> {
    let ([linear, cubic, quintic], iterations) = NEWTON_SCHULZ;
    let lengths = (stack.sqr()?.sum_keepdim(2)?.sum_keepdim(1)?.sqrt()? + EPSILON)?;
    let mut stack = stack.broadcast_div(&lengths)?.to_dtype(precision)?;
    let is_wide = stack.dim(1)? <= stack.dim(2)?;
    for _ in 0..iterations {
        let gram = if is_wide { product(&stack, &stack.t()?)? } else { product(&stack.t()?, &stack)? };
        let factor = ((product(&gram, &gram)? * quintic)? + (gram * cubic)?)?;
        let higher = if is_wide { product(&factor, &stack)? } else { product(&stack, &factor)? };
        stack = ((stack * linear)? + higher)?;
    }
    Ok(stack)
}
