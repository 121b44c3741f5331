//! Removes regions that explain too little to be worth a shape: noise, slivers along edges and scraps of shading.

use super::Segmentation;
use super::blend::Nearby;
use super::palette::{Ink, Palette};
use crate::color::Color;
use crate::grid::{Grid, Part, window};
use crate::picture::Picture;

/// The squared error, in levels, that a region must remove: for being a shape, and for each pixel of its outline.
const PRICE: [f32; 2] = [2500.0, 40.0];

/// The noise, in levels, at which those prices double.
const DOUBLING_NOISE: f32 = 2.0;

/// Removing a region can leave a neighbour that isn't worth keeping either, but seldom more than this many times.
const PASSES: usize = 5;

pub(super) fn remove(picture: &Picture, inside: &Grid<bool>, segmentation: &mut Segmentation) {
    let Segmentation { palette, inks } = segmentation;
    let dearness = 1.0 + (picture.noise / DOUBLING_NOISE).powi(2);
    for _ in 0..PASSES {
        let mut regions = inks.parts(|_| true);
        regions.sort_by_key(|region| region.area);
        regions.pop();
        let mut changed = false;
        for region in &regions {
            let Some((outline, likest)) = surroundings(region, inks, palette) else { continue };
            let price = dearness * (PRICE[0] * picture.price_scale() + PRICE[1] * outline as f32);
            if region.area as f32 * palette[inks[region.first()]].error(palette[likest]) < price {
                region.pixels().for_each(|position| inks[position] = likest);
                changed = true;
            } else if region.area < 2 * outline
                && let Some(heirs) = shared_out(region, &picture.colors, inside, inks, palette, price)
            {
                region.pixels().zip(heirs).for_each(|(position, heir)| inks[position] = heir);
                changed = true;
            }
        }
        if !changed {
            break;
        }
    }
}

/// The length of a region's outline, and the neighbouring ink that is most like its own. There is nothing if the
/// region has grown since it was listed, which shows as its own ink at the end of one of its runs.
fn surroundings(region: &Part, inks: &Grid<Ink>, palette: &Palette) -> Option<(usize, Ink)> {
    let own = inks[region.first()];
    let (mut outline, mut touches) = (0, [false; 256]);
    let (mut joined, mut stacked) = (0, 0);
    for (index, run) in region.runs.iter().enumerate() {
        let (starts_row, ends_row) = (run.start % inks.width == 0, run.end % inks.width == 0);
        let ends = [(!starts_row).then(|| run.start - 1), (!ends_row).then_some(run.end)];
        let above = run.start.checked_sub(inks.width).map(|start| start..start + run.len());
        let below = Some(run.start + inks.width..run.end + inks.width).filter(|row| row.end <= inks.values.len());
        let beside = ends.into_iter().flatten().map(|position| position..position + 1);
        for row in beside.chain(above).chain(below) {
            let row = &inks.values[row];
            let same = row.iter().filter(|&&ink| ink == own).count();
            if same < row.len() {
                row.iter().for_each(|&ink| touches[usize::from(ink)] = true);
            }
            (joined, outline) = (joined + same, outline + row.len() - same);
        }
        let later = region.runs[index + 1..].iter().take_while(|other| other.start < run.end + inks.width);
        let overlap = |other: &std::ops::Range<usize>| {
            other.end.min(run.end + inks.width).saturating_sub(other.start.max(run.start + inks.width))
        };
        stacked += 2 * later.map(overlap).sum::<usize>();
    }
    let others = palette.inks().filter(|&ink| ink != own && touches[usize::from(ink)]);
    let likest = others.min_by(|&a, &b| palette[a].error(palette[own]).total_cmp(&palette[b].error(palette[own])))?;
    (joined == stacked).then_some((outline, likest))
}

/// The ink that each pixel of a thin region would take from those round it, if that adds less error than `price`.
fn shared_out(
    region: &Part,
    colors: &Grid<Color>,
    inside: &Grid<bool>,
    inks: &Grid<Ink>,
    palette: &Palette,
    price: f32,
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
            true => color.error(palette[without.major]) - color.error(palette[own]),
            false => without.error - nearby.blend(color, palette, 0.0).error,
        };
        (loss < price && without.error < f32::MAX).then_some(without.major)
    };
    region.pixels().map(heir).collect()
}
