//! A linear layer in 16-bit integers, which AVX2 multiplies twice as fast as floats and which halve the weights.

use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256};
use std::ops::Range;

use bytemuck::cast;
use candle_core::{CpuStorage, CustomOp1, Layout, Result, Shape, Storage, Tensor, bail};
use rayon::prelude::*;

use super::nonlinear::gelu;
use super::rounding::{PANEL, Pair, Panels, Rounded, TILE_ROWS};
use super::{Avx2, numbers};
use crate::layers::Activation;

/// The most input rows that one thread takes. They stay in its second-level cache while all weights stream past.
const BLOCK_ROWS: usize = 100;

/// A linear layer whose weights are laid out in the order in which the kernel reads them.
pub(crate) struct PackedLinear {
    avx2: Avx2,
    weights: Panels,
    bias: Vec<f32>,
    activation: Activation,
}

impl PackedLinear {
    /// `None` if the layer's size doesn't divide into pairs and panels.
    pub(crate) fn new(avx2: Avx2, weight: &Tensor, bias: &Tensor, activation: Activation) -> Result<Option<Self>> {
        let (outputs, inputs) = weight.dims2()?;
        let (storage, layout) = weight.storage_and_layout();
        let (Storage::Cpu(storage), 0, 0) = (&*storage, inputs % 2, outputs % PANEL) else { return Ok(None) };
        let weights = Panels::of_rows(avx2, numbers(storage, layout, "pack")?, inputs);
        Ok(Some(Self { avx2, weights, bias: bias.to_vec1()?, activation }))
    }

    /// A layer that only multiplies.
    pub(super) fn bare(avx2: Avx2, weights: Panels) -> Self {
        Self { avx2, bias: vec![0.0; weights.steps.len()], weights, activation: Activation::Identity }
    }

    /// The outputs for `rows` rows of input, which `round` gives by their numbers, in blocks of `block`.
    pub(super) fn run(&self, rows: usize, block: usize, round: impl Fn(Range<usize>) -> Rounded + Sync) -> Vec<f32> {
        let mut output = vec![0.0; rows * self.bias.len()];
        output.par_chunks_mut(block * self.bias.len()).enumerate().for_each(|(number, output)| {
            // SAFETY: `self.avx2` proves that the processor has the features.
            unsafe { self.multiply(&round(number * block..rows.min((number + 1) * block)), output) };
        });
        output
    }

    #[target_feature(enable = "avx2,fma")]
    fn multiply(&self, input: &Rounded, output: &mut [f32]) {
        let (Panels { panels, steps, pairs }, outputs) = (&self.weights, self.bias.len());
        let panels = panels.chunks(*pairs).zip(steps.as_chunks::<PANEL>().0);
        for (index, ((panel, steps), bias)) in panels.zip(self.bias.as_chunks::<PANEL>().0).enumerate() {
            let tiles = input.pairs.chunks(TILE_ROWS * pairs).zip(input.steps.chunks(TILE_ROWS));
            for ((tile, row_steps), rows) in tiles.zip(output.chunks_mut(TILE_ROWS * outputs)) {
                // A decoder that samples has one row, which should not pay for a whole tile.
                let sums = match row_steps.len() {
                    1 => dot_products::<1>(tile, panel),
                    _ => dot_products::<TILE_ROWS>(tile, panel),
                };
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
        let ((rows, inputs), pairs) = (layout.shape().dims2()?, self.weights.pairs);
        if inputs != 2 * pairs {
            bail!("a layer of {} inputs was given {inputs}", 2 * pairs);
        }
        let block = rows.div_ceil(rayon::current_num_threads()).clamp(1, BLOCK_ROWS).next_multiple_of(TILE_ROWS);
        let input = numbers(storage, layout, self.name())?;
        let round =
            |rows: Range<usize>| Rounded::of_rows(self.avx2, &input[rows.start * inputs..rows.end * inputs], inputs);
        Ok((CpuStorage::F32(self.run(rows, block, round)), (rows, self.bias.len()).into()))
    }
}

/// The dot product of the first `ROWS` of `tile` with each output of `panel`. Nearly all of a model's time is here.
#[target_feature(enable = "avx2")]
#[inline]
fn dot_products<const ROWS: usize>(tile: &[Pair], panel: &[[__m256i; 2]]) -> [[i32; PANEL]; TILE_ROWS] {
    let rows: [&[Pair]; ROWS] = std::array::from_fn(|row| &tile[row * panel.len()..][..panel.len()]);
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
