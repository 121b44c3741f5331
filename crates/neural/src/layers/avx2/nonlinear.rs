//! GELU and softmax, on an exponential that compiles to vector instructions. The C library's is a call a number.

use std::f32::consts::{FRAC_2_SQRT_PI, LN_2, LOG2_E, SQRT_2};

use candle_core::{CpuStorage, CustomOp1, Layout, Result, Shape};

use super::{Avx2, ROUNDER, fold_lanes, map_rows};

/// The largest power of two that [`exp`] returns, and the inverse of the smallest. Far from the ends of `f32`, so
/// that later products don't fall among the slow subnormal numbers.
const MAX_EXPONENT: f32 = 60.0;

/// The cubic term in the definition of GELU's tanh form.
const GELU_CUBIC: f32 = 0.044_715;

/// `eˣ` to five digits, as `2ⁿ eʳ` with a whole `n` and a Taylor series in the small rest `r`.
#[inline(always)]
fn exp(x: f32) -> f32 {
    let exponent = (x * LOG2_E).clamp(-MAX_EXPONENT, MAX_EXPONENT);
    let whole = exponent + ROUNDER;
    let rest = (exponent - (whole - ROUNDER)) * LN_2;
    let series =
        [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0].into_iter().fold(1.0 / 120.0, |sum, term| rest.mul_add(sum, term));
    f32::from_bits(series.to_bits().wrapping_add(whole.to_bits() << (f32::MANTISSA_DIGITS - 1)))
}

/// GELU's tanh form, through `(1 + tanh u) / 2 = 1 / (1 + exp(-2u))`.
#[inline(always)]
pub(super) fn gelu(x: f32) -> f32 {
    x / (1.0 + exp(-SQRT_2 * FRAC_2_SQRT_PI * x * (x * x).mul_add(GELU_CUBIC, 1.0)))
}

/// The softmax of each row of a tensor times `scale`, which must be positive.
pub(crate) struct Softmax {
    pub(crate) _proof: Avx2,
    pub(crate) scale: f32,
}

impl CustomOp1 for Softmax {
    fn name(&self) -> &'static str {
        "scaled-softmax"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        // SAFETY: `self._proof` proves that the processor has the features.
        map_rows(storage, layout, self.name(), |row| unsafe { softmax(row, self.scale) })
    }
}

#[target_feature(enable = "avx2,fma")]
fn softmax(row: &mut [f32], scale: f32) {
    let larger = |left: f32, right: f32| if left > right { left } else { right };
    let largest = fold_lanes(row, f32::MIN, larger).into_iter().fold(f32::MIN, larger);
    for value in &mut *row {
        *value = exp((*value - largest) * scale);
    }
    let share = fold_lanes(row, 0.0, |sum, value| sum + value).iter().sum::<f32>().recip();
    for value in row {
        *value *= share;
    }
}
