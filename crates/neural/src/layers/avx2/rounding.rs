//! Rounds vectors to 16-bit integers, and lays them out for the kernel in `linear`.
//!
//! Every vector, of the weights and of the input alike, is scaled to the same Euclidean length and rounded. No entry can
//! exceed that length, so it fits 16 bits; by Cauchy-Schwarz no dot product can exceed its square, so sums fit 32.
//! Rounding moves a vector of `n` numbers by about `√(n / 12) / 32767` of its length: 0.05% for 3,072. That holds for
//! any vector, the outliers of transformers included, so nothing needs calibrating.

use std::arch::x86_64::__m256i;
use std::ops::Range;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::{Avx2, LANES, ROUNDER, fold_lanes};

/// The length that vectors are scaled to.
const LENGTH: f32 = i16::MAX as f32;

/// Outputs computed together: two registers.
pub const PANEL: usize = 2 * LANES;

/// Input rows computed together. Their ten sums, the weights and the products nearly fill the 16 registers.
pub const TILE_ROWS: usize = 5;

/// Two neighbouring 16-bit entries of a vector, which is the unit that `vpmaddwd` multiplies and adds.
pub type Pair = i32;

/// Rounded vectors one after another, padded with vectors of zeros to whole tiles.
pub struct Rounded {
    pub pairs: Vec<Pair>,
    /// For each real vector, what one integer step is worth.
    pub steps: Vec<f32>,
}

impl Rounded {
    /// The rows of a matrix that has `width` columns.
    pub fn of_rows(_: Avx2, matrix: &[f32], width: usize) -> Self {
        let pairs_per_row = width.div_ceil(2);
        let mut pairs = vec![0; (matrix.len() / width).next_multiple_of(TILE_ROWS) * pairs_per_row];
        let both = matrix.chunks(width).zip(cast_slice_mut(&mut pairs).chunks_mut(2 * pairs_per_row));
        // SAFETY: the first argument proves that the processor has the features.
        let steps = both.map(|(row, rounded)| unsafe { round_row(row, rounded) }).collect();
        Self { pairs, steps }
    }
}

impl From<Panels> for Rounded {
    fn from(Panels { panels, steps, pairs: length }: Panels) -> Self {
        let mut pairs = vec![0; steps.len().next_multiple_of(TILE_ROWS) * length];
        for (panel, rows) in
            cast_slice::<_, [Pair; PANEL]>(&panels).chunks(length).zip(pairs.chunks_mut(PANEL * length))
        {
            for (lane, row) in (0..PANEL).zip(rows.chunks_mut(length)) {
                row.iter_mut().zip(panel).for_each(|(pair, slot)| *pair = slot[lane]);
            }
        }
        Self { pairs, steps }
    }
}

/// Rounded vectors side by side, [`PANEL`] at a time. Their count must be a multiple of that.
pub struct Panels {
    /// For each panel, for each pair of entries, that pair of each of the panel's vectors.
    pub panels: Vec<[__m256i; 2]>,
    /// For each vector, what one integer step is worth.
    pub steps: Vec<f32>,
    /// Pairs in a vector.
    pub pairs: usize,
}

impl Panels {
    fn blank(vectors: usize, length: usize) -> Self {
        let pairs = length.div_ceil(2);
        Self { panels: vec![Zeroable::zeroed(); vectors / PANEL * pairs], steps: Vec::with_capacity(vectors), pairs }
    }

    /// The rows of a matrix that has `width` columns.
    pub fn of_rows(avx2: Avx2, matrix: &[f32], width: usize) -> Self {
        let mut all = Self::blank(matrix.len() / width, width);
        for (rows, panel) in matrix.chunks(PANEL * width).zip(all.panels.chunks_mut(all.pairs)) {
            let (rounded, panel) = (Rounded::of_rows(avx2, rows, width), cast_slice_mut::<_, [Pair; PANEL]>(panel));
            for (lane, row) in (0..PANEL).zip(rounded.pairs.chunks(all.pairs)) {
                panel.iter_mut().zip(row).for_each(|(slot, pair)| slot[lane] = *pair);
            }
            all.steps.extend(rounded.steps);
        }
        all
    }

    /// Some of the columns of a matrix that has `width` of them.
    pub fn of_columns(_: Avx2, matrix: &[f32], width: usize, columns: Range<usize>) -> Self {
        let mut all = Self::blank(columns.len(), matrix.len() / width);
        // SAFETY: the first argument proves that the processor has the features.
        unsafe { all.round_columns(matrix, width, columns) };
        all
    }

    #[target_feature(enable = "avx2,fma")]
    fn round_columns(&mut self, matrix: &[f32], width: usize, columns: Range<usize>) {
        let (mut squares, zeros) = (vec![0.0; columns.len()], vec![0.0; columns.len()]);
        for row in matrix.chunks(width) {
            for (sum, value) in squares.iter_mut().zip(&row[columns.clone()]) {
                *sum = value.mul_add(*value, *sum);
            }
        }
        self.steps.extend(squares.into_iter().map(step));
        let scales: Vec<f32> = self.steps.iter().map(|step| step.recip()).collect();
        let slots = cast_slice_mut::<_, [Pair; PANEL]>(&mut self.panels);
        for (pair, rows) in matrix.chunks(2 * width).enumerate() {
            let first = rows[columns.clone()].as_chunks::<PANEL>().0;
            let second = rows.get(width + columns.start..width + columns.end).unwrap_or(&zeros).as_chunks::<PANEL>().0;
            for (panel, ((first, second), scales)) in
                first.iter().zip(second).zip(scales.as_chunks::<PANEL>().0).enumerate()
            {
                let slot = &mut slots[panel * self.pairs + pair];
                for lane in 0..PANEL {
                    slot[lane] =
                        (round(first[lane], scales[lane]) & 0xffff | round(second[lane], scales[lane]) << 16) as Pair;
                }
            }
        }
    }
}

/// Returns what one integer step of `rounded` is worth.
#[target_feature(enable = "avx2,fma")]
fn round_row(row: &[f32], rounded: &mut [i16]) -> f32 {
    let step = step(fold_lanes(row, 0.0, |sum, value| value.mul_add(value, sum)).iter().sum());
    let scale = step.recip();
    for (rounded, value) in rounded.iter_mut().zip(row) {
        *rounded = round(*value, scale) as i16;
    }
    step
}

/// What one integer step is worth in a vector whose squares add up to `square`. A NaN stays one, so that it shows.
#[inline(always)]
fn step(square: f32) -> f32 {
    (square + f32::MIN_POSITIVE).sqrt() / LENGTH
}

/// The integer nearest to the product, in the low 16 bits.
#[inline(always)]
fn round(value: f32, scale: f32) -> u32 {
    value.mul_add(scale, ROUNDER).to_bits()
}
