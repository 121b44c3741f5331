//! Tells from an icon's picture whether its normal form is faithful.

use inkloom_library::{Drawing, Style};
use resvg::{tiny_skia, usvg};

/// Pixels along a side: two for each unit of the usual 24-unit grid.
const SIDE: usize = 48;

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

    /// The inked area, in pixels.
    fn ink(&self) -> f32 {
        self.0.iter().map(|[.., alpha]| f32::from(*alpha)).sum::<f32>() / 255.0
    }
}
