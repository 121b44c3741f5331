//! A drawing as one list of numbers, all lengths, which a fit can move.

use std::f64::consts::{FRAC_PI_2, TAU};

use inkloom_geometry::{Bend, Piece};
use inkloom_library::Drawing;
use inkloom_library::drawing::{Geometry, Paint, Shape, Stroke};
use kurbo::{Point, Rect, Size, Vec2};

use super::chain::{Chain, chains};

/// Where a point's x and y are among a figure's numbers.
pub type Node = [usize; 2];

/// A stretch of outline, as the places of its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Line([Node; 2]),
    /// Its ends, and how far its middle bulges from the line between them.
    Arc([Node; 2], usize),
    Cubic([Node; 4]),
    /// Its centre and radii, which are one number for a circle.
    Ellipse(Node, [usize; 2]),
    /// Opposite corners, and their radius.
    Rectangle([Node; 2], usize),
}

pub fn point(node: Node, numbers: &[f64]) -> Point {
    Point::new(numbers[node[0]], numbers[node[1]])
}

impl Part {
    /// Its points in order, and its other numbers.
    pub fn places(&self) -> (&[Node], &[usize]) {
        match self {
            Self::Line(ends) => (ends, &[]),
            Self::Cubic(points) => (points, &[]),
            Self::Arc(ends, other) | Self::Rectangle(ends, other) => (ends, std::slice::from_ref(other)),
            Self::Ellipse(center, radii) => (std::slice::from_ref(center), radii),
        }
    }

    /// The curve, unless it is a whole primitive.
    pub fn piece(&self, numbers: &[f64]) -> Option<Piece> {
        let at = |node| point(node, numbers);
        Some(match *self {
            Self::Line([from, to]) => Piece::line(at(from), at(to)),
            Self::Arc([from, to], bulge) => {
                let half_turn = 2.0 * (2.0 * numbers[bulge]).atan2(at(from).distance(at(to)));
                Piece { from: at(from), to: at(to), bend: Bend::Arc(half_turn) }
            }
            Self::Cubic([from, first, second, to]) => {
                Piece { from: at(from), to: at(to), bend: Bend::Cubic(at(first), at(second)) }
            }
            Self::Ellipse(..) | Self::Rectangle(..) => return None,
        })
    }

    /// The point at `t`, from 0 to 1. Each corner and each side of a rectangle takes an eighth.
    pub fn at(&self, t: f64, numbers: &[f64]) -> Point {
        match *self {
            Self::Ellipse(center, [x, y]) => {
                let (sine, cosine) = (TAU * t).sin_cos();
                point(center, numbers) + Vec2::new(numbers[x] * cosine, numbers[y] * sine)
            }
            Self::Rectangle([first, second], radius) => {
                let (radius, eighths) = (numbers[radius], 8.0 * t);
                let Rect { x0, y0, x1, y1 } = Rect::from_points(point(first, numbers), point(second, numbers));
                let (x0, y0, x1, y1) = (x0 + radius, y0 + radius, x1 - radius, y1 - radius);
                let centers = [(x1, y1), (x0, y1), (x0, y0), (x1, y0)].map(Point::from);
                let (corner, along) = (eighths as usize / 2, eighths % 2.0);
                let center = centers[corner % 4].lerp(centers[(corner + 1) % 4], (along - 1.0).max(0.0));
                center + radius * Vec2::from_angle(FRAC_PI_2 * (corner as f64 + along.min(1.0)))
            }
            _ => self.piece(numbers).map_or(Point::ZERO, |piece| piece.point(t)),
        }
    }

    /// About how long it is.
    pub fn length(&self, numbers: &[f64]) -> f64 {
        let at = |eighths: u8| self.at(f64::from(eighths) / 8.0, numbers);
        (0..8).map(|eighths| at(eighths).distance(at(eighths + 1))).sum()
    }
}

/// Parts that follow one another, or one primitive.
#[derive(Clone, Debug)]
pub struct Run {
    pub parts: Vec<Part>,
    pub is_closed: bool,
    /// The place of its stroke's width. Strokes that are as wide share one.
    pub width: Option<usize>,
    /// Its shape's position among the figure's paints.
    pub shape: usize,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub numbers: Vec<f64>,
    pub runs: Vec<Run>,
    /// The paint and the group of each shape.
    pub paints: Vec<(Paint, u16)>,
    pub size: Size,
}

