//! A linear layer in 16-bit integers, which AVX2 multiplies twice as fast as floats and which halve the weights.
//!
//! Every row, of the weights and of the input alike, is scaled to the same Euclidean length and rounded. No entry can
//! exceed that length, so it fits 16 bits; by Cauchy-Schwarz no dot product can exceed its square, so sums fit 32.
//! Rounding moves a row of `n` numbers by about `√(n / 12) / 32767` of its length: 0.05% for 3,072. That holds for
//! any row, the outliers of transformers included, so nothing needs calibrating.

use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256};

use bytemuck::{Zeroable, cast, cast_slice_mut};
use candle_core::{CpuStorage, CustomOp1, Layout, Result, Shape, Storage, Tensor, bail};
use rayon::prelude::*;

use super::nonlinear::gelu;
use super::{Avx2, LANES, ROUNDER, fold_lanes, numbers};
use crate::layers::Activation;

/// The length that rows are scaled to.
const ROW_LENGTH: f32 = i16::MAX as f32;

/// Outputs computed together: two vectors.
const PANEL: usize = 2 * LANES;

/// Input rows computed together. Their ten sums, the weights and the products nearly fill the 16 registers.
const TILE_ROWS: usize = 5;

/// The most input rows that one thread takes. They stay in its second-level cache while all weights stream past.
const BLOCK_ROWS: usize = 100;

/// Two neighbouring 16-bit entries of a row, which is the unit that `vpmaddwd` multiplies and adds.
type Pair = i32;

/// A linear layer whose weights are laid out in the order in which the kernel reads them.
pub(crate) struct PackedLinear {
    avx2: Avx2,
    /// For each panel of outputs, for each pair of inputs, that pair's weights for each output of the panel.
    panels: Vec<[__m256i; 2]>,
    /// For each output, what one step of its rounded weights is worth.
    steps: Vec<f32>,
    bias: Vec<f32>,
    pairs: usize,
    activation: Activation,
}

impl PackedLinear {
    /// `None` if the layer's size doesn't divide into pairs and panels.
    pub(crate) fn new(avx2: Avx2, weight: &Tensor, bias: &Tensor, activation: Activation) -> Result<Option<Self>> {
        let (outputs, inputs) = weight.dims2()?;
        let (storage, layout) = weight.storage_and_layout();
        let (Storage::Cpu(storage), 0, 0) = (&*storage, inputs % 2, outputs % PANEL) else { return Ok(None) };
        let pairs = inputs / 2;
        let mut panels = vec![<[__m256i; 2]>::zeroed(); outputs / PANEL * pairs];
        let mut steps = Vec::with_capacity(outputs);
        for (rows, panel) in numbers(storage, layout, "pack")?.chunks(PANEL * inputs).zip(panels.chunks_mut(pairs)) {
            let (rounded, panel) = (Rounded::new(avx2, rows, pairs), cast_slice_mut::<_, [Pair; PANEL]>(panel));
            for (lane, row) in (0..PANEL).zip(rounded.pairs.chunks(pairs)) {
                for (slot, pair) in panel.iter_mut().zip(row) {
                    slot[lane] = *pair;
                }
            }
            steps.extend(rounded.steps);
        }
        Ok(Some(Self { avx2, panels, steps, bias: bias.to_vec1()?, pairs, activation }))
    }

    #[target_feature(enable = "avx2,fma")]
    fn multiply(&self, input: &Rounded, output: &mut [f32]) {
        let outputs = self.steps.len();
        let panels = self.panels.chunks(self.pairs).zip(self.steps.as_chunks::<PANEL>().0);
        for (index, ((panel, steps), bias)) in panels.zip(self.bias.as_chunks::<PANEL>().0).enumerate() {
            let tiles = input.pairs.chunks(TILE_ROWS * self.pairs).zip(input.steps.chunks(TILE_ROWS));
            for ((tile, row_steps), rows) in tiles.zip(output.chunks_mut(TILE_ROWS * outputs)) {
                let sums = dot_products(tile, panel);
                for ((row, sums), row_step) in rows.chunks_mut(outputs).zip(sums).zip(row_steps) {
                    let row = &mut row.as_chunks_mut::<PANEL>().0[index];
                    for lane in 0..PANEL {
                        row[lane] = (sums[lane] as f32).mul_add(steps[lane] * row_step, bias[lane]);
                    }
                }
            }
        }
        if self.activation == Activation::Gelu {
            for value in output {
                *value = gelu(*value);
            }
        }
    }
}

