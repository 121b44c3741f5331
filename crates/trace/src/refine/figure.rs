//! A shape's numbers as the unknowns of one system of equations.

use inkloom_geometry::least_squares::{Block, Skyline};
use inkloom_geometry::{Bend, Outline, Slopes, UNKNOWNS};
use kurbo::{Point, Size};

use super::target::Pulls;
use crate::drawing::Shape;
use crate::raster::Source;

/// Where each unknown of a piece or a primitive is among the shape's. One without a place is held still.
pub(super) type Places = [Option<usize>; UNKNOWNS];

/// How firmly a shape keeps its form in a step. Both are in pixels of sure edge that would pull as hard.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Firmness {
    /// Holds each number where it is, which keeps nodes from sliding along their curves.
    pub loyalty: f64,
    /// Makes the nodes and handles of a piece move together.
    pub rigidity: f64,
}

impl Firmness {
    /// For shapes that are already close, and have only the picture to go by.
    pub const FREE: Self = Self { loyalty: 0.03, rigidity: 0.0 };
}

/// A node this close to the picture's frame, in pixels, was cut off by it and stays on it.
const ON_FRAME: f64 = 1e-3;

/// The layout of one shape's unknowns. They run node, bend, node, bend, and end with the stroke's width.
pub(super) struct Figure {
    /// For each outline, those of each piece, or of the one primitive.
    pub places: Vec<Vec<Places>>,
    pub width: Option<usize>,
    /// For each unknown, about how many pixels of outline a unit of it moves by.
    levers: Vec<f64>,
    blank: Skyline,
}

