//! Each kernel in candle's own operations.

use candle_core::{D, DType, Result, Tensor};
use candle_nn::ops::{log_softmax, sigmoid, softmax, softmax_last_dim};
use candle_nn::rotary_emb::rope_i;

use super::{Backend, EPSILON, Heads};

pub fn add(left: &Tensor, right: &Tensor) -> Result<Tensor> {
    left + right
}

fn inverse_root_mean_square(input: &Tensor) -> Result<Tensor> {
    (input.sqr()?.mean_keepdim(D::Minus1)? + EPSILON)?.sqrt()?.recip()
}

pub fn normalize(input: &Tensor) -> Result<Tensor> {
    input.broadcast_mul(&inverse_root_mean_square(input)?)
}

pub fn normalize_backward(input: &Tensor, gradient: &Tensor) -> Result<Tensor> {
    let scale = inverse_root_mean_square(input)?;
    let along = ((input * gradient)?.mean_keepdim(D::Minus1)? * scale.sqr()?)?;
    (gradient - input.broadcast_mul(&along)?)?.broadcast_mul(&scale)
}

fn halves(input: &Tensor) -> Result<(Tensor, Tensor)> {
    let half = input.dim(D::Minus1)? / 2;
    Ok((input.narrow(D::Minus1, 0, half)?.contiguous()?, input.narrow(D::Minus1, half, half)?.contiguous()?))
}

pub fn gate(input: &Tensor) -> Result<Tensor> {
    let (gate, signal) = halves(input)?;
    gate.silu()? * signal
}

pub fn gate_backward(input: &Tensor, gradient: &Tensor) -> Result<Tensor> {
    let (gate, signal) = halves(input)?;
    let open = sigmoid(&gate)?;
    let silu = (&gate * &open)?;
    let slope = ((&silu * (1.0 - &open)?)? + open)?;
    Tensor::cat(&[((gradient * signal)? * slope)?, (gradient * silu)?], D::Minus1)
}

/// Queries, keys or values as `[sequence, head, place, head width]`.
fn part(input: &Tensor, part: usize, heads: &Heads) -> Result<Tensor> {
    let (sequences, places, width) = input.dims3()?;
    swap(&input.narrow(2, part * width / 3, width / 3)?.reshape((sequences, places, heads.count, ()))?)
}

pub fn split_heads(input: &Tensor, heads: &Heads) -> Result<Tensor> {
    let turned = |number| {
        let vectors = part(input, number, heads)?;
        rope_i(&if heads.normalized { normalize(&vectors)? } else { vectors }, &heads.cosines, &heads.sines)
    };
    Tensor::stack(&[turned(0)?, turned(1)?, part(input, 2, heads)?], 0)
}

pub fn split_heads_backward(input: &Tensor, gradients: &[Tensor; 3], heads: &Heads) -> Result<Tensor> {
    let unturned = |number: usize| {
        let gradient = rope_i(&gradients[number], &heads.cosines, &heads.sines.neg()?)?;
        if heads.normalized { normalize_backward(&part(input, number, heads)?, &gradient) } else { Ok(gradient) }
    };
    Tensor::cat(&[swap(&unturned(0)?)?, swap(&unturned(1)?)?, swap(&gradients[2])?], 2)?.reshape(input.shape())
}

pub fn swap(input: &Tensor) -> Result<Tensor> {
    input.transpose(1, 2)?.contiguous()
}

pub fn causal_softmax(scores: &Tensor, scale: f32) -> Result<Tensor> {
    let (queries, keys) = (scores.dim(D::Minus2)?, scores.dim(D::Minus1)?);
    let scores = (scores * f64::from(scale))?;
    let softmax =
        |scores: &Tensor| if scores.device().is_cpu() { softmax_last_dim(scores) } else { softmax(scores, D::Minus1) };
    if queries == 1 {
        return softmax(&scores);
    }
    let row = |query| (0..keys).map(move |key| if key > query { f32::NEG_INFINITY } else { 0.0 });
    let mask = Tensor::from_iter((keys - queries..keys).flat_map(row), scores.device())?;
    softmax(&scores.broadcast_add(&mask.reshape((queries, keys))?.to_dtype(scores.dtype())?)?)
}

pub fn causal_softmax_backward(shares: &Tensor, gradient: &Tensor, scale: f32) -> Result<Tensor> {
    let mean = (shares * gradient)?.sum_keepdim(D::Minus1)?;
    (gradient.broadcast_sub(&mean)? * shares)? * f64::from(scale)
}

pub fn cross_entropy(logits: &Tensor, targets: &Tensor, weight: f32) -> Result<(Tensor, Tensor)> {
    let columns = Tensor::arange(0, logits.dim(1)? as u32, logits.device())?;
    let wanted = targets.unsqueeze(1)?.broadcast_eq(&columns)?.to_dtype(DType::F32)?;
    let logarithms = log_softmax(&logits.to_dtype(DType::F32)?, 1)?;
    let losses = (&logarithms * &wanted)?.sum(1)?.neg()?;
    let gradient = (logarithms.exp()?.broadcast_mul(&wanted.sum_keepdim(1)?)? - wanted)?;
    Ok((losses, (gradient * f64::from(weight))?.to_dtype(logits.dtype())?))
}

pub fn marks(indices: &[u32], group: usize, width: usize, backend: &Backend) -> Result<Tensor> {
    let mut counts = vec![0f32; indices.len() / group * width];
    for (row, group) in counts.chunks_mut(width).zip(indices.chunks(group)) {
        for &index in group {
            row.get_mut(index as usize).into_iter().for_each(|count| *count += 1.0);
        }
    }
    Tensor::from_vec(counts, (indices.len() / group, width), &backend.device)?.to_dtype(backend.precision)
}
