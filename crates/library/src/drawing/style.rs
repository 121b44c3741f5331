//! Measures a drawing's style from its picture.

use super::Drawing;
use crate::{Color, Style};

/// Pixels along a side: two for each unit of the usual 24-unit grid.
const SIDE: usize = 48;

/// The share of the picture that ink must cover, or the icon is blank: about a dot two units wide.
const MIN_INK: f32 = 0.005;

/// The side in pixels of a square that fits inside filled areas, and not inside lines up to 2.5 units wide.
const THICK: usize = 6;
/// The share of its ink that a solid icon has in filled areas.
const SOLID_SHARE: f32 = 0.36;
/// The share of its bounding box that an icon of fine hatching must cover to be solid all the same.
const SOLID_COVERAGE: f32 = 0.68;

impl Drawing {
    /// How it is drawn; none if it would look blank on white. Any colour but black makes it flat.
    pub fn style(&self) -> Option<Style> {
        let pixels = self.render(self.size.to_rect(), SIDE);
        let shows_on_white = |&&[red, green, blue, alpha]: &&[u8; 4]| alpha - red.min(green).min(blue).min(alpha) > 24;
        if (pixels.iter().filter(shows_on_white).count() as f32) < MIN_INK * pixels.len() as f32 {
            return None;
        }
        if self.colors().any(|color| color != Color::BLACK) {
            return Some(Style::Flat);
        }
        if self.shapes.iter().all(|shape| shape.paint.fill.is_none()) {
            return Some(Style::Outline);
        }
        let ink = pixels.iter().map(|[.., alpha]| f32::from(*alpha)).sum::<f32>() / 255.0;
        let box_pixels = self.bounds().area() as f32 * (SIDE as f32 / self.side() as f32).powi(2);
        let is_solid = thick_ink(&pixels) > SOLID_SHARE * ink || ink > SOLID_COVERAGE * box_pixels;
        Some(if is_solid { Style::Solid } else { Style::Outline })
    }
}

/// The area that a [`THICK`] square can cover while it stays inside the ink: a morphological opening.
fn thick_ink(pixels: &[[u8; 4]]) -> f32 {
    let bits = |row: &[[u8; 4]]| row.iter().fold(0u64, |bits, [.., alpha]| bits << 1 | u64::from(*alpha > 127));
    let rows: Vec<u64> = pixels.chunks(SIDE).map(bits).collect();
    let mut opened = [0u64; SIDE];
    for (top, window) in rows.windows(THICK).enumerate() {
        let columns = window.iter().fold(u64::MAX, |all, row| all & row);
        let corners = (0..THICK).fold(columns, |all, shift| all & columns >> shift);
        let covered = (0..THICK).fold(0, |any, shift| any | corners << shift);
        opened[top..top + THICK].iter_mut().for_each(|row| *row |= covered);
    }
    opened.iter().map(|row| row.count_ones()).sum::<u32>() as f32
}