impl CustomOp1 for PackedLinear {
    fn name(&self) -> &'static str {
        "packed-linear"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let ((rows, inputs), outputs) = (layout.shape().dims2()?, self.steps.len());
        if inputs != 2 * self.pairs {
            bail!("a layer of {} inputs was given {inputs}", 2 * self.pairs);
        }
        let block = rows.div_ceil(rayon::current_num_threads()).clamp(1, BLOCK_ROWS).next_multiple_of(TILE_ROWS);
        let mut output = vec![0.0; rows * outputs];
        let blocks = numbers(storage, layout, self.name())?.par_chunks(block * inputs);
        blocks.zip(output.par_chunks_mut(block * outputs)).for_each(|(input, output)| {
            // SAFETY: `self.avx2` proves that the processor has the features.
            unsafe { self.multiply(&Rounded::new(self.avx2, input, self.pairs), output) };
        });
        Ok((CpuStorage::F32(output), (rows, outputs).into()))
    }
}

/// The dot product of each row of `tile` with each output of `panel`. Nearly all of a model's time is this loop.
#[target_feature(enable = "avx2")]
#[inline]
fn dot_products(tile: &[Pair], panel: &[[__m256i; 2]]) -> [[i32; PANEL]; TILE_ROWS] {
    let rows: [&[Pair]; TILE_ROWS] = std::array::from_fn(|row| &tile[row * panel.len()..][..panel.len()]);
    let mut sums = [[_mm256_setzero_si256(); 2]; TILE_ROWS];
    for (pair, weights) in panel.iter().enumerate() {
        for (sums, row) in sums.iter_mut().zip(rows) {
            // SAFETY: each row was sliced to the panel's length.
            let input = _mm256_set1_epi32(unsafe { *row.get_unchecked(pair) });
            sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(input, weights[0]));
            sums[1] = _mm256_add_epi32(sums[1], _mm256_madd_epi16(input, weights[1]));
        }
    }
    cast(sums)
}

/// Rows scaled to [`ROW_LENGTH`] and rounded, then padded with rows of zeros to whole tiles.
struct Rounded {
    pairs: Vec<Pair>,
    /// For each real row, what one integer step is worth.
    steps: Vec<f32>,
}

impl Rounded {
    fn new(_: Avx2, rows: &[f32], pairs_per_row: usize) -> Self {
        let width = 2 * pairs_per_row;
        let mut pairs = vec![0; (rows.len() / width).next_multiple_of(TILE_ROWS) * pairs_per_row];
        let both = rows.chunks(width).zip(cast_slice_mut(&mut pairs).chunks_mut(width));
        // SAFETY: the first argument proves that the processor has the features.
        let steps = both.map(|(row, rounded)| unsafe { round_row(row, rounded) }).collect();
        Self { pairs, steps }
    }
}

/// Returns what one integer step of `rounded` is worth.
#[target_feature(enable = "avx2,fma")]
fn round_row(row: &[f32], rounded: &mut [i16]) -> f32 {
    let square: f32 = fold_lanes(row, 0.0, |sum, value| value.mul_add(value, sum)).iter().sum();
    let step = square.max(f32::MIN_POSITIVE).sqrt() / ROW_LENGTH;
    let scale = step.recip();
    for (rounded, value) in rounded.iter_mut().zip(row) {
        *rounded = value.mul_add(scale, ROUNDER).to_bits() as i16;
    }
    step
}
