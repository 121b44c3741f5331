//! The product of any two large matrices through the 16-bit kernel, which is how the processor trains.

use std::ops::Range;

use candle_core::{CpuStorage, CustomOp2, Layout, Result, Shape, Tensor};

use super::linear::PackedLinear;
use super::rounding::{PANEL, Panels, Rounded, TILE_ROWS};
use super::{Avx2, numbers};

/// The least size, along each of the three axes, at which rounding the factors pays for itself.
const LARGE: usize = 96;

/// Rows of the left factor that a thread takes at once: whole tiles, and whole panels.
const BLOCK_ROWS: usize = PANEL * TILE_ROWS;

/// Multiplies two matrices, each of which is contiguous or the transpose of a contiguous one.
pub(in crate::layers) struct Product(pub Avx2);

impl Product {
    /// Whether it can multiply these, or each pair in two stacks of such, and gains by it.
    pub fn suits(left: &Tensor, right: &Tensor) -> bool {
        let ([.., rows, inner], [.., columns]) = (left.dims(), right.dims()) else { return false };
        let is_dense =
            |factor: &Tensor| factor.is_contiguous() || factor.t().is_ok_and(|turned| turned.is_contiguous());
        *rows.min(inner).min(columns) >= LARGE
            && columns.is_multiple_of(PANEL)
            && (left.is_contiguous() || rows.is_multiple_of(PANEL))
            && is_dense(left)
            && is_dense(right)
    }
}

impl CustomOp2 for Product {
    fn name(&self) -> &'static str {
        "product"
    }

    fn cpu_fwd(
        &self,
        left: &CpuStorage,
        on_left: &Layout,
        right: &CpuStorage,
        on_right: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let (avx2, (rows, inner), columns) = (self.0, on_left.shape().dims2()?, on_right.dim(1)?);
        let stored = |storage, layout: &Layout| {
            numbers(storage, &Layout::contiguous_with_offset(layout.shape(), layout.start_offset()), self.name())
        };
        let (left, right) = (stored(left, on_left)?, stored(right, on_right)?);
        let weights = match on_right.is_contiguous() {
            true => Panels::of_columns(avx2, right, columns, 0..columns),
            false => Panels::of_rows(avx2, right, inner),
        };
        let round = |block: Range<usize>| match on_left.is_contiguous() {
            true => Rounded::of_rows(avx2, &left[block.start * inner..block.end * inner], inner),
            false => Panels::of_columns(avx2, left, rows, block).into(),
        };
        Ok((CpuStorage::F32(PackedLinear::bare(avx2, weights).run(rows, BLOCK_ROWS, round)), (rows, columns).into()))
    }
}
