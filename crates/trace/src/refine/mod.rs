//! Moves every number of some shapes until they match a picture, and makes exact what they nearly do.
//!
//! `target` draws the shapes and finds the pull on each edge, and a `figure` turns those into a Gauss-Newton step.
//! The same equations say how sure the picture is of any angle or length, so tidying has the tracer's one cost:
//! `rules` and `agree` keep whatever adds less error than the parameter that it saves is worth, and `twins` unifies
//! mirror images and repeats. A shape that ends up further from the picture than that allows is put back.
//!
//! `any` does all this for shapes that were not traced, and `sketch` for a designer's.

mod agree;
mod any;
mod figure;
mod rules;
mod sketch;
mod target;
mod twins;

use inkloom_geometry::least_squares::Skyline;
use inkloom_geometry::{Bend, Chain, Outline};
use kurbo::Size;
use rayon::prelude::*;

pub use self::agree::Snapping;
use self::agree::{agree, quantities, rounded};
pub use self::any::{Fitting, fit_to_image};
use self::figure::Figure;
pub(crate) use self::figure::Firmness;
use self::rules::{Evidence, Rule, held_step};
pub use self::sketch::fit_sketch;
pub(crate) use self::target::{Easel, Pulls, Target};
use self::twins::Axis;
use crate::color::Color;
use crate::drawing::Shape;
use crate::picture::Picture;

/// The furthest that one step moves an outline, in pixels. The picture says nothing of what lies beyond.
const STRIDE: f64 = 1.5;

/// The most unknowns of a shape that is tidied. Past it, time would grow with their square.
const MOST_UNKNOWNS: usize = 1200;

/// Traced values within a twelfth of a pixel of a whole one were drawn there.
const PIXEL_GRID: Snapping = Snapping { step: 1.0, reach: 0.08 };

/// Fits and tidies the `movable` shapes of a trace. They lie on `ground`, and their edges have this `doubt`.
pub(crate) fn finish(
    shapes: &mut [Shape],
    movable: Vec<bool>,
    picture: &Picture,
    ground: Color,
    doubt: f64,
    steps: usize,
) {
    let target = Target {
        colors: &picture.colors,
        extent: Size::new(picture.extent[0], picture.extent[1]),
        space: picture.space,
        ground,
        doubt,
        noise: picture.color_doubt(),
    };
    let mut refiner = Refiner { easel: Easel::new(target), firmness: Firmness::FREE, movable };
    refiner.settle(shapes, steps, 2.0 * STRIDE);
    refiner.tidy(shapes, picture.price(), PIXEL_GRID);
}

/// Fits shapes to one picture.
pub(crate) struct Refiner<'a> {
    pub easel: Easel<'a>,
    pub firmness: Firmness,
    /// Whether each shape may change.
    pub movable: Vec<bool>,
}

