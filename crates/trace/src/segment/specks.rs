//! Removes regions that explain too little to be worth a shape: noise, slivers along edges and scraps of shading.

use super::Segmentation;
use super::blend::{Blend, Nearby};
use super::palette::{Ink, Palette};
use crate::color::Color;
use crate::grid::{Grid, Part, window};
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
            let Some((outline, likest)) = surroundings(region, inks, &moved, palette) else { continue };
            let price = dearness * (PRICE[0] * picture.price_scale() + PRICE[1] * outline as f32);
            let heirs = if region.area as f32 * palette[inks[region.first()]].error(palette[likest]) < price {
                Some(vec![likest; region.area])
            } else if region.area < THIN * outline {
                shared_out(region, &picture.colors, inside, inks, palette, price, 8 * region.area < 5 * outline)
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

/// The length of a region's outline, and the neighbouring ink that is most like its own. There is nothing if the
/// region has gained `moved` pixels since it was listed: it waits for the next pass.
fn surroundings(region: &Part, inks: &Grid<Ink>, moved: &Grid<bool>, palette: &Palette) -> Option<(usize, Ink)> {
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
    let unlikeness = |ink: &Ink| palette[*ink].error(palette[own]);
    let others = palette.inks().filter(|&ink| touches[usize::from(ink)]);
    Some((outline, others.min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))?))
}

/// The ink that each pixel of a thin region would take from those round it, if that adds less error than `price`.
fn shared_out(
    region: &Part,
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
        let without = nearby.blend(color, palette, 1.0);
        nearby.insist(own);
        loss += match inside[position] {
            false if is_one_pixel_wide && is_fringe(without, palette) => 0.0,
            true => color.error(palette[without.major]) - color.error(palette[own]),
            false => without.error - nearby.blend(color, palette, 0.0).error,
        };
        (loss < price && without.error < f32::MAX).then_some(without.major)
    };
    region.pixels().map(heir).collect()
}

/// Whether a pixel is on an edge between two inks, and merely tinted. Where shapes share an edge, renderers let the
/// lower one leak into that edge's pixels.
fn is_fringe(blend: Blend, palette: &Palette) -> bool {
    /// The least share of the minor ink, and the greatest tint as a share of the contrast between the two.
    const LIMITS: [f32; 2] = [0.1, 0.25];
    blend.share > LIMITS[0] && blend.error < LIMITS[1] * LIMITS[1] * palette[blend.major].error(palette[blend.minor])
}
