//! Removes regions that explain too little to be worth a shape: noise, slivers along edges and scraps of shading.

use super::Segmentation;
use super::blend::{Blend, Nearby};
use super::palette::{Ink, Palette};
use crate::color::Color;
use crate::grid::{Cell, Grid, Part, window};
use crate::picture::Picture;

/// The squared error, in levels, that a region must remove: for being a shape, and for each pixel of its outline.
const PRICE: [f32; 2] = [5000.0, 70.0];

/// The noise, in levels, at which those prices double.
const DOUBLING_NOISE: f32 = 3.5;

/// A region with less area than this for each pixel of outline, about four pixels across, may be a blurred edge.
const THIN: usize = 2;

/// Removing a region can leave a neighbour that isn't worth keeping either, but seldom more than this many times.
const PASSES: usize = 5;

pub(super) fn remove(picture: &Picture, inside: &Grid<bool>, segmentation: &mut Segmentation) {
    let Segmentation { palette, inks } = segmentation;
    let dearness = 1.0 + (picture.noise / DOUBLING_NOISE).powi(2);
    for _ in 0..PASSES {
        let mut regions = inks.parts(|_| true);
        regions.sort_by_key(|region| region.area);
        regions.pop();
        let mut moved = inks.filled(false);
        for region in &regions {
            let Some((outline, touching)) = surroundings(region, inks, &moved, palette) else { continue };
            let Some(&likest) = touching.first() else { continue };
            let price = dearness * (PRICE[0] * picture.price_scale() + PRICE[1] * outline as f32);
            let heirs =
                if region.area as f32 * unlikeness(region, [inks[region.first()], likest], inks, palette) < price {
                    Some(vec![likest; region.area])
                } else if region.area < THIN * outline {
                    let is_one_pixel_wide = 8 * region.area < 5 * outline;
                    shared_out((region, &touching), &picture.colors, inside, inks, palette, price, is_one_pixel_wide)
                } else {
                    None
                };
            for (position, heir) in region.pixels().zip(heirs.unwrap_or_default()) {
                (inks[position], moved[position]) = (heir, true);
            }
        }
        if !moved.values.contains(&true) {
            break;
        }
    }
}

/// The length of a region's outline, and the inks that it touches, likest to its own first. There is nothing if the
/// region has gained `moved` pixels since it was listed: it waits for the next pass.
fn surroundings(region: &Part, inks: &Grid<Ink>, moved: &Grid<bool>, palette: &Palette) -> Option<(usize, Vec<Ink>)> {
    let (own, width) = (inks[region.first()], inks.width);
    let (mut outline, mut touches) = (0, [false; 256]);
    for run in &region.runs {
        let left = (run.start % width > 0).then(|| run.start - 1..run.start);
        let right = (run.end % width > 0).then(|| run.end..run.end + 1);
        let above = run.start.checked_sub(width).map(|start| start..start + run.len());
        let below = Some(run.start + width..run.end + width).filter(|row| row.end <= inks.values.len());
        for side in [left, right, above, below].into_iter().flatten() {
            for (&ink, &moved) in inks.values[side.clone()].iter().zip(&moved.values[side]) {
                if ink != own {
                    (outline, touches[usize::from(ink)]) = (outline + 1, true);
                } else if moved {
                    return None;
                }
            }
        }
    }
    let unlikeness = |ink: &Ink| unlikeness(region, [own, *ink], inks, palette);
    let mut others: Vec<Ink> = palette.inks().filter(|&ink| touches[usize::from(ink)]).collect();
    others.sort_by_cached_key(|ink| unlikeness(ink) as u32);
    Some((outline, others))
}

/// The mean squared difference between two inks over a region.
fn unlikeness(region: &Part, [own, other]: [Ink; 2], inks: &Grid<Ink>, palette: &Palette) -> f32 {
    /// Rows that are looked at where an ink is shaded.
    const ROWS: usize = 12;
    if palette.is_flat(own) && palette.is_flat(other) {
        return palette[own].error(palette[other]);
    }
    let runs = region.runs.iter().step_by(region.runs.len().div_ceil(ROWS));
    let cells =
        runs.flat_map(|run| [run.start, run.start.midpoint(run.end), run.end - 1]).map(|position| inks.cell(position));
    cells.clone().map(|cell| palette.at(own, cell).error(palette.at(other, cell))).sum::<f32>() / cells.count() as f32
}

/// The ink that each pixel of a thin region would take from those round it, if that adds less error than `price`.
fn shared_out(
    (region, touching): (&Part, &[Ink]),
    colors: &Grid<Color>,
    inside: &Grid<bool>,
    inks: &Grid<Ink>,
    palette: &Palette,
    price: f32,
    is_one_pixel_wide: bool,
) -> Option<Vec<Ink>> {
    /// How far from a pixel its heir may be, in pixels.
    const REACH: i32 = 3;
    let own = inks[region.first()];
    let mut loss = 0.0;
    let heir = |position: usize| {
        let (cell, color) = (inks.cell(position), colors[position]);
        let mut nearby = Nearby::default();
        for radius in [1, REACH] {
            for ink in window(cell, radius).filter_map(|cell| inks.get(cell)).filter(|&ink| ink != own) {
                nearby.offer(ink, radius as u8);
            }
        }
        // A thin line may be a stretch of one that it joins further off.
        touching.iter().filter(|_| !inside[position]).for_each(|&ink| _ = nearby.offer(ink, 4 * REACH as u8));
        let without = nearby.blend(color, cell, palette, 1.0);
        nearby.insist(own);
        loss += match inside[position] {
            false if is_one_pixel_wide && is_fringe(without, cell, palette) => 0.0,
            true => color.error(palette.at(without.major, cell)) - color.error(palette.at(own, cell)),
            false => without.error - nearby.blend(color, cell, palette, 0.0).error,
        };
        (loss < price && without.error < f32::MAX).then_some(without.major)
    };
    region.pixels().map(heir).collect()
}

/// Whether a pixel is on an edge between two inks, and merely tinted. Where shapes share an edge, renderers let the
/// lower one leak into that edge's pixels.
fn is_fringe(blend: Blend, cell: Cell, palette: &Palette) -> bool {
    /// The least share of the minor ink, and the greatest tint as a share of the contrast between the two.
    const LIMITS: [f32; 2] = [0.1, 0.25];
    blend.share > LIMITS[0]
        && blend.error < LIMITS[1] * LIMITS[1] * palette.at(blend.major, cell).error(palette.at(blend.minor, cell))
}
