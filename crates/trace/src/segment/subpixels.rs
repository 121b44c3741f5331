//! Divides the pixels of a small icon or of small lettering, whose details are too few pixels across to be outlined as they are.
//!
//! Each pixel keeps exactly its share of its two inks, and gives each ink the side where there is more of it round
//! about. Doing that again and again shortens the edges (Merriman, Bence and Osher, 1992), so they come out as smooth
//! as the pixels allow, and a corner that fills its pixel stays a corner.

use super::Segmentation;
use super::blend::Nearby;
use crate::color::Color;
use crate::grid::{Grid, window};

/// Rounds of smoothing.
const ROUNDS: usize = 5;

/// Passes of the blur in a round, and how much the blurred edges are then steepened.
const BLURS: usize = 3;
const STEEPER: f32 = 2.2;

/// A pixel that two inks share.
struct Shared {
    /// The position of its first part.
    corner: usize,
    inks: [Color; 2],
    /// How much of it the second ink has.
    share: f32,
}

/// `colors` with each pixel divided into `parts` by `parts`.
pub(crate) fn divided(
    colors: &Grid<Color>,
    Segmentation { palette, inks }: &Segmentation,
    parts: usize,
) -> Grid<Color> {
    /// A share too small to be more than rounding.
    const TRACE: f32 = 0.02;
    let mut fine = Grid::new(colors.width * parts, colors.height * parts, Color::default());
    let offsets: Vec<usize> = (0..parts * parts).map(|part| part / parts * fine.width + part % parts).collect();
    let mut shared = Vec::new();
    for (position, &color) in colors.values.iter().enumerate() {
        let (cell, mut nearby) = (colors.cell(position), Nearby::default());
        for radius in 0..3 {
            window(cell, radius).filter_map(|cell| inks.get(cell)).for_each(|ink| _ = nearby.offer(ink, radius as u8));
        }
        let blend = nearby.blend(color, cell, palette, 4.0);
        let (inks, corner) = (
            [blend.major, blend.minor].map(|ink| palette.at(ink, cell)),
            (cell[1] as usize * fine.width + cell[0] as usize) * parts,
        );
        let share = if blend.share > TRACE { blend.share } else { 0.0 };
        offsets.iter().for_each(|offset| fine[corner + offset] = inks[0] + (inks[1] - inks[0]) * share);
        shared.extend((share > 0.0).then_some(Shared { corner, inks, share }));
    }

    let mut pulls = vec![0.0; offsets.len()];
    for _ in 0..ROUNDS {
        let blurred = (0..BLURS).fold(fine.clone(), |blurred, _| smoothed(&blurred));
        for &Shared { corner, inks, share } in &shared {
            let axis = (inks[1] - inks[0]) * (STEEPER / inks[0].error(inks[1]));
            pulls
                .iter_mut()
                .zip(&offsets)
                .for_each(|(pull, offset)| *pull = (blurred[corner + offset] - inks[0]).dot(axis));
            let cover = |pull: f32, level: f32| (pull - level).clamp(0.0, 1.0);
            let halve = |[low, high]: [f32; 2], _| {
                let covered: f32 = pulls.iter().map(|&pull| cover(pull, low.midpoint(high))).sum();
                if covered > share * offsets.len() as f32 {
                    [low.midpoint(high), high]
                } else {
                    [low, low.midpoint(high)]
                }
            };
            let [level, _] = (0..12).fold([-16.0, 16.0], halve);
            pulls
                .iter()
                .zip(&offsets)
                .for_each(|(&pull, offset)| fine[corner + offset] = inks[0] + (inks[1] - inks[0]) * cover(pull, level));
        }
    }
    fine
}

/// Each colour averaged with its neighbours, by 1, 2, 1 along both axes.
fn smoothed(colors: &Grid<Color>) -> Grid<Color> {
    let around = |at: usize, length: usize| [at.saturating_sub(1), at, (at + 1).min(length - 1)];
    let mut smoothed = colors.filled(Color::default());
    smoothed.fill_rows(|y, row| {
        let [above, own, below] = around(y, colors.height).map(|y| colors.row(y));
        let columns: Vec<Color> = (0..row.len()).map(|x| above[x] + own[x] * 2.0 + below[x]).collect();
        for (x, color) in row.iter_mut().enumerate() {
            let [left, own, right] = around(x, columns.len()).map(|x| columns[x]);
            *color = (left + own * 2.0 + right) * (1.0 / 16.0);
        }
    });
    smoothed
}
