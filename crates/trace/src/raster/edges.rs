//! Flattens fills and strokes into polygons whose edges remember the point of the outline that moves them.

use std::f64::consts::PI;

use inkloom_geometry::Outline;
use kurbo::{Cap, Join, Line, Point, Vec2};

use crate::drawing::Stroke;

/// How far a curve may bulge from its edges, and the longest edge, in pixels.
const TOLERANCE: f64 = 0.012;
const LONGEST: f64 = 6.0;

/// The most edges for one stretch, which bounds the work on a shape far larger than the picture.
const MOST_EDGES: f64 = 2000.0;

/// The longest mitre, in widths. It is SVG's.
const MITRE_LIMIT: f64 = 4.0;

/// A point of a shape's outlines.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Source {
    pub outline: usize,
    /// The piece of a chain, or the stretch of a primitive.
    pub stretch: usize,
    pub t: f64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Edge {
    pub line: Line,
    /// What it moves with. An edge that only closes the polygon has nothing.
    pub source: Option<Source>,
    /// How far it moves along its normal for each unit of the stroke's width.
    pub reach: f64,
}

impl Edge {
    /// The direction in which a move adds to the winding.
    pub fn normal(&self) -> Vec2 {
        let along = self.line.p0 - self.line.p1;
        along.turn_90() / (along.length() + f64::MIN_POSITIVE)
    }
}

#[derive(Clone, Copy)]
struct Station {
    point: Point,
    tangent: Vec2,
    source: Source,
}

impl Station {
    /// The point of the outline half way to `next`, or the node that lies between them.
    fn towards(&self, next: &Self) -> Source {
        let t = if self.source.stretch == next.source.stretch {
            self.source.t.midpoint(next.source.t)
        } else {
            self.source.t
        };
        Source { t, ..self.source }
    }
}

/// Points along an outline, close enough for a stroke of `width`. Each node comes twice, with its two tangents.
fn stations(outline: &Outline, number: usize, width: f64) -> Vec<Station> {
    let mut stations: Vec<Station> = Vec::new();
    for stretch in 0..outline.segment_count() {
        let at = |t: f64| match outline {
            Outline::Chain(chain) => chain.pieces[stretch].point(t),
            Outline::Primitive(primitive) | Outline::Hole(primitive) => primitive.point(primitive.spot(stretch, t)),
        };
        let thirds = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].map(at);
        let length: f64 = thirds.array_windows().map(|[from, to]| from.distance(*to)).sum();
        if length < 1e-6 && !stations.is_empty() {
            continue;
        }
        let bends = thirds.array_windows().map(|&[before, own, after]| (before.midpoint(after) - own).length());
        let bulge = 2.25 * bends.fold(0.0, f64::max);
        let turn = 8.0 * bulge / (length + 1e-6);
        let for_bend = ((bulge + width * turn * turn / 16.0) / TOLERANCE).sqrt();
        let count = for_bend.max(length / LONGEST).ceil().clamp(3.0, MOST_EDGES) as usize;
        let points: Vec<Point> = (0..=count).map(|step| at(step as f64 / count as f64)).collect();
        for (step, &point) in points.iter().enumerate() {
            const NEAR: f64 = 1e-3;
            let along = match step {
                0 => at(NEAR) - point,
                _ if step == count => point - at(1.0 - NEAR),
                _ => points[step + 1] - points[step - 1],
            };
            let tangent = Some(along.normalize()).filter(|unit| unit.is_finite()).unwrap_or(Vec2::new(1.0, 0.0));
            stations.push(Station {
                point,
                tangent,
                source: Source { outline: number, stretch, t: step as f64 / count as f64 },
            });
        }
    }
    if let Outline::Hole(_) = outline { backwards(&stations) } else { stations }
}

fn backwards(stations: &[Station]) -> Vec<Station> {
    stations.iter().rev().map(|station| Station { tangent: -station.tangent, ..*station }).collect()
}

