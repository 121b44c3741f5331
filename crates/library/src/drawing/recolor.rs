//! Gives a drawing another main colour, and keeps its shading and its details.

use std::f32::consts::{PI, TAU};

use super::Drawing;
use crate::Color;
use crate::color::Oklch;

/// Pixels along a side of the picture in which areas are measured.
const SIDE: usize = 24;
/// The chroma under which a colour counts as a grey.
const GREY_CHROMA: f32 = 0.04;
/// Radians of hue within which two colours are shades of one another: red is not orange's, and amber is.
const SHADE_HUE: f32 = 0.55;
/// Lightness within which two greys are shades of one another.
const SHADE_LIGHTNESS: f32 = 0.22;
/// What an area of grey counts for, against one of colour. Tyres and outlines are not what "a red bicycle" means.
const GREY_WEIGHT: f32 = 0.3;
/// How much of a shade's difference in lightness is kept; all of it would clip on very light or dark targets.
const SHADING: f32 = 0.8;

impl Drawing {
    /// Makes `target` the main colour. Shades of the old one follow it, and all other colours stay.
    pub fn recolor(&mut self, target: Color) {
        let Some(main) = self.main_color() else { return };
        let (from, to) = (Oklch::from(main), Oklch::from(target));
        for color in self.colors_mut() {
            let shade = Oklch::from(*color);
            if *color == main {
                *color = target;
            } else if are_shades(shade, from) {
                let lightness = (to.lightness + SHADING * (shade.lightness - from.lightness)).clamp(0.0, 1.0);
                let vividness = if is_grey(from) { 1.0 } else { (shade.chroma / from.chroma).min(1.0) };
                *color = Oklch { lightness, chroma: to.chroma * vividness, hue: to.hue }.into();
            }
        }
    }

    /// The largest colour in the family of shades that covers the most of the picture.
    fn main_color(&self) -> Option<Color> {
        let mut palette: Vec<Color> = self.colors().collect();
        palette.sort_unstable_by_key(|color| color.0);
        palette.dedup();
        if palette.len() < 2 {
            return palette.pop();
        }
        let mut areas = vec![0.0; palette.len()];
        for pixel in self.render(self.bounds(), SIDE).into_iter().filter(|[.., alpha]| *alpha > u8::MAX / 2) {
            let straight = |channel: usize| i32::from(pixel[channel]) * 255 / i32::from(pixel[3]);
            let distance = |color: Color| (0..3).map(|at| (straight(at) - i32::from(color.0[at])).abs()).sum::<i32>();
            areas[(0..palette.len()).min_by_key(|&index| distance(palette[index]))?] += 1.0;
        }
        let shades: Vec<Oklch> = palette.iter().map(|&color| color.into()).collect();
        let family = |of: usize| {
            let shades = &shades;
            (0..shades.len()).filter(move |&index| are_shades(shades[index], shades[of]))
        };
        let family_areas = (0..palette.len()).map(|of| {
            let weight = if is_grey(shades[of]) { GREY_WEIGHT } else { 1.0 };
            (of, weight * family(of).map(|index| areas[index]).sum::<f32>())
        });
        let (largest, _) = family_areas.max_by(|left, right| left.1.total_cmp(&right.1))?;
        family(largest).max_by(|&left, &right| areas[left].total_cmp(&areas[right])).map(|index| palette[index])
    }
}

fn is_grey(color: Oklch) -> bool {
    color.chroma < GREY_CHROMA
}

fn are_shades(left: Oklch, right: Oklch) -> bool {
    match (is_grey(left), is_grey(right)) {
        (true, true) => (left.lightness - right.lightness).abs() < SHADE_LIGHTNESS,
        (false, false) => ((left.hue - right.hue + PI).rem_euclid(TAU) - PI).abs() < SHADE_HUE,
        _ => false,
    }
}
