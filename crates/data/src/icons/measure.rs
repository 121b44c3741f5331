//! What an icon's picture tells: its style, and whether its normal form is faithful.

use inkloom_library::{Color, Drawing, Style};
use resvg::{tiny_skia, usvg};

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

/// The change in a channel, in 255ths, over which a pixel differs. Anti-aliasing alone moves an edge by a quarter.
const PIXEL_TOLERANCE: u8 = 96;
/// The mean change in a pixel of ink, in 255ths, that flattening the gradients of an icon in colour may cause.
const MEAN_TOLERANCE: f32 = 16.0;
/// The pixels that may differ in an icon in colour, whose highlights were gradients. In one colour, none may.
const DIFFERING_PIXELS: usize = 8;

/// Premultiplied RGBA.
pub struct Picture(Vec<[u8; 4]>);

impl Picture {
    /// What resvg makes of the source: the reference.
    pub fn of_svg(document: &roxmltree::Document) -> Option<Self> {
        let tree = usvg::Tree::from_xmltree(document, &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;
        let (width, height, side) = (tree.size().width(), tree.size().height(), SIDE as f32);
        let scale = side / width.max(height);
        let centered = tiny_skia::Transform::from_scale(scale, scale)
            .post_translate((side - width * scale) / 2.0, (side - height * scale) / 2.0);
        let mut pixmap = tiny_skia::Pixmap::new(SIDE as u32, SIDE as u32)?;
        resvg::render(&tree, centered, &mut pixmap.as_mut());
        Some(Self(pixmap.data().as_chunks().0.to_vec()))
    }

    pub fn of_drawing(drawing: &Drawing) -> Self {
        Self(drawing.render(drawing.size.to_rect(), SIDE))
    }

    pub fn matches(&self, original: &Self, style: Style) -> bool {
        let change =
            |(left, right): (&[u8; 4], &[u8; 4])| (0..4).fold(0, |most, at| left[at].abs_diff(right[at]).max(most));
        let changes: Vec<u8> = self.0.iter().zip(&original.0).map(change).collect();
        let mean = changes.iter().map(|&change| f32::from(change)).sum::<f32>() / original.ink();
        let differing = changes.iter().filter(|&&change| change > PIXEL_TOLERANCE).count();
        if style == Style::Flat { mean <= MEAN_TOLERANCE && differing <= DIFFERING_PIXELS } else { differing == 0 }
    }

    /// The style of `drawing`, whose picture this is; none if it would look blank on white.
    pub fn style(&self, drawing: &Drawing) -> Option<Style> {
        let shows_on_white = |&&[red, green, blue, alpha]: &&[u8; 4]| alpha - red.min(green).min(blue).min(alpha) > 24;
        if (self.0.iter().filter(shows_on_white).count() as f32) < MIN_INK * self.0.len() as f32 {
            return None;
        }
        if drawing.colors().any(|color| color != Color::BLACK) {
            return Some(Style::Flat);
        }
        if drawing.shapes.iter().all(|shape| shape.paint.fill.is_none()) {
            return Some(Style::Outline);
        }
        let box_pixels = drawing.bounds().area() as f32 * (SIDE as f32 / drawing.side() as f32).powi(2);
        let is_solid = self.thick_ink() > SOLID_SHARE * self.ink() || self.ink() > SOLID_COVERAGE * box_pixels;
        Some(if is_solid { Style::Solid } else { Style::Outline })
    }

    /// The inked area, in pixels.
    fn ink(&self) -> f32 {
        self.0.iter().map(|[.., alpha]| f32::from(*alpha)).sum::<f32>() / 255.0
    }

    /// The area that a [`THICK`] square can cover while it stays inside the ink: a morphological opening.
    fn thick_ink(&self) -> f32 {
        let bits = |row: &[[u8; 4]]| row.iter().fold(0u64, |bits, [.., alpha]| bits << 1 | u64::from(*alpha > 127));
        let rows: Vec<u64> = self.0.chunks(SIDE).map(bits).collect();
        let mut opened = [0u64; SIDE];
        for (top, window) in rows.windows(THICK).enumerate() {
            let columns = window.iter().fold(u64::MAX, |all, row| all & row);
            let corners = (0..THICK).fold(columns, |all, shift| all & columns >> shift);
            let covered = (0..THICK).fold(0, |any, shift| any | corners << shift);
            opened[top..top + THICK].iter_mut().for_each(|row| *row |= covered);
        }
        opened.iter().map(|row| row.count_ones()).sum::<u32>() as f32
    }
}
