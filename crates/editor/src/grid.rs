//! Numbers that suit the page: how finely gestures snap, how many decimals are written, and how thick a new line is.

use kurbo::{Affine, Point, Rect, Vec2};

/// Written coordinates tell apart at least this many places across the page: three decimals on a 24-unit icon.
const PLACES_ACROSS_PAGE: f64 = 20_000.0;
/// The largest jump, in CSS pixels, that snapping may make a drag take. An icon that fills the window snaps to halves.
const COARSE_STEP: f64 = 18.0;
/// The same for a drag that only needs its numbers kept short.
const FINE_STEP: f64 = 2.0;
/// The sides of the largest page that is taken for an icon, whose strokes are a twelfth of it.
const ICON_SIDE: f64 = 48.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    page_side: f64,
}

/// The distance between the places where a gesture may land, in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step(pub f64);

impl Grid {
    pub fn new(page: Rect) -> Self {
        Self { page_side: page.size().max_side() }
    }

    /// The same page, as it is measured in a space that `to_world` leads out of.
    pub fn within(self, to_world: Affine) -> Self {
        Self { page_side: self.page_side / scale_of(to_world) }
    }

    /// One unit, unless the page is only a few across.
    pub fn unit(self) -> f64 {
        10_f64.powf((self.page_side / 10.0).log10().floor()).min(1.0)
    }

    /// The decimals to write for coordinates in a space that `to_world` leads out of.
    pub fn decimals(self, to_world: Affine) -> usize {
        (PLACES_ACROSS_PAGE * scale_of(to_world) / self.page_side).log10().ceil().clamp(1.0, 10.0) as usize
    }

    /// A length in the world, without the noise that the scene's `f32`s add to it.
    pub fn tidy(self, length: f64) -> f64 {
        round(length, self.decimals(Affine::IDENTITY))
    }

    /// Whole units, or the largest of their halves, quarters, tenths and so on that is small enough on screen.
    pub fn step(self, zoom: f64, fine: bool) -> Step {
        let largest = ((if fine { FINE_STEP } else { COARSE_STEP }) / zoom).min(self.unit());
        let decade = 10_f64.powf(largest.log10().floor());
        let multiple = [5.0, 2.5].into_iter().find(|multiple| multiple * decade <= largest).unwrap_or(1.0);
        Step(multiple * decade)
    }

    /// The width of a new stroke, in the world.
    pub fn stroke_width(self) -> f64 {
        let width = (self.page_side.min(ICON_SIDE) / 12.0).max(self.page_side / 128.0);
        Step(if self.page_side > ICON_SIDE { 1.0 } else { self.unit() / 2.0 }).snap(width)
    }
}

impl Step {
    pub fn snap(self, length: f64) -> f64 {
        (length / self.0).round() * self.0
    }

    pub fn snap_vector(self, vector: Vec2) -> Vec2 {
        Vec2::new(self.snap(vector.x), self.snap(vector.y))
    }

    pub fn snap_point(self, point: Point) -> Point {
        self.snap_vector(point.to_vec2()).to_point()
    }
}

pub(crate) fn round(value: f64, decimals: usize) -> f64 {
    let factor = 10_f64.powi(decimals as i32);
    // Adding zero turns a negative zero into a plain one.
    (value * factor).round() / factor + 0.0
}

/// How much `transform` enlarges lengths, on average.
pub(crate) fn scale_of(transform: Affine) -> f64 {
    transform.determinant().abs().sqrt()
}

/// `vector` moved to the nearest level, upright or diagonal line, where a diagonal's two parts are exactly equal.
pub(crate) fn constrain(vector: Vec2) -> Vec2 {
    let direction = Vec2::from_angle(Step(std::f64::consts::FRAC_PI_4).snap(vector.atan2())).round();
    direction * (vector.dot(direction) / direction.length_squared())
}
