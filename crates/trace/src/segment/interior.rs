//! Finds the inks, from pixels that no edge crosses. Edge pixels are blends, and would turn halos into colours.
//!
//! Each connected patch of such pixels is one flat colour, or is cut into bands if it is shaded. Then patches and
//! bands of nearly one colour share an ink.

use super::Segmentation;
use super::palette::{self, CLEAR, Palette, UNKNOWN};
use crate::color::{Color, Tally};
use crate::grid::{Grid, walk};
use crate::picture::Picture;

/// The most that an interior pixel of a clean picture differs from a neighbour, in levels.
const FLAT: f32 = 6.0;

/// The least difference between two bands of a shaded patch, in levels. Bands end up one to two times this apart.
const BAND: f32 = 9.0;

/// The squared error, in levels, that cutting a patch in two must remove.
const CUT_PRICE: f32 = 1500.0;

/// The most times that a patch is halved.
const DEEPEST_CUT: usize = 8;

/// Colours this close, in levels, are one ink.
const SAME: f32 = 3.0;

/// The most inks that interiors may give. The rest of the palette is left for thin details.
const MOST_INKS: usize = 96;

/// The most colours that are merged with care. Further ones, which are the rarest, join the nearest of these.
const MOST_CANDIDATES: usize = 512;

/// Which pixels are like all four of their neighbours.
pub(super) fn mask(colors: &Grid<Color>, noise: f32) -> Grid<bool> {
    let limit = (FLAT + 0.5 * noise).powi(2);
    let mut mask = colors.filled(false);
    mask.fill_rows(|y, inside| {
        let [above, row, below] = [y.saturating_sub(1), y, (y + 1).min(colors.height - 1)].map(|y| colors.row(y));
        let mut like_left = true;
        for (x, inside) in inside.iter_mut().enumerate() {
            let is_like = |other: Color| row[x].error(other) <= limit;
            let like_right = is_like(row[(x + 1).min(row.len() - 1)]);
            *inside = like_left & like_right & is_like(above[x]) & is_like(below[x]);
            like_left = like_right;
        }
    });
    mask
}

/// Pixels of nearly one colour, from one patch.
struct Swatch {
    tally: Tally,
    pixels: Vec<u32>,
}

/// The inks, and the ink of each interior pixel. Other pixels are left unknown. Shaded patches of the picture are
/// smoothed on the way.
pub(super) fn find_inks(picture: &mut Picture, inside: &Grid<bool>) -> Segmentation {
    /// The area, in pixels for each level of noise, below which a patch may be just a lull in the noise.
    const LULL: f32 = 4.0;
    /// How far shading is averaged in a picture of the usual size, in pixels: when clean, and for each level of noise.
    const SMOOTHING: [f32; 2] = [4.0, 3.0];
    let noise = picture.noise;
    let reach = (SMOOTHING[0] + SMOOTHING[1] * noise.min(2.0)) * picture.relative_size().sqrt();
    let colors = &mut picture.colors;
    let mut swatches = Vec::new();
    for patch in inside.parts(|inside| inside).iter().filter(|patch| patch.area as f32 >= LULL * noise) {
        let mut pixels = Vec::with_capacity(patch.area);
        patch.runs.iter().for_each(|run| pixels.extend(run.start as u32..run.end as u32));
        match survey(colors, &pixels, noise) {
            (tally, None) => swatches.push(Swatch { tally, pixels }),
            (_, Some(_)) => {
                smooth(colors, inside, &pixels, reach.round() as usize);
                cut(colors, pixels, noise, DEEPEST_CUT, &mut swatches);
            }
        }
    }
    swatches.sort_by(|a, b| b.tally.count.total_cmp(&a.tally.count));

    let palette = share_inks(&swatches, noise);
    let mut inks = colors.filled(UNKNOWN);
    for swatch in &swatches {
        let color = swatch.tally.mean();
        let ink = if color.error(Color::default()) <= SAME * SAME { CLEAR } else { palette.nearest(color) };
        swatch.pixels.iter().for_each(|&pixel| inks[pixel as usize] = ink);
    }
    Segmentation { palette, inks }
}

