//! The picture that a drawing answers to, and how far a drawing is from it.

use std::collections::HashMap;

use inkloom_formats::RgbaImage;
use inkloom_library::{Color, Drawing};

use crate::Guide;
use crate::guide::straight;

/// What each premultiplied channel is scaled by, so that the three colours together count as much as alpha.
const SCALES: [f32; 4] = [0.577 / 255.0, 0.577 / 255.0, 0.577 / 255.0, 1.0 / 255.0];

/// The side up to which a drawing is rendered twice as large and averaged. The rasterizer sees only quarter pixels.
const SUPERSAMPLED: usize = 96;

/// A square picture, in numbers whose squared differences add up to an area of wrong ink.
#[derive(Clone)]
pub struct Picture {
    pixels: Vec<[f32; 4]>,
    pub side: usize,
}

impl Picture {
    /// From the rows of a square of premultiplied RGBA.
    pub fn new(pixels: &[[u8; 4]]) -> Self {
        let scaled = |pixel: &[u8; 4]| std::array::from_fn(|channel| f32::from(pixel[channel]) * SCALES[channel]);
        Self { pixels: pixels.iter().map(scaled).collect(), side: pixels.len().isqrt() }
    }

    fn of(drawing: &Drawing, side: usize) -> Self {
        let render = |side| Self::new(&drawing.render(drawing.size.to_rect(), side));
        if side <= SUPERSAMPLED { render(2 * side).halved() } else { render(side) }
    }

    pub fn halved(&self) -> Self {
        let side = self.side / 2;
        let mean = |index: usize| {
            let first = index / side * 2 * self.side + index % side * 2;
            let four = [0, 1, self.side, self.side + 1].map(|offset| self.pixels[first + offset]);
            std::array::from_fn(|channel| four.iter().map(|pixel| pixel[channel]).sum::<f32>() / 4.0)
        };
        Self { pixels: (0..side * side).map(mean).collect(), side }
    }

    pub fn to_image(&self) -> RgbaImage {
        let bytes = |pixel: &[f32; 4]| std::array::from_fn(|channel| (pixel[channel] / SCALES[channel]).round() as u8);
        straight(&self.pixels.iter().map(bytes).collect::<Vec<_>>())
    }

    fn edge_length(&self) -> f32 {
        let step = |from: usize, to: usize| square(self.pixels[from], *self.pixels.get(to).unwrap_or(&[0.0; 4]));
        (0..self.pixels.len()).map(|index| (step(index, index + 1) + step(index, index + self.side)).sqrt()).sum()
    }
}

fn square(left: [f32; 4], right: [f32; 4]) -> f32 {
    left.iter().zip(right).map(|(left, right)| (left - right).powi(2)).sum()
}

/// A picture to fit drawings to.
pub struct Target {
    pub picture: Picture,
    edge_length: f32,
}

impl Target {
    pub fn new(picture: Picture) -> Self {
        Self { edge_length: picture.edge_length().max(1.0), picture }
    }

    /// The area of wrong ink for each length of the picture's edges, in a guide's pixels: about how far they are off.
    pub fn misfit(&self, drawing: &Drawing) -> f32 {
        let drawn = Picture::of(drawing, self.picture.side);
        let wrong: f32 = self.picture.pixels.iter().zip(&drawn.pixels).map(|(&own, &drawn)| square(own, drawn)).sum();
        wrong / self.edge_length * Guide::SIDE as f32 / self.picture.side as f32
    }

    /// Gives each colour of `drawing` the picture's median colour over where it shows.
    pub fn match_colors(&self, drawing: &mut Drawing) {
        /// Pixels under which a colour is all edge, and is left as it is.
        const FEWEST: usize = 4;
        let mut seen = HashMap::<[u8; 3], Vec<[u8; 3]>>::new();
        let drawn = drawing.render(drawing.size.to_rect(), self.picture.side);
        for (&[color @ .., alpha], own) in drawn.iter().zip(&self.picture.pixels) {
            if alpha == u8::MAX && own[3] > 0.5 {
                let straight = [0, 1, 2].map(|channel| (own[channel] / SCALES[channel] / own[3]).round() as u8);
                seen.entry(color).or_default().push(straight);
            }
        }
        let median = |colors: &mut [[u8; 3]], channel: usize| {
            colors.select_nth_unstable_by_key(colors.len() / 2, |color| color[channel]).1[channel]
        };
        for Color(color) in drawing.colors_mut() {
            if let Some(colors) = seen.get_mut(color).filter(|colors| colors.len() >= FEWEST) {
                *color = [0, 1, 2].map(|channel| median(colors, channel));
            }
        }
    }
}
