//! Kernels for processors with AVX2 and FMA, chosen at run time and plugged into candle as custom operations.

#![expect(unsafe_code, reason = "calling code compiled for AVX2, which an `Avx2` value proves is there")]

mod linear;
mod nonlinear;
mod norm;
mod product;
mod rounding;
#[cfg(test)]
mod tests;

use candle_core::{CpuStorage, D, Device, Error, Layout, Result, Shape};
pub(crate) use linear::PackedLinear;
pub(super) use nonlinear::Softmax;
pub(crate) use norm::Normalize;
pub(super) use product::Product;

/// Numbers in one vector of `f32` or `i32`.
const LANES: usize = 8;

/// Proof that the processor has AVX2 and FMA.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn on(device: &Device) -> Option<Self> {
        (device.is_cpu() && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")).then_some(Self(()))
    }
}

/// The numbers of a contiguous `f32` tensor.
fn numbers<'a>(storage: &'a CpuStorage, layout: &Layout, op: &'static str) -> Result<&'a [f32]> {
    let (start, end) = layout.contiguous_offsets().ok_or(Error::RequiresContiguous { op })?;
    Ok(&storage.as_slice()?[start..end])
}

/// A copy of a contiguous `f32` tensor in which `change` has been applied to each row.
fn map_rows(
    storage: &CpuStorage,
    layout: &Layout,
    op: &'static str,
    change: impl Fn(&mut [f32]),
) -> Result<(CpuStorage, Shape)> {
    let mut output = numbers(storage, layout, op)?.to_vec();
    output.chunks_mut(layout.dim(D::Minus1)?).for_each(change);
    Ok((CpuStorage::F32(output), layout.shape().clone()))
}

/// Folds `values` in [`LANES`] separate chains, which the compiler may turn into vector instructions; it may not
/// reorder a single chain of float operations. Returns the end of each chain.
#[inline(always)]
fn fold_lanes(values: &[f32], start: f32, step: impl Fn(f32, f32) -> f32) -> [f32; LANES] {
    let mut lanes = [start; LANES];
    let (whole, rest) = values.as_chunks::<LANES>();
    for chunk in whole {
        lanes = std::array::from_fn(|lane| step(lanes[lane], chunk[lane]));
    }
    for (lane, value) in lanes.iter_mut().zip(rest) {
        *lane = step(*lane, *value);
    }
    lanes
}

/// Adding this pushes a float's fraction out of its mantissa, which leaves the nearest integer in the low bits.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
