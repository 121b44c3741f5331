//! What a shape can be held to, and the step that holds it there.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use inkloom_geometry::least_squares::{Factored, Skyline};
use inkloom_geometry::{Bend, Outline, Piece, Slopes, turn};

use super::figure::Figure;
use crate::drawing::Shape;

/// How hard a rule holds a pixel or a radian. The edges of a large shape pull on a pixel a ten-thousandth as hard.
const HOLD: f64 = 1e10;

/// Rounds of solving for rules that are not linear.
const ROUNDS: usize = 4;

/// A piece of one of a shape's outlines, or the primitive that the outline is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Part {
    pub outline: usize,
    pub piece: usize,
}

/// Something that can be measured on a shape.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// A sum of a part's unknowns, each times its factor.
    Sum(Part, Slopes),
    /// The direction at a piece's start (0) or end (1).
    Heading(Part, usize),
    /// The turn from one piece into another.
    Kink(Part, Part),
    /// An arc's radius.
    Radius(Part),
    /// The stroke's width.
    Width,
}

/// The factors of a sum of these unknowns.
pub(super) fn factors<const N: usize>(terms: [(usize, f64); N]) -> Slopes {
    std::array::from_fn(|unknown| terms.iter().find(|term| term.0 == unknown).map_or(0.0, |term| term.1))
}

impl Measure {
    /// Its value on `shape`, and how it changes with the unknowns at each place.
    pub fn read(&self, shape: &Shape, figure: &Figure) -> (f64, Vec<(usize, f64)>) {
        let piece = |part: Part| match &shape.outlines[part.outline] {
            Outline::Chain(chain) => chain.pieces[part.piece],
            Outline::Primitive(whole) | Outline::Hole(whole) => Piece::line(whole.center, whole.center + whole.half),
        };
        let placed = |part: Part, slopes: Slopes| {
            let terms = figure.places[part.outline][part.piece].into_iter().zip(slopes);
            terms.filter(|term| term.1 != 0.0).filter_map(|(place, slope)| Some((place?, slope))).collect::<Vec<_>>()
        };
        match *self {
            Self::Sum(part, factors) => {
                let Piece { from, to, .. } = piece(part);
                let values = match shape.outlines[part.outline].primitive() {
                    Some(whole) => [from.x, from.y, whole.half.x, whole.half.y, whole.corner_radius(), whole.angle],
                    None => [from.x, from.y, to.x, to.y, 0.0, 0.0],
                };
                (values.iter().zip(factors).map(|(value, factor)| value * factor).sum(), placed(part, factors))
            }
            Self::Heading(part, end) => (piece(part).headings()[end], placed(part, piece(part).heading_slopes()[end])),
            Self::Kink(before, after) => {
                let out = placed(before, piece(before).heading_slopes()[1].map(|slope| -slope));
                (piece(before).kink(&piece(after)), [out, placed(after, piece(after).heading_slopes()[0])].concat())
            }
            Self::Radius(part) => {
                piece(part).radius_slopes().map_or((0.0, Vec::new()), |(radius, slopes)| (radius, placed(part, slopes)))
            }
            Self::Width => (
                shape.stroke.as_ref().map_or(0.0, |stroke| stroke.width),
                Vec::from_iter(figure.width.map(|place| (place, 1.0))),
            ),
        }
    }
}

/// A measure and the value that it must have.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rule {
    pub measure: Measure,
    pub value: f64,
    /// The error that keeping it alone adds, as a share of the most that a rule may.
    pub cost: f64,
}

/// A shape at its best fit, with how sure the picture is of it.
pub(super) struct Evidence<'a> {
    pub shape: &'a Shape,
    pub figure: &'a Figure,
    pub factored: &'a Factored,
    /// The error that one rule may add.
    pub price: f64,
}

impl Evidence<'_> {
    /// The value of `measure`, and its variance.
    pub fn estimate(&self, measure: Measure) -> (f64, f64) {
        let (value, terms) = measure.read(self.shape, self.figure);
        (value, self.factored.variance(&terms))
    }

    /// The rule that `measure` is a multiple of `step`, if it is within `most` of one and the picture allows it.
    fn multiple(&self, measure: Measure, step: f64, most: f64) -> Option<Rule> {
        let (found, terms) = measure.read(self.shape, self.figure);
        let value = (found / step).round() * step;
        let cost = ((found - value).abs() < most)
            .then(|| (found - value).powi(2) / (self.factored.variance(&terms) * self.price))?;
        (cost < 1.0).then_some(Rule { measure, value, cost })
    }

    /// Level, upright and diagonal lines, smooth nodes, nodes at extrema, and primitives that stand straight.
    pub fn angles(&self) -> Vec<Rule> {
        /// The most that a line, a node and a smooth node's handles are turned, in radians.
        const MOST: [f64; 3] = [0.15, 0.45, 0.12];
        let mut rules = Vec::new();
        for (number, outline) in self.shape.outlines.iter().enumerate() {
            let part = |piece: usize| Part { outline: number, piece };
            let Outline::Chain(chain) = outline else {
                let angle = Measure::Sum(part(0), factors([(5, 1.0)]));
                rules.extend(self.multiple(angle, FRAC_PI_4 / 3.0, MOST[0]));
                continue;
            };
            for (index, piece) in chain.pieces.iter().enumerate().filter(|(_, piece)| piece.length() > 1.0) {
                let is_line = piece.bend == Bend::Straight;
                if is_line {
                    let heading = Measure::Heading(part(index), 0);
                    let diagonal = || self.multiple(heading, FRAC_PI_4, MOST[0]).filter(|rule| rule.cost < 0.5);
                    rules.extend(self.multiple(heading, FRAC_PI_2, MOST[0]).or_else(diagonal));
                }
                let Some(next) = chain.next(index).filter(|&next| chain.pieces[next].length() > 1.0) else { continue };
                let lines = usize::from(is_line) + usize::from(chain.pieces[next].bend == Bend::Straight);
                let Some(smooth) =
                    self.multiple(Measure::Kink(part(index), part(next)), TAU, MOST[1]).filter(|_| lines < 2)
                else {
                    continue;
                };
                rules.push(smooth);
                rules
                    .extend(self.multiple(Measure::Heading(part(index), 1), FRAC_PI_2, MOST[2]).filter(|_| lines == 0));
            }
        }
        rules
    }
}

/// The step from `shape` that satisfies `equations` best while keeping `rules`.
pub(super) fn held_step(shape: &Shape, figure: &Figure, equations: &Skyline, rules: &[Rule]) -> Option<Vec<f64>> {
    let mut step = vec![0.0; figure.unknowns()];
    for _ in 0..ROUNDS {
        let (mut held, moved) = (equations.clone(), figure.stepped(shape, &step));
        let mut worst = 0f64;
        for Rule { measure, value, .. } in rules {
            let (found, terms) = measure.read(&moved, figure);
            let miss = if let Measure::Heading(..) = measure { turn(*value, found) } else { found - value };
            let so_far: f64 = terms.iter().map(|&(place, slope)| slope * step[place]).sum();
            held.add_terms(miss - so_far, &terms, HOLD);
            worst = worst.max(miss.abs());
        }
        if worst < 1e-4 && step.iter().any(|&change| change != 0.0) {
            break;
        }
        step = held.solve()?;
    }
    Some(step)
}
