//! Checks strokes against the filled shape that they stand for, by drawing both.

use inkloom_geometry::{Chain, Outline};
use kurbo::{Affine, Size};

use super::trails::Rim;
use crate::color::{Color, Space};
use crate::drawing::Shape;
use crate::grid::Grid;
use crate::raster::{Coverage, fill_edges};
use crate::refine::{Easel, Firmness, Refiner, Target};

/// The widest that a stroke is drawn, in pixels. A wider one is scaled down.
const WIDEST: f64 = 14.0;

/// The mean squared distance of the strokes' edges from the shape's that is allowed, in deviations.
const MEAN: f64 = 5.0;

/// The share of two by two pixels that may be wrong: always, and for each pixel of doubt.
const WORST: [f64; 2] = [0.3, 2.0];

/// A filled shape, drawn in black.
pub(super) struct Proof {
    colors: Grid<Color>,
    /// Takes the shape's points to those pixels.
    into: Affine,
    doubt: f64,
}

/// Strokes that have been fitted to a [`Proof`].
pub(super) struct Verdict {
    pub shapes: Vec<Shape>,
    /// In squared deviations.
    pub error: f64,
    /// How far they are from the shape, where 1 is as far as is allowed.
    pub misfit: f64,
}

impl Proof {
    /// Whether a shape is a thin line round so much empty space that drawing it would cost far more than its length.
    pub fn is_too_sparse(boundary: &[Chain], rim: &Rim) -> bool {
        /// The pixels that may always be drawn, and how many for each pixel of the shape.
        const MOST: [f64; 2] = [200_000.0, 12.0];
        let per_area = (WIDEST / rim.width).min(1.0).powi(2);
        rim.bounds.area() * per_area > MOST[0].max(MOST[1] * per_area * boundary.iter().map(Chain::area).sum::<f64>())
    }

    pub fn new(boundary: &[Chain], rim: &Rim, doubt: f64) -> Self {
        let scale = (WIDEST / rim.width).min(1.0);
        let window = rim.bounds.inflate(3.0 / scale, 3.0 / scale);
        let into = Affine::scale(scale) * Affine::translate(-window.origin().to_vec2());
        let size = [window.width(), window.height()].map(|side| (side * scale) as usize + 1);
        let (ink, mut colors) = (Space::CLEAN.color([0, 0, 0, u8::MAX]), Grid::new(size[0], size[1], Color::default()));
        let outlines: Vec<Outline> = boundary.iter().map(|chain| Outline::Chain(chain.transformed(into))).collect();
        let coverage = Coverage::new(fill_edges(&outlines).iter().map(|edge| edge.line), size, false);
        coverage.for_each_span(|span| colors.values[span.pixels].fill(ink * span.cover));
        Self { colors, into, doubt: doubt * scale.sqrt() }
    }

    fn easel(&self) -> Easel<'_> {
        Easel::new(Target {
            colors: &self.colors,
            extent: Size::new(self.colors.width as f64, self.colors.height as f64),
            space: Space::CLEAN,
            ground: Color::default(),
            doubt: self.doubt,
            noise: 1.0,
        })
    }

    fn placed(&self, shapes: &[Shape]) -> Vec<Shape> {
        shapes.iter().map(|shape| shape.transformed(self.into)).collect()
    }

    /// Of several versions of the same strokes, the one of each stroke that is nearest. A stroke that looks the same
    /// in all takes after the others.
    pub fn likeliest<const N: usize>(&self, versions: [Vec<Shape>; N]) -> Vec<Shape> {
        /// The error by which a stroke's own version must beat the usual one.
        const CLEARLY: f64 = 60.0;
        let mut easel = self.easel();
        let errors = versions
            .each_ref()
            .map(|shapes| Vec::from_iter(easel.pulls(&self.placed(shapes)).iter().map(|pulls| pulls.error)));
        let least = |error: &dyn Fn(usize) -> f64| (0..N).min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap_or(0);
        let usual = least(&|version| errors[version].iter().sum::<f64>() + CLEARLY * f64::from(version > 1));
        let own = |shape: usize| least(&|version| errors[version][shape] + CLEARLY * f64::from(version != usual));
        (0..errors[0].len()).map(|shape| versions[own(shape)][shape].clone()).collect()
    }

    pub fn fitted(&self, shapes: Vec<Shape>) -> Verdict {
        let mut refiner = Refiner { easel: self.easel(), firmness: Firmness::FREE, movable: vec![true; shapes.len()] };
        let mut small = self.placed(&shapes);
        refiner.settle(&mut small, 2, f64::MAX);
        let pulls = refiner.easel.pulls(&small);
        let (error, seen) =
            pulls.iter().fold((0.0, 0.0), |(error, seen), pulls| (error + pulls.error, seen + pulls.seen));
        let worst = f64::from(refiner.easel.worst_difference()) / 255.0;
        let misfit = (error / (MEAN * seen)).max(worst / (WORST[0] + WORST[1] * self.doubt.min(0.2)));
        Verdict { shapes: small.iter().map(|shape| shape.transformed(self.into.inverse())).collect(), error, misfit }
    }
}