impl Figure {
    pub fn new(drawing: &Drawing) -> Self {
        let paints = drawing.shapes.iter().map(|shape| (shape.paint, shape.group)).collect();
        let mut figure = Self { numbers: Vec::new(), runs: Vec::new(), paints, size: drawing.size };
        for (shape, Shape { geometry, paint, .. }) in drawing.shapes.iter().enumerate() {
            let width = paint.stroke.map(|stroke| f64::from(stroke.width)).map(|width| {
                let shared = figure.runs.iter().filter_map(|run| run.width).find(|&at| figure.numbers[at] == width);
                shared.unwrap_or_else(|| figure.number(width))
            });
            let runs = figure.outline(geometry, width.is_some());
            figure.runs.extend(runs.into_iter().map(|(parts, is_closed)| Run { parts, is_closed, width, shape }));
        }
        figure
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.runs.iter().flat_map(|run| &run.parts)
    }

    /// The drawing, with its numbers rounded to `decimals` places.
    pub fn drawing(&self, decimals: u8) -> Drawing {
        let (numbers, step) = (&self.numbers, 0.1f64.powi(decimals.into()));
        let shape = |runs: &[Run]| {
            let geometry = match runs[0].parts[0] {
                Part::Ellipse(center, radii) => {
                    let [x, y] = radii.map(|radius| numbers[radius].abs());
                    Geometry::Ellipse(point(center, numbers), Vec2::new(x, y))
                }
                Part::Rectangle([first, second], radius) => {
                    let rect = Rect::from_points(point(first, numbers), point(second, numbers));
                    let radius = numbers[radius].min(rect.size().min_side() / 2.0);
                    Geometry::Rectangle(rect, if radius < step { 0.0 } else { radius })
                }
                _ => {
                    let pieces = |run: &Run| run.parts.iter().filter_map(|part| part.piece(numbers)).collect();
                    let chains = runs.iter().map(|run| Chain { pieces: pieces(run), is_closed: run.is_closed });
                    Geometry::Path(chains.flat_map(|chain| chain.segments(step)).collect())
                }
            };
            let (paint, group) = self.paints[runs[0].shape];
            let stroke = paint.stroke.zip(runs[0].width);
            let stroke = stroke.map(|(stroke, width)| Stroke { width: numbers[width].max(step) as f32, ..stroke });
            Shape { geometry, paint: Paint { stroke, ..paint }, group }
        };
        let shapes = self.runs.chunk_by(|left, right| left.shape == right.shape).map(shape).collect();
        Drawing { size: self.size, decimals, shapes }
    }

    fn number(&mut self, value: f64) -> usize {
        self.numbers.push(value);
        self.numbers.len() - 1
    }

    fn node(&mut self, point: Point) -> Node {
        [self.number(point.x), self.number(point.y)]
    }

    /// The parts of each run, and whether it is closed.
    fn outline(&mut self, geometry: &Geometry, is_stroked: bool) -> Vec<(Vec<Part>, bool)> {
        let primitive = match *geometry {
            Geometry::Ellipse(center, Vec2 { x, y }) => {
                let across = self.number(x);
                Part::Ellipse(self.node(center), [across, if x == y { across } else { self.number(y) }])
            }
            Geometry::Rectangle(rect, radius) => {
                Part::Rectangle([self.node(rect.origin()), self.node((rect.x1, rect.y1).into())], self.number(radius))
            }
            Geometry::Path(ref segments) => {
                return chains(segments, is_stroked).iter().map(|chain| (self.link(chain), chain.is_closed)).collect();
            }
        };
        vec![(vec![primitive], true)]
    }

    fn link(&mut self, Chain { pieces, is_closed }: &Chain) -> Vec<Part> {
        let start = self.node(pieces[0].from);
        let (mut end, mut parts) = (start, Vec::new());
        for piece in pieces {
            let is_home = *is_closed && parts.len() + 1 == pieces.len();
            let (from, to) = (end, if is_home { start } else { self.node(piece.to) });
            parts.push(match piece.bend {
                Bend::Straight => Part::Line([from, to]),
                Bend::Arc(half_turn) => {
                    Part::Arc([from, to], self.number(piece.from.distance(piece.to) / 2.0 * (half_turn / 2.0).tan()))
                }
                Bend::Cubic(first, second) => Part::Cubic([from, self.node(first), self.node(second), to]),
            });
            end = to;
        }
        parts
    }
}
