//! Finds the inks, from pixels that no edge crosses. Edge pixels are blends, and would turn halos into colours.

use super::Segmentation;
use super::palette::{self, CLEAR, Palette, UNKNOWN};
use super::patches::{Swatch, swatches};
use crate::color::{Color, Tally};
use crate::grid::Grid;
use crate::picture::Picture;

/// The most that an interior pixel of a clean picture differs from a neighbour, in levels.
const FLAT: f32 = 6.0;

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

/// The inks, and the ink of each interior pixel. Other pixels are left unknown. Shaded patches of the picture are
/// smoothed on the way.
pub(super) fn find_inks(picture: &mut Picture, inside: &Grid<bool>, has_gradients: bool) -> Segmentation {
    let mut swatches = swatches(picture, inside, has_gradients);
    swatches.sort_by(|a, b| b.tally.count.total_cmp(&a.tally.count));
    let mut palette = share_inks(&swatches, picture.noise);
    let mut inks = picture.colors.filled(UNKNOWN);
    for Swatch { tally, pixels, ramp } in swatches {
        let ink = match (tally.mean(), ramp) {
            (color, ramp @ Some(_)) => palette.add(color, ramp),
            (color, None) if color.error(Color::default()) <= SAME * SAME => CLEAR,
            (color, None) => palette.nearest(color),
        };
        pixels.iter().for_each(|&pixel| inks[pixel as usize] = ink);
    }
    Segmentation { palette, inks }
}

/// Inks for the flat `swatches`, largest first. The largest swatch of an ink gives it its colour.
fn share_inks(swatches: &[Swatch], noise: f32) -> Palette {
    /// How far noise can move a swatch's mean, as a multiple of the noise: by any area, and by one pixel. A small
    /// swatch is all near edges, where ringing and bleeding don't average out.
    const DRIFT: [f32; 2] = [1.0, 24.0];
    let mut leaders: Vec<Tally> = Vec::new();
    for Swatch { tally, .. } in swatches.iter().filter(|swatch| swatch.ramp.is_none()) {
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
