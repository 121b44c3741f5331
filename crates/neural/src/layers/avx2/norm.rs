//! Layer normalization. candle's runs on a pool of its own, whose threads spin while rayon's want the cores.

use candle_core::{CpuStorage, CustomOp1, D, Layout, Result, Shape, bail};

use super::{Avx2, fold_lanes, map_rows};

/// The operation behind [`LayerNorm`](crate::layers::LayerNorm).
pub(crate) struct Normalize {
    pub(crate) _proof: Avx2,
    pub(crate) weight: Vec<f32>,
    pub(crate) bias: Vec<f32>,
    pub(crate) epsilon: f32,
}

impl Normalize {
    #[target_feature(enable = "avx2,fma")]
    fn apply(&self, row: &mut [f32]) {
        let count = row.len() as f32;
        let mean = fold_lanes(row, 0.0, |sum, value| sum + value).iter().sum::<f32>() / count;
        let squares = fold_lanes(row, 0.0, |sum, value| (value - mean).mul_add(value - mean, sum));
        let scale = (squares.iter().sum::<f32>() / count + self.epsilon).sqrt().recip();
        for ((value, weight), bias) in row.iter_mut().zip(&self.weight).zip(&self.bias) {
            *value = ((*value - mean) * scale).mul_add(*weight, *bias);
        }
    }
}

impl CustomOp1 for Normalize {
    fn name(&self) -> &'static str {
        "normalize"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        if layout.dim(D::Minus1)? != self.weight.len() {
            bail!("a norm of {} columns was given {:?}", self.weight.len(), layout.shape());
        }
        // SAFETY: `self._proof` proves that the processor has the features.
        map_rows(storage, layout, self.name(), |row| unsafe { self.apply(row) })
    }
}
