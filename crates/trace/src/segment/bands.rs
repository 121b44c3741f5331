//! Cuts shading that no gradient explains into flat bands.

use super::patches::Swatch;
use crate::color::{Color, Tally, main_axis, median};
use crate::grid::{Grid, walk};

/// The least difference between two bands of a shaded patch, in levels. Bands end up one to two times this apart.
const BAND: f32 = 9.0;

/// The squared error, in levels, that cutting a patch in two must remove.
const CUT_PRICE: f32 = 1500.0;

/// The most times that a patch is halved.
const DEEPEST_CUT: usize = 8;

/// Averages a patch along its rows and then its columns, so that bands follow the shading and not its rounding or
/// JPEG's blocks. The window is as wide on one side as on the other, which leaves an even gradient as it is.
pub(super) fn smooth(colors: &mut Grid<Color>, inside: &Grid<bool>, pixels: &[u32], reach: usize) {
    let mut sums = Vec::new();
    for (step, stride) in [([1, 0], 1), ([0, 1], colors.width)] {
        for &pixel in pixels {
            let (start, cell) = (pixel as usize, inside.cell(pixel as usize));
            let is_inside = |count: &i32| inside.get(walk(cell, step, *count)) == Some(true);
            if is_inside(&-1) {
                continue;
            }
            // Sums of differences from the first colour stay small, and so exact.
            let (length, first) = ((0..).take_while(is_inside).count(), colors[start]);
            sums.clear();
            sums.push(Color::default());
            (0..length).for_each(|index| sums.push(sums[index] + (colors[start + index * stride] - first)));
            for index in 0..length {
                let reach = reach.min(index).min(length - 1 - index);
                let sum = sums[index + reach + 1] - sums[index - reach];
                colors[start + index * stride] = first + sum * ((2 * reach + 1) as f32).recip();
            }
        }
    }
}

/// The colour of `pixels`, and the means of the two bands that they should be cut into, if any.
pub(super) fn survey(colors: &Grid<Color>, pixels: &[u32], noise: f32) -> (Tally, Option<(Color, Color)>) {
    /// The most pixels that decide a cut and a colour. More would only refine what is already exact enough.
    const ENOUGH: usize = 1536;
    let stride = (pixels.len() / ENOUGH) | 1;
    let sample: Vec<Color> = pixels.iter().step_by(stride).map(|&pixel| colors[pixel as usize]).collect();
    let mean = sample.iter().copied().collect::<Tally>().mean();
    let price = f64::from(CUT_PRICE * (1.0 + noise * noise)) / stride as f64;
    (
        Tally::of(median(&sample).unwrap_or(mean), pixels.len() as f64),
        best_cut(&sample, mean, BAND + 0.4 * noise, price),
    )
}

/// Halves `pixels` by colour until each part is flat enough, and adds the parts to `swatches`.
pub(super) fn cut(colors: &Grid<Color>, pixels: Vec<u32>, noise: f32, swatches: &mut Vec<Swatch>) {
    halve(colors, pixels, noise, DEEPEST_CUT, swatches);
}

fn halve(colors: &Grid<Color>, pixels: Vec<u32>, noise: f32, depth: usize, swatches: &mut Vec<Swatch>) {
    let (tally, halves) = survey(colors, &pixels, noise);
    let Some((low, high)) = halves.filter(|_| depth > 0) else {
        return swatches.push(Swatch { tally, pixels, ramp: None });
    };
    let (axis, middle) = (high - low, (high + low) * 0.5);
    let (lower, upper): (Vec<u32>, Vec<u32>) =
        pixels.into_iter().partition(|&pixel| (colors[pixel as usize] - middle).dot(axis) < 0.0);
    for half in [lower, upper].into_iter().filter(|half| !half.is_empty()) {
        halve(colors, half, noise, depth - 1, swatches);
    }
}

/// The means of the two groups into which `sample` best divides along its main axis (Otsu's rule), among divisions
/// that put them `apart` levels apart and remove more than `price` of squared error.
fn best_cut(sample: &[Color], mean: Color, apart: f32, price: f64) -> Option<(Color, Color)> {
    const BINS: usize = 64;
    let offsets = || sample.iter().map(|&color| color - mean);
    let reach = offsets().map(|offset| offset.dot(offset)).reduce(f32::max)?.sqrt();
    if 2.0 * reach < apart {
        return None;
    }
    let axis = main_axis(offsets());
    let mut bins = [Tally::default(); BINS];
    for offset in offsets() {
        let bin = ((offset.dot(axis) / reach + 1.0) * 0.5 * BINS as f32) as usize;
        bins[bin.min(BINS - 1)].add(offset, 1.0);
    }
    let (mut low, mut best) = (Tally::default(), (price, None));
    for bin in bins.iter().filter(|bin| bin.count > 0.0) {
        low.add(bin.mean(), bin.count);
        let rest = sample.len() as f64 - low.count;
        // Offsets sum to zero, so the rest's mean follows from this group's.
        let high = Tally::of(low.mean() * (-low.count / rest.max(1.0)) as f32, rest);
        if low.merging_error(&high) > best.0 {
            best = (low.merging_error(&high), Some((mean + low.mean(), mean + high.mean())));
        }
    }
    best.1.filter(|(low, high)| low.error(*high) >= apart * apart)
}