impl Refiner<'_> {
    fn system(&self, shape: &Shape, pulls: &Pulls) -> (Figure, Skyline) {
        let Target { extent, doubt, .. } = self.easel.target;
        let figure = Figure::new(shape, extent);
        let equations = figure.equations(shape, pulls, self.firmness, doubt.powi(-2));
        (figure, equations)
    }

    /// Takes `steps` steps towards the picture, which together go no more than `furthest` pixels.
    pub fn settle(&mut self, shapes: &mut [Shape], steps: usize, furthest: f64) {
        let stride = STRIDE.min(furthest / steps as f64);
        for _ in 0..steps {
            let pulls = self.easel.pulls(shapes);
            shapes.par_iter_mut().zip(pulls).zip(&self.movable).filter(|(_, movable)| **movable).for_each(
                |((shape, pulls), _)| {
                    let (figure, equations) = self.system(shape, &pulls);
                    if let Some(step) = equations.solve() {
                        *shape = figure.stepped(shape, &shortened(step, &figure, stride));
                    }
                },
            );
        }
    }

    /// Tidies shapes that have settled, when a parameter costs `price` squared deviations.
    pub fn tidy(&mut self, shapes: &mut [Shape], price: f64, snapping: Snapping) {
        /// How far apart twins may be on average, and how far a value may move to agree with others, in deviations.
        const TWINS: f64 = 2.0;
        const FURTHEST: f64 = 5.0;
        let (doubt, untidy) = (self.easel.target.doubt, shapes.to_vec());
        let before = self.easel.pulls(shapes);
        shapes
            .iter_mut()
            .zip(&self.movable)
            .filter(|(_, movable)| **movable)
            .for_each(|(shape, _)| straighten(shape, doubt));
        let axes = main_axes(&twins::unify(shapes, &self.movable, TWINS * doubt), snapping, FURTHEST * doubt);

        let pulls = self.easel.pulls(shapes);
        let survey = |(number, shape): (usize, &Shape)| {
            let (figure, equations) = self.system(shape, &pulls[number]);
            let factored =
                equations.clone().factor().filter(|_| self.movable[number] && figure.unknowns() <= MOST_UNKNOWNS)?;
            let free = shortened(factored.step()?, &figure, STRIDE);
            let evidence =
                Evidence { shape: &figure.stepped(shape, &free), figure: &figure, factored: &factored, price };
            let rules = evidence.angles();
            let quantities = quantities(number, &evidence, &rules, 2.0 * doubt);
            Some((Tidying { least: equations.error_after(&free), figure, equations, rules }, quantities))
        };
        let (mut tidyings, quantities): (Vec<_>, Vec<_>) =
            shapes.par_iter().enumerate().map(|shape| survey(shape).unzip()).unzip();
        for (number, rule) in
            agree(quantities.into_iter().flatten().flatten().collect(), axes, snapping, [price, FURTHEST * doubt])
        {
            tidyings[number].iter_mut().for_each(|tidying| tidying.rules.push(rule));
        }
        let kept: Vec<usize> = shapes
            .par_iter_mut()
            .zip(tidyings)
            .map(|(shape, tidying)| tidying.map_or(0, |tidying| tidying.apply(shape, price)))
            .collect();
        twins::unify(shapes, &self.movable, TWINS * doubt / 2.0);

        for (number, after) in self.easel.pulls(shapes).into_iter().enumerate() {
            let saved = kept[number] + untidy[number].segment_count();
            if after.error > before[number].error + price * saved as f64 {
                shapes[number] = untidy[number].clone();
            }
        }
    }
}

/// Makes a line of each curve that strays less than `tolerance` from one.
fn straighten(shape: &mut Shape, tolerance: f64) {
    for outline in &mut shape.outlines {
        let Outline::Chain(Chain { pieces, .. }) = outline else { continue };
        for piece in pieces.iter_mut() {
            let (from, along) = (piece.from, (piece.to - piece.from).normalize());
            if [0.2, 0.5, 0.8].iter().all(|&t| (piece.point(t) - from).cross(along).abs() < tolerance) {
                piece.bend = Bend::Straight;
            }
        }
    }
}

fn shortened(mut step: Vec<f64>, figure: &Figure, stride: f64) -> Vec<f64> {
    let share = (stride / figure.stride(&step)).min(1.0);
    step.iter_mut().for_each(|change| *change *= share);
    step
}

/// For x and for y, the axis that most outline is mirrored in. Axes within `reach` of each other are one.
fn main_axes(axes: &[Axis], snapping: Snapping, reach: f64) -> [Option<f64>; 2] {
    /// The most axes that are compared, each with all the others.
    const MOST: usize = 200;
    [0, 1].map(|mirrors| {
        let axes = || axes.iter().filter(move |axis| axis.mirrors == mirrors).take(MOST);
        let around = |own: &Axis| {
            let near = axes().filter(|other| (other.at - own.at).abs() < reach);
            near.fold((0.0, 0.0), |(support, sum), axis| (support + axis.support, sum + axis.support * axis.at))
        };
        let (support, sum) = axes().map(around).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let (at, step) = (sum / support, snapping.step / 2.0);
        Some(
            Some((at / step).round() * step)
                .filter(|on_grid| (on_grid - at).abs() < snapping.reach)
                .unwrap_or(rounded(at)),
        )
    })
}

/// One shape's rules, and the equations that they are weighed against.
struct Tidying {
    figure: Figure,
    equations: Skyline,
    /// The error with no rule.
    least: f64,
    rules: Vec<Rule>,
}

impl Tidying {
    /// Holds `shape` to its rules, and says how many. Rules that are each cheap can be dear together, and then the
    /// dearer ones are dropped.
    fn apply(mut self, shape: &mut Shape, price: f64) -> usize {
        for dearest in [1.0, 0.3, 0.05, 0.0] {
            self.rules.retain(|rule| rule.cost < dearest);
            let Some(step) = held_step(shape, &self.figure, &self.equations, &self.rules) else { continue };
            let added = self.equations.error_after(&step) - self.least;
            if added <= price * (1 + self.rules.len()) as f64 / 2.0 && self.figure.stride(&step) < 2.0 * STRIDE {
                *shape = self.figure.stepped(shape, &step);
                return self.rules.len();
            }
        }
        0
    }
}
