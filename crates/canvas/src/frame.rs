//! What the caller asks to have drawn.

use inkloom_document::Scene;
use inkloom_document::scene::PlacedGuide;
use kurbo::{Affine, BezPath, Circle, Line, Rect};
use serde::{Deserialize, Serialize};

/// Red, green, blue and alpha, in sRGB, not premultiplied.
pub type Color = [u8; 4];

/// Everything that one frame shows. The canvas works out for itself what has changed since the last.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The artwork.
    pub scene: &'a Scene,
    /// The guides, back to front. Those whose pixels [`Canvas::set_guide`](crate::Canvas::set_guide) hasn't had are left out.
    pub guides: &'a [PlacedGuide],
    /// How the guides are shown.
    pub guide_view: GuideView,
    /// From the world to device pixels: a scale and a translation.
    pub view: Affine,
    /// The target's width and height in device pixels.
    pub size: [u32; 2],
    /// Device pixels to a CSS pixel.
    pub pixel_ratio: f64,
    /// The colours around the artwork.
    pub theme: Theme,
    /// What the editor draws over everything, back to front.
    pub overlay: &'a [Mark],
    /// Whether input has paused, so that time may be spent on smoother edges and sharper effects.
    pub at_rest: bool,
}

/// What a call to [`Canvas::draw`](crate::Canvas::draw) achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "a rough frame asks to be drawn again at rest"]
pub enum Drawn {
    /// Drawing the same frame again, at rest, would improve it.
    Rough,
    /// The frame is as good as it gets: there is nothing to draw until something changes.
    Refined,
}

/// How guides and paths are shown together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum GuideView {
    /// The guides lie under the paths.
    Under {
        /// From 0 to 1.
        opacity: f32,
    },
    /// The guides are on the left of a line, and the paths on its right.
    Split {
        /// From 0 at the viewport's left edge to 1 at its right.
        position: f32,
    },
    /// Within the guides, a heat map of where they differ from the paths.
    Difference,
}

impl Default for GuideView {
    fn default() -> Self {
        Self::Under { opacity: 0.35 }
    }
}

/// The colours of the window around and under the artwork.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Theme {
    /// Around the page.
    pub backdrop: Color,
    /// The page.
    pub page: Color,
    /// The line of a split view.
    pub accent: Color,
}

impl Default for Theme {
    fn default() -> Self {
        Self { backdrop: [240, 240, 242, 255], page: [255; 4], accent: [13, 153, 255, 255] }
    }
}

/// One piece of the overlay, in CSS pixels from the viewport's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// Its geometry.
    pub figure: Figure,
    /// The colour inside it. Paths and lines have no inside.
    pub fill: Option<Color>,
    /// The line along it, drawn over the fill.
    pub stroke: Option<Pen>,
}

/// The geometry of a [`Mark`]. Level and upright edges move to the nearest device pixels, so that they are crisp.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// An outline, which may reach far outside the viewport.
    Path(BezPath),
    /// An upright rectangle.
    Rect(Rect),
    /// A disc.
    Disc(Circle),
    /// A straight line.
    Line(Line),
}

/// How a [`Mark`] is outlined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// Its colour.
    pub color: Color,
    /// Its width in CSS pixels, which is rounded to whole device pixels.
    pub width: f64,
}
