//! From the pen's paths to a finished drawing: fitted to a picture, and tidied as far as that picture allows.
//!
//! `simplify` drops what the picture does not need, and the tracer's [`fit_to_image`] moves and tidies the rest. The
//! `target` says how far a drawing is from the picture.

mod chain;
mod shapes;
mod simplify;
mod target;
mod traced;

use inkloom_formats::RgbaImage;
use inkloom_library::drawing::{Paint, Shape};
use inkloom_library::{Color, Drawing};
use inkloom_trace::{Fitting, Snapping, fit_to_image};
use kurbo::Affine;

use self::shapes::{from_traced, to_traced};
use self::target::{Picture, Target};
pub use self::traced::traced;
use crate::Guide;
use crate::guide::straight;

/// Units along a side of a finished drawing: the usual icon grid.
pub const SIDE: f64 = 24.0;

/// Decimal places of a drawing that is not finished yet.
const FINE: u8 = 4;

/// How a kind of picture is followed.
#[derive(Clone, Copy)]
struct Trust {
    /// How firmly each number stays where the pen put it, in pixels of edge that would pull as hard.
    loyalty: f64,
    /// How far its edges may be from those that were meant, in its pixels.
    doubt: f64,
    /// Decimal places of the result.
    decimals: u8,
}

/// A painted guide is blotchy, and the pen often knows better.
const PAINTED: Trust = Trust { loyalty: 2.0, doubt: 0.25, decimals: 2 };
const GIVEN: Trust = Trust { loyalty: 0.1, doubt: 0.1, decimals: 3 };

/// A drawing on a square of [`SIDE`] units, and how well it matches its picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Finished {
    /// The shapes.
    pub drawing: Drawing,
    /// The area of wrong ink for each length of the picture's edges, in a guide's pixels.
    pub misfit: f32,
}

/// Finishes drawings of one picture.
pub struct Finisher {
    /// The picture at a guide's size and at its own.
    levels: [(RgbaImage, Target); 2],
    trust: Trust,
}

impl Finisher {
    /// For a guide that the model painted.
    pub fn painted(guide: &Guide) -> Self {
        Self { trust: PAINTED, ..Self::given(guide.pixels()) }
    }

    /// For a square of premultiplied RGBA, whose side is a guide's times a power of two.
    pub fn given(pixels: &[[u8; 4]]) -> Self {
        let smaller = |picture: &Picture| (picture.side > Guide::SIDE).then(|| picture.halved());
        let (image, picture) = (straight(pixels), Picture::new(pixels));
        let small = std::iter::successors(Some(picture.clone()), smaller).last().unwrap_or_else(|| picture.clone());
        let levels = [(small.to_image(), Target::new(small)), (image, Target::new(picture))];
        Self { levels, trust: GIVEN }
    }

    /// `drawing` as it is.
    pub fn measure(&self, drawing: &Drawing) -> Finished {
        let drawing = drawing.clone().on_square(SIDE);
        Finished { misfit: self.sharpest().misfit(&drawing), drawing }
    }

    /// `drawing` pruned, and roughly fitted at a guide's size. That is quick, and tells whether it is worth finishing.
    pub fn rough(&self, drawing: &Drawing) -> Finished {
        let (mut drawing, (image, coarsest)) = (drawing.clone().on_square(SIDE), &self.levels[0]);
        simplify::simplify(&mut drawing);
        if drawing.colors().any(|color| color != Color::BLACK) {
            self.sharpest().match_colors(&mut drawing);
        }
        simplify::prune(&mut drawing, coarsest);
        let drawing = self.fitted(drawing, image, None, FINE);
        Finished { misfit: coarsest.misfit(&drawing), drawing }
    }

    /// Fits a [`rough`](Self::rough) drawing to the picture at its full size, and tidies it.
    pub fn polish(&self, rough: &Finished) -> Finished {
        /// How far a number may be from the grid of half units, in pixels.
        const OFF_GRID: f64 = 0.4;
        let image = &self.levels[1].0;
        let grid = Snapping { step: f64::from(image.width()) / (2.0 * SIDE), reach: OFF_GRID };
        self.measure(&self.fitted(rough.drawing.clone(), image, Some(grid), self.trust.decimals))
    }

    fn fitted(&self, drawing: Drawing, image: &RgbaImage, tidy: Option<Snapping>, decimals: u8) -> Drawing {
        let (Trust { loyalty, doubt, .. }, scale) = (self.trust, Affine::scale(f64::from(image.width()) / SIDE));
        let reach = f64::from(image.width()) / Guide::SIDE as f64;
        let mut shapes: Vec<_> = drawing.shapes.iter().map(|shape| to_traced(shape).transformed(scale)).collect();
        fit_to_image(&mut shapes, image, &Fitting { reach, doubt, loyalty, recolor: false, is_whole: true, tidy });
        let moved = |(before, after): (&Shape, inkloom_trace::Shape)| {
            let Shape { geometry, paint, .. } =
                from_traced(&after.transformed(scale.inverse()), 0.1f64.powi(decimals.into()));
            Shape { geometry, paint: Paint { stroke: paint.stroke, ..before.paint }, ..*before }
        };
        let shapes =
            drawing.shapes.iter().zip(shapes).filter(|(_, after)| !after.outlines.is_empty()).map(moved).collect();
        Drawing { decimals, shapes, ..drawing }
    }

    /// Both steps.
    pub fn finish(&self, drawing: &Drawing) -> Finished {
        self.polish(&self.rough(drawing))
    }

    fn sharpest(&self) -> &Target {
        &self.levels[1].1
    }
}
