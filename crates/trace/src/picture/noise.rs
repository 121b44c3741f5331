//! Measures and removes the ringing, grain and dither in a picture.

use crate::color::{Color, Tally};
use crate::grid::{Cell, Grid, window};

/// Averages each pixel with those near it that differ by no more than noise, along rows and then along columns.
pub(super) fn denoise(colors: &mut Grid<Color>, noise: f32) {
    /// The difference, as a multiple of the noise, beyond which a neighbour is across an edge.
    const EDGE: f32 = 5.0;
    let limit = (EDGE * noise).powi(2);
    let average = |own: Color, others: [Color; 4]| {
        let (mut sum, mut count) = (own, 1.0);
        for other in others {
            let share = f32::from(other.error(own) <= limit);
            sum += other * share;
            count += share;
        }
        sum * count.recip()
    };
    let around = |at: usize, length: usize| [-2, -1, 1, 2].map(|step| at.saturating_add_signed(step).min(length - 1));
    let mut rows = colors.filled(Color::default());
    rows.fill_rows(|y, row| {
        let source = colors.row(y);
        for (x, color) in row.iter_mut().enumerate() {
            *color = average(source[x], around(x, source.len()).map(|x| source[x]));
        }
    });
    colors.fill_rows(|y, row| {
        let (source, others) = (rows.row(y), around(y, rows.height).map(|y| rows.row(y)));
        for (x, color) in row.iter_mut().enumerate() {
            *color = average(source[x], others.map(|other| other[x]));
        }
    });
}

/// Measures noise by zigzags: lightness that goes up, down and up again by a little, along a row or a column.
/// Edges, lines and gradients never do that, and ringing, grain and dither all do. Blocks where nothing changes are
/// left out, so that wide margins don't hide the ringing round the artwork.
pub(super) fn noise(colors: &Grid<Color>) -> f32 {
    /// The side of a block, in pixels. It is JPEG's.
    const BLOCK: usize = 8;
    /// The most blocks looked at.
    const ENOUGH: usize = 1200;
    /// A zigzag higher than this, in levels, is fine detail and not noise.
    const DETAIL: f32 = 24.0;
    /// A zigzag as low as this, in levels, is rounding.
    const ROUNDING: f32 = 1.0;
    /// Noise over the mean height of zigzags, as found on JPEGs of drawings.
    const CALIBRATION: f32 = 6.0;

    let (columns, rows) = (colors.width / BLOCK, colors.height / BLOCK);
    let (mut height, mut places) = (0.0, 0);
    for block in (0..columns * rows).step_by((columns * rows / ENOUGH) | 1) {
        let corner = (block / columns * colors.width + block % columns) * BLOCK;
        let (mut block_height, mut steepest) = (0.0, 0f32);
        for (along, across) in [(1, colors.width), (colors.width, 1)] {
            for line in 0..BLOCK {
                let at = |step: usize| colors[corner + line * across + step * along].lightness();
                let rises: [f32; BLOCK - 1] = std::array::from_fn(|step| at(step + 1) - at(step));
                for &[a, b, c] in rises.array_windows() {
                    steepest = steepest.max(b.abs());
                    if a * b < 0.0 && b * c < 0.0 && a.abs().max(b.abs()).max(c.abs()) < DETAIL {
                        block_height += (b.abs() - ROUNDING).max(0.0);
                    }
                }
            }
        }
        if steepest > 2.0 * ROUNDING {
            height += block_height;
            places += 2 * BLOCK * (BLOCK - 3);
        }
    }
    CALIBRATION * height / places.max(1) as f32
}

/// Whether most pixels are opaque and differ from the next. Drawings have flat areas, even as JPEGs.
pub(super) fn is_grainy(colors: &Grid<Color>) -> bool {
    let triples = || colors.values.array_windows().step_by((colors.values.len() / 4000) | 1);
    let is_rough =
        |&&[before, own, after]: &&[Color; 3]| own.opacity() > 0.99 && (before + after).error(own * 2.0) > 1.1;
    5 * triples().filter(is_rough).count() > 2 * triples().count()
}

/// Whether most of a picture is areas of even colour once its grain is averaged out, as a drawing's is.
pub(super) fn is_mostly_even(colors: &Grid<Color>) -> bool {
    /// How far apart two patches are, in pixels, and the most that they differ, in levels.
    const APART: i32 = 6;
    const EVEN: f32 = 2.0;
    let patch = |cell: Cell| window(cell, 2).filter_map(|cell| colors.get(cell)).collect::<Tally>().mean();
    let cells =
        || (0..colors.values.len()).step_by((colors.values.len() / 1000) | 1).map(|position| colors.cell(position));
    3 * cells().filter(|&[x, y]| patch([x, y]).error(patch([x + APART, y + APART])) < EVEN * EVEN).count()
        > 2 * cells().count()
}