pub(crate) fn fill_edges(outlines: &[Outline]) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (number, outline) in outlines.iter().enumerate() {
        let stations = stations(outline, number, 0.0);
        for [from, to] in stations.array_windows().filter(|[from, to]| from.point != to.point) {
            edges.push(Edge { line: Line::new(from.point, to.point), source: Some(from.towards(to)), reach: 0.0 });
        }
        let ends = stations.last().zip(stations.first());
        edges.extend(ends.map(|(last, first)| Edge {
            line: Line::new(last.point, first.point),
            source: None,
            reach: 0.0,
        }));
    }
    edges
}

/// The outline of a stroke, which overlaps itself inside corners and so needs the non-zero rule.
pub(crate) fn stroke_edges(outlines: &[Outline], stroke: &Stroke) -> Vec<Edge> {
    let mut stroker = Stroker { stroke, edges: Vec::new() };
    for (number, outline) in outlines.iter().enumerate() {
        let there = stations(outline, number, stroke.width);
        for side in [backwards(&there), there] {
            side.array_windows().for_each(|[from, to]| stroker.side(from, to));
            match (side.last(), side.first()) {
                (Some(last), Some(first)) if outline.is_closed() => stroker.join(last, first),
                (Some(last), _) => stroker.cap(last),
                _ => {}
            }
        }
    }
    stroker.edges
}

/// Draws the side of a stroke that is on the left of its direction.
struct Stroker<'a> {
    stroke: &'a Stroke,
    edges: Vec<Edge>,
}

impl Stroker<'_> {
    fn offset(&self, station: &Station) -> Vec2 {
        -station.tangent.turn_90() * self.stroke.width / 2.0
    }

    fn side(&mut self, from: &Station, to: &Station) {
        if from.source.stretch != to.source.stretch {
            return self.join(from, to);
        }
        let line = Line::new(from.point + self.offset(from), to.point + self.offset(to));
        self.edges.push(Edge { line, source: Some(from.towards(to)), reach: 0.5 });
    }

    /// Edges through points that are `offsets` from a node, and move with it.
    fn round(&mut self, node: &Station, offsets: &[Vec2], source: Option<Source>) {
        for &[from, to] in offsets.array_windows() {
            let edge = Edge { line: Line::new(node.point + from, node.point + to), source, reach: 0.0 };
            self.edges.push(Edge { reach: edge.normal().dot(from) / self.stroke.width, ..edge });
        }
    }

    /// Offsets from `from` to `to`, which is `turn` radians on.
    fn arc(&self, from: Vec2, to: Vec2, turn: f64) -> Vec<Vec2> {
        let count = (turn * (self.stroke.width / (16.0 * TOLERANCE)).sqrt()).ceil().clamp(1.0, MOST_EDGES);
        let turned = |step: usize| Vec2::from_angle(turn * step as f64 / count);
        (0..count as usize).map(turned).map(|turned| turned.x * from + turned.y * from.turn_90()).chain([to]).collect()
    }

    fn join(&mut self, before: &Station, after: &Station) {
        /// A turn, in radians, too slight to need more than one edge.
        const SLIGHT: f64 = 0.06;
        let (from, to) = (self.offset(before), after.point - before.point + self.offset(after));
        let turn = before.tangent.cross(after.tangent).atan2(before.tangent.dot(after.tangent));
        let stretch = (turn / 2.0).cos().recip();
        let offsets = match self.stroke.join {
            _ if turn.abs() < SLIGHT => vec![from, to],
            _ if turn < 0.0 => vec![from, Vec2::ZERO, to],
            Join::Round => self.arc(from, to, turn),
            Join::Miter if stretch <= MITRE_LIMIT => vec![from, (from + to) * stretch * stretch / 2.0, to],
            Join::Miter | Join::Bevel => vec![from, to],
        };
        self.round(before, &offsets, (turn > 0.0).then_some(before.source));
    }

    fn cap(&mut self, end: &Station) {
        let (side, ahead) = (self.offset(end), end.tangent * self.stroke.width / 2.0);
        let offsets = match self.stroke.cap {
            Cap::Butt => vec![side, -side],
            Cap::Square => vec![side, side + ahead, ahead - side, -side],
            Cap::Round => self.arc(side, -side, PI),
        };
        self.round(end, &offsets, Some(end.source));
    }
}