/// Inks for `swatches`, largest first. The largest swatch of an ink gives it its colour.
fn share_inks(swatches: &[Swatch], noise: f32) -> Palette {
    /// How far noise can move a swatch's mean, as a multiple of the noise: by any area, and by one pixel. A small
    /// swatch is all near edges, where ringing and bleeding don't average out.
    const DRIFT: [f32; 2] = [1.0, 24.0];
    let mut leaders: Vec<Tally> = Vec::new();
    for Swatch { tally, .. } in swatches {
        let color = tally.mean();
        let reach = SAME + noise * (DRIFT[0] + DRIFT[1] / (tally.count as f32).sqrt());
        if color.error(Color::default()) <= SAME * SAME {
            continue;
        }
        let is_full = leaders.len() == MOST_CANDIDATES;
        let distances = leaders.iter_mut().map(|leader| (leader.mean().error(color), leader));
        match distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((error, leader)) if is_full || error <= reach * reach => leader.add(leader.mean(), tally.count),
            _ => leaders.push(*tally),
        }
    }
    Palette::new(palette::merge(leaders, MOST_INKS).into_iter().map(|(tally, _)| tally.mean()))
}

/// Averages a patch along its rows and then its columns, so that bands follow the shading and not its rounding or
/// JPEG's blocks. The window is as wide on one side as on the other, which leaves an even gradient as it is.
fn smooth(colors: &mut Grid<Color>, inside: &Grid<bool>, pixels: &[u32], reach: usize) {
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
fn survey(colors: &Grid<Color>, pixels: &[u32], noise: f32) -> (Tally, Option<(Color, Color)>) {
    /// The most pixels that decide a cut and a colour. More would only refine what is already exact enough.
    const ENOUGH: usize = 1536;
    let stride = (pixels.len() / ENOUGH) | 1;
    let sample: Vec<Color> = pixels.iter().step_by(stride).map(|&pixel| colors[pixel as usize]).collect();
    let mean = sample.iter().copied().collect::<Tally>().mean();
    let price = f64::from(CUT_PRICE * (1.0 + noise * noise)) / stride as f64;
    (Tally::of(median(&sample), pixels.len() as f64), best_cut(&sample, mean, BAND + 0.4 * noise, price))
}

/// The middle level on each axis. Unlike the mean, it is the ink itself even if ringing or blur tints some pixels.
fn median(sample: &[Color]) -> Color {
    Color(std::array::from_fn(|axis| {
        let mut levels: Vec<f32> = sample.iter().map(|color| color.0[axis]).collect();
        *levels.select_nth_unstable_by(sample.len() / 2, f32::total_cmp).1
    }))
}

/// Halves `pixels` by colour until each part is flat enough, and adds the parts to `swatches`.
fn cut(colors: &Grid<Color>, pixels: Vec<u32>, noise: f32, depth: usize, swatches: &mut Vec<Swatch>) {
    let (tally, halves) = survey(colors, &pixels, noise);
    let Some((low, high)) = halves.filter(|_| depth > 0) else { return swatches.push(Swatch { tally, pixels }) };
    let (axis, middle) = (high - low, (high + low) * 0.5);
    let (lower, upper): (Vec<u32>, Vec<u32>) =
        pixels.into_iter().partition(|&pixel| (colors[pixel as usize] - middle).dot(axis) < 0.0);
    for half in [lower, upper].into_iter().filter(|half| !half.is_empty()) {
        cut(colors, half, noise, depth - 1, swatches);
    }
}

/// The means of the two groups into which `sample` best divides along its main axis (Otsu's rule), among divisions
/// that put them `apart` levels apart and remove more than `price` of squared error.
fn best_cut(sample: &[Color], mean: Color, apart: f32, price: f64) -> Option<(Color, Color)> {
    const BINS: usize = 64;
    const POWER_STEPS: usize = 3;
    let offsets = || sample.iter().map(|&color| color - mean);
    let furthest = offsets().map(|offset| (offset.dot(offset), offset)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let reach = furthest.0.sqrt();
    if 2.0 * reach < apart {
        return None;
    }
    let mut axis = furthest.1;
    for _ in 0..POWER_STEPS {
        axis = offsets().fold(Color::default(), |sum, offset| sum + offset * offset.dot(axis));
        axis = axis * axis.dot(axis).sqrt().recip();
    }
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
