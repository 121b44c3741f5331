//! Gives an ink to each pixel outside the interiors, and finds the inks of details that have no interior.

use rayon::prelude::*;

use super::Segmentation;
use super::blend::{Blend, Nearby};
use super::palette::{Ink, Palette, UNKNOWN};
use crate::color::{Color, Tally};
use crate::grid::{Grid, Part, window};
use crate::picture::Picture;

/// How far an interior's ink is offered to other pixels, in steps.
const REACH: u8 = 12;

/// The squared error, in levels, that is worth one step further to an ink.
const STEP_PRICE: f32 = 12.0;

/// A pixel further than this from every blend of the inks near it holds another ink. In levels, and in noises.
const UNEXPLAINED: [f32; 2] = [14.0, 3.0];

/// The most inks that one tangle of thin details can add.
const ROUNDS: usize = 5;

/// A pixel outside the interiors.
pub(super) struct EdgePixel {
    pub position: usize,
    pub blend: Blend,
    nearby: Nearby,
    /// The squared error that no blend of the inks near it accounts for.
    unexplained: f32,
}

/// Fills in the unknown pixels of `segmentation`, and returns them in reading order with their blends.
pub(super) fn explain(picture: &Picture, segmentation: &mut Segmentation) -> Vec<EdgePixel> {
    let (colors, noise) = (&picture.colors, picture.noise);
    let Segmentation { palette, inks } = segmentation;
    let positions: Vec<usize> = (0..inks.values.len()).filter(|&position| inks[position] == UNKNOWN).collect();
    let mut places = inks.filled(0u32);
    positions.iter().enumerate().for_each(|(place, &position)| places[position] = place as u32);
    let place_of = |position: usize| (inks[position] == UNKNOWN).then(|| places[position] as usize);

    let step_price = STEP_PRICE + noise * noise;
    let limit = (UNEXPLAINED[0] + UNEXPLAINED[1] * noise).powi(2);
    let examine = |position: usize, nearby: Nearby, palette: &Palette| {
        let (color, cell) = (colors[position], colors.cell(position));
        let blend = nearby.blend(color, cell, palette, step_price);
        let unexplained =
            if blend.error > limit { nearby.error_with_third(color, cell, palette, blend) } else { blend.error };
        EdgePixel { position, blend, nearby, unexplained }
    };
    let nearby = spread(inks, &positions, place_of);
    let pairs = positions.par_iter().zip(nearby).with_min_len(1 << 11);
    let mut pixels: Vec<EdgePixel> = pairs.map(|(&position, nearby)| examine(position, nearby, palette)).collect();

    for _ in 0..ROUNDS {
        if pixels.iter().all(|pixel| pixel.unexplained <= limit) {
            break;
        }
        let mut strange = inks.filled(false);
        pixels.iter().for_each(|pixel| strange[pixel.position] = pixel.unexplained > limit);
        let peak_of =
            |part: Part| (Peak::of(&part, colors, palette, |position| &pixels[places[position] as usize]), part);
        let mut details: Vec<(Peak, Part)> = strange.parts(|strange| strange).into_iter().map(peak_of).collect();
        // The purest go first, so that fainter parts of the same line find its ink waiting.
        details.sort_by(|a, b| b.0.error.total_cmp(&a.0.error));
        for (peak, part) in details {
            let ink = peak.ink(palette, limit, noise);
            let around = part.pixels().flat_map(|position| window(inks.cell(position), 1));
            for place in around.filter_map(|cell| place_of(inks.position(cell)?)) {
                let EdgePixel { position, mut nearby, .. } = pixels[place];
                if nearby.entries().first() != Some(&(ink, 0)) {
                    nearby.insist(ink);
                    pixels[place] = examine(position, nearby, palette);
                }
            }
        }
    }
    for pixel in &mut pixels {
        if pixel.nearby.entries().is_empty() {
            pixel.blend.major = palette.nearest(colors[pixel.position]);
        }
        inks[pixel.position] = pixel.blend.major;
    }
    pixels
}

/// The inks near each of the unknown `positions`, by a breadth-first walk out from all interiors at once.
fn spread(inks: &Grid<Ink>, positions: &[usize], place_of: impl Fn(usize) -> Option<usize>) -> Vec<Nearby> {
    let mut nearby = vec![Nearby::default(); positions.len()];
    let mut front: Vec<(usize, Ink)> = Vec::new();
    for (nearby, &position) in nearby.iter_mut().zip(positions) {
        let known = inks.neighbours(position).map(|neighbour| inks[neighbour]).filter(|&ink| ink != UNKNOWN);
        front.extend(known.filter(|&ink| nearby.offer(ink, 1)).map(|ink| (position, ink)));
    }
    for steps in 2..=REACH {
        for (position, ink) in std::mem::take(&mut front) {
            for neighbour in inks.neighbours(position) {
                if place_of(neighbour).is_some_and(|place| nearby[place].offer(ink, steps)) {
                    front.push((neighbour, ink));
                }
            }
        }
    }
    nearby
}

/// The purest colour of a detail that the inks near it don't explain: the one that they explain least.
struct Peak {
    color: Color,
    error: f32,
    /// The colour that the detail lies on, if it is so thin that even its purest pixel may be a blend with that.
    ground: Option<Color>,
}

impl Peak {
    fn of<'a>(part: &Part, colors: &Grid<Color>, palette: &Palette, pixel: impl Fn(usize) -> &'a EdgePixel) -> Self {
        /// Pixels within this share of the peak's distance from the known inks are as pure as it is.
        const ALIKE: f32 = 0.1;
        let by_error = |&a: &usize, &b: &usize| pixel(a).unexplained.total_cmp(&pixel(b).unexplained);
        let top = part.pixels().max_by(by_error).unwrap_or(part.first());
        let (color, error) = (colors[top], pixel(top).unexplained);
        let is_alike = |other: Color| other.error(color) <= ALIKE * ALIKE * error.min(255.0 * 255.0);
        let alike: Tally = part.pixels().map(|position| colors[position]).filter(|&other| is_alike(other)).collect();
        let plateau = window(colors.cell(top), 1).filter_map(|cell| colors.get(cell)).filter(|&other| is_alike(other));
        let ground = pixel(top)
            .nearby
            .entries()
            .iter()
            .find(|entry| entry.1 > 0)
            .map(|entry| palette.at(entry.0, colors.cell(top)));
        Self { color: alike.mean(), error, ground: ground.filter(|_| plateau.count() < 4) }
    }

    /// A known ink of this colour, or one of which it is a strong tint, or else a new one.
    fn ink(&self, palette: &mut Palette, limit: f32, noise: f32) -> Ink {
        /// The least share of an ink in a thin detail's purest pixel.
        const STRONG: f32 = 0.5;
        let nearest = palette.nearest(self.color);
        if palette[nearest].error(self.color) <= limit * 0.5 {
            return nearest;
        }
        let tint_of = |ink: Ink| {
            let (share, error) = self.color.between(self.ground?, palette[ink]);
            (share >= STRONG && error <= (4.0 + 2.0 * noise).powi(2)).then_some((share, ink))
        };
        let tinted =
            palette.inks().filter(|&ink| palette.is_flat(ink)).filter_map(tint_of).max_by(|a, b| a.0.total_cmp(&b.0));
        tinted.map_or_else(|| palette.add(self.color, None), |(_, ink)| ink)
    }
}