impl Figure {
    pub fn new(shape: &Shape, frame: Size) -> Self {
        let (mut levers, mut first, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for outline in &shape.outlines {
            let start = levers.len();
            let chain = match outline {
                Outline::Chain(chain) => chain,
                Outline::Primitive(primitive) | Outline::Hole(primitive) => {
                    let own = primitive.places().map(|place| Some(start + place?));
                    levers.resize(start + primitive.numbers(), 1.0);
                    first.resize(levers.len(), start);
                    own[5].inspect(|&angle| levers[angle] = primitive.half.length());
                    places.push(vec![own]);
                    continue;
                }
            };
            let (count, mut nodes) = (chain.pieces.len(), Vec::new());
            for index in 0..count + usize::from(!chain.is_closed) {
                nodes.push(levers.len());
                levers.extend([1.0; 2]);
                if let Some(piece) = chain.pieces.get(index) {
                    let lever = if let Bend::Arc(_) = piece.bend { piece.length() / 4.0 } else { 0.5 };
                    levers.resize(levers.len() + piece.inner_unknowns(), lever);
                }
                // A rule at a node ties its unknowns to those of the two pieces before it.
                let wraps = chain.is_closed && index + 2 >= count;
                first.resize(levers.len(), if wraps { start } else { nodes[index.saturating_sub(2)] });
            }
            let node = |point: Point, place: usize| {
                let is_free =
                    |value: f64, side: f64| value.abs().min((value - side).abs()) > ON_FRAME || shape.stroke.is_some();
                [is_free(point.x, frame.width).then_some(place), is_free(point.y, frame.height).then_some(place + 1)]
            };
            let of_piece = |index: usize| {
                let piece = &chain.pieces[index];
                let ends = [node(piece.from, nodes[index]), node(piece.to, nodes[(index + 1) % nodes.len()])];
                std::array::from_fn(|unknown| match unknown {
                    0..4 => ends[unknown / 2][unknown % 2],
                    _ => (unknown < 4 + piece.inner_unknowns()).then(|| nodes[index] + unknown - 2),
                })
            };
            places.push((0..count).map(of_piece).collect());
        }
        let width = shape.stroke.as_ref().map(|_| levers.len());
        levers.extend(width.map(|_| 1.0));
        first.resize(levers.len(), 0);
        Self { places, width, levers, blank: Skyline::new(first) }
    }

    pub fn unknowns(&self) -> usize {
        self.levers.len()
    }

    /// The equations for a step that follows `pulls`. A pixel of sure edge has the weight `unit`.
    pub fn equations(&self, shape: &Shape, pulls: &Pulls, firmness: Firmness, unit: f64) -> Skyline {
        let mut equations = self.blank.clone();
        for (place, lever) in self.levers.iter().enumerate() {
            equations.add_single(place, 0.0, unit * firmness.loyalty * (lever * lever + 1e-6));
        }
        if firmness.rigidity > 0.0 {
            self.stiffen(shape, &mut equations, unit * firmness.rigidity);
        }
        let stretch_of = |source: Option<Source>| source.map(|source| (source.outline, source.stretch));
        for along in pulls.edges.chunk_by(|a, b| stretch_of(a.edge.source) == stretch_of(b.edge.source)) {
            let Some((number, stretch)) = stretch_of(along[0].edge.source) else { continue };
            let (outline, mut block) = (&shape.outlines[number], Block::default());
            for (pull, Source { t, .. }) in along.iter().filter_map(|pull| Some((pull, pull.edge.source?))) {
                let slopes: Slopes = match outline {
                    Outline::Chain(chain) => chain.pieces[stretch].point_slopes(t, pull.edge.normal()),
                    Outline::Primitive(whole) | Outline::Hole(whole) => {
                        whole.point_slopes(whole.spot(stretch, t), pull.edge.normal())
                    }
                };
                block.add(-pull.force / pull.stiffness, &with_last(slopes, pull.edge.reach), pull.stiffness);
            }
            let places = &self.places[number];
            equations.add(&block, &with_last(places[stretch.min(places.len() - 1)], self.width));
        }
        equations
    }

    /// Ties each piece's ends to each other, and each handle to its node.
    fn stiffen(&self, shape: &Shape, equations: &mut Skyline, weight: f64) {
        for (outline, places) in shape.outlines.iter().zip(&self.places) {
            let Outline::Chain(chain) = outline else { continue };
            for (piece, places) in chain.pieces.iter().zip(places) {
                let pairs = if piece.inner_unknowns() == 4 { &[(0, 2), (0, 4), (2, 6)][..] } else { &[(0, 2)] };
                for (first, second) in
                    pairs.iter().flat_map(|&(first, second)| [(first, second), (first + 1, second + 1)])
                {
                    if let (Some(first), Some(second)) = (places[first], places[second]) {
                        equations.add_terms(0.0, &[(first, 1.0), (second, -1.0)], weight);
                    }
                }
            }
        }
    }

    /// How far `step` moves the outline at most, roughly, in pixels.
    pub fn stride(&self, step: &[f64]) -> f64 {
        step.iter().zip(&self.levers).map(|(step, lever)| (step * lever).abs()).fold(0.0, f64::max)
    }

    /// `shape` with `step` added to its numbers.
    pub fn stepped(&self, shape: &Shape, step: &[f64]) -> Shape {
        /// The thinnest that a stroke gets, in pixels.
        const THINNEST: f64 = 0.1;
        let (mut shape, change) =
            (shape.clone(), |places: &Places| places.map(|place| place.map_or(0.0, |place| step[place])));
        for (outline, places) in shape.outlines.iter_mut().zip(&self.places) {
            match outline {
                Outline::Chain(chain) => {
                    chain
                        .pieces
                        .iter_mut()
                        .zip(places)
                        .for_each(|(piece, places)| *piece = piece.stepped(&change(places)));
                }
                Outline::Primitive(whole) | Outline::Hole(whole) => *whole = whole.stepped(&change(&places[0])),
            }
        }
        if let (Some(stroke), Some(place)) = (&mut shape.stroke, self.width) {
            stroke.width = (stroke.width + step[place]).max(THINNEST.min(stroke.width));
        }
        shape
    }
}

fn with_last<T: Copy>(first: [T; UNKNOWNS], last: T) -> [T; UNKNOWNS + 1] {
    std::array::from_fn(|index| first.get(index).copied().unwrap_or(last))
}
