//! Measures and undoes the blur of a picture's edges. An enlarged picture says no more than the one that it came from.

use crate::color::Color;
use crate::grid::{Grid, window};

/// The most rows, and the most columns, that are looked at.
const LINES: usize = 64;

/// The least step that is part of an edge and the least height of a whole one, in levels.
const LEAST: [f32; 2] = [1.5, 40.0];

/// The width of the picture's sharper edges, in pixels: an edge's height over its steepest slope. A sharp one's is
/// between one and two.
pub(super) fn edge_width(colors: &Grid<Color>) -> f32 {
    /// The fewest edges that are believed, and the widest as a share of the picture. A wider one is shading.
    const LIMITS: (usize, f32) = (24, 0.06);
    let mut widths = Vec::new();
    for (count, length, across, along) in
        [(colors.height, colors.width, colors.width, 1), (colors.width, colors.height, 1, colors.width)]
    {
        for line in (1..count.saturating_sub(1)).step_by(count / LINES + 1) {
            let at = |step: usize| line * across + step * along;
            let rises: Vec<(usize, Color)> =
                (1..length).map(|step| (at(step), colors[at(step)] - colors[at(step - 1)])).collect();
            let is_rising = |rise: Color| rise.dot(rise) > LEAST[0] * LEAST[0];
            for edge in rises.chunk_by(|a, b| is_rising(a.1) && is_rising(b.1) && a.1.dot(b.1) > 0.0) {
                let height = edge.iter().fold(Color::default(), |sum, rise| sum + rise.1);
                let steepest = edge.iter().max_by(|a, b| a.1.dot(a.1).total_cmp(&b.1.dot(b.1)));
                widths.extend(steepest.filter(|_| height.dot(height) > LEAST[1] * LEAST[1]).map(|&(at, rise)| {
                    let sideways = colors[at + across].error(colors[at - across]) / 4.0;
                    (height.dot(height) / (rise.dot(rise) + sideways)).sqrt()
                }));
            }
        }
    }
    widths.retain(|&width| width < LIMITS.1 * colors.width.max(colors.height) as f32);
    widths.sort_by(f32::total_cmp);
    if widths.len() < LIMITS.0 { 1.0 } else { widths[widths.len() / 3] }
}

/// A reduced picture without what is left of its blur. No level passes those round it, so no halo is made.
pub(super) fn sharpened(colors: &Grid<Color>) -> Grid<Color> {
    /// Half the variance that enlarging and reducing add to a pixel's own, in square pixels.
    const BLUR: f32 = 0.1;
    let sharpened = |(position, &own): (usize, &Color)| {
        let sharper = colors.neighbours(position).fold(own, |sum, other| sum + (own - colors[other]) * BLUR);
        let around = window(colors.cell(position), 1).filter_map(|cell| colors.get(cell));
        let [least, most] =
            around.fold([own; 2], |[least, most], other| [least.zip(other, f32::min), most.zip(other, f32::max)]);
        sharper.zip(least, f32::max).zip(most, f32::min)
    };
    Grid { values: colors.values.iter().enumerate().map(sharpened).collect(), ..*colors }
}
