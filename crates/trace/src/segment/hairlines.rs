//! Keeps lines of about a pixel's width whole. Such a line may cover most of no pixel, or of pixels that touch only
//! at their corners. The pixels that it is given here say where it runs; its width is measured later.

use super::Segmentation;
use super::edges::EdgePixel;
use crate::color::Color;
use crate::grid::{Cell, Grid, walk, window};
use crate::picture::Picture;

/// The thinnest line that is kept, in pixels.
const THINNEST: f32 = 0.3;

/// How far a line must stand out from what it lies on: in levels, and in noises.
const FAINTEST: [f32; 2] = [20.0, 6.0];

pub(super) fn keep(picture: &Picture, pixels: &[EdgePixel], segmentation: &mut Segmentation) {
    let (colors, noise) = (&picture.colors, picture.noise);
    let faintest = (FAINTEST[0] + FAINTEST[1] * noise).powi(2);
    let on_ridges: Vec<&EdgePixel> =
        pixels.iter().filter(|pixel| is_ridge(pixel, colors, faintest, segmentation)).collect();
    for pixel in on_ridges {
        segmentation.inks[pixel.position] = pixel.blend.minor;
    }
    for pixel in pixels {
        for across in [-1, 1] {
            bridge(colors, colors.cell(pixel.position), across, segmentation);
        }
    }
}

/// Whether the pixel's minor ink peaks here, along a row or a column, and falls away on both sides.
fn is_ridge(pixel: &EdgePixel, colors: &Grid<Color>, faintest: f32, segmentation: &Segmentation) -> bool {
    let (Segmentation { palette, inks }, blend) = (segmentation, pixel.blend);
    let cell = colors.cell(pixel.position);
    let (ground, line) = (palette.at(blend.major, cell), palette.at(blend.minor, cell));
    let height = blend.share * blend.share * ground.error(line);
    if blend.share < THINNEST / 2.0 || height < faintest || 4.0 * blend.error > height {
        return false;
    }
    let peaks_along = |step: Cell| {
        let share = |count: i32| {
            let position = colors.position(walk(cell, step, count)).filter(|&at| inks[at] == blend.major)?;
            Some(colors[position].between(ground, line).0)
        };
        let (before, after) = (share(-1)?, share(1)?);
        let beyond = share(if before > after { -2 } else { 2 })?;
        let is_narrow = before.min(after).max(beyond) < 0.3 * blend.share;
        Some(is_narrow && before < blend.share && after <= blend.share && before + blend.share + after >= THINNEST)
    };
    [[1, 0], [0, 1]].into_iter().any(|step| peaks_along(step) == Some(true))
}

/// Where the ink at `cell` goes on diagonally below it and nowhere in between, and is the rarer ink round there,
/// gives it one of the two pixels in between.
fn bridge(colors: &Grid<Color>, cell: Cell, across: i32, Segmentation { palette, inks }: &mut Segmentation) {
    let corners = [[0, 0], [across, 1], [across, 0], [0, 1]].map(|step| inks.position(walk(cell, step, 1)));
    let [Some(own), Some(diagonal), Some(beside), Some(below)] = corners else { return };
    let ink = inks[own];
    if inks[diagonal] != ink || inks[beside] == ink || inks[below] == ink {
        return;
    }
    let count = |wanted| window(cell, 2).filter(|&other| inks.get(other) == Some(wanted)).count();
    if inks[beside] != inks[below] || count(ink) <= count(inks[beside]) {
        let share =
            |position: usize| colors[position].between(palette.at(inks[position], cell), palette.at(ink, cell)).0;
        let fuller = if share(beside) >= share(below) { beside } else { below };
        inks[fuller] = ink;
    }
}
