//! Pieces that follow one another.

use kurbo::{Affine, Arc, BezPath, PathEl, Point, QuadBez, Rect};
use serde::{Deserialize, Serialize};

use crate::{Bend, Piece, number};

/// Decimal places of an arc's radius. Near a half turn, an error in the radius moves the arc a thousand times as far.
const RADIUS_DECIMALS: i32 = 4;

/// Pieces that each start where the one before ends.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    /// The pieces, in order.
    pub pieces: Vec<Piece>,
    /// Whether the last is joined to the first, and so ends where that starts.
    pub is_closed: bool,
}

impl Chain {
    /// A loop of `pieces`, of which the last must end where the first starts.
    pub fn closed(pieces: Vec<Piece>) -> Self {
        Self { pieces, is_closed: true }
    }

    /// The loop of lines through `corners`.
    pub fn polygon(corners: &[Point]) -> Self {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        Self::closed(sides.map(|(&from, &to)| Piece::line(from, to)).collect())
    }

    /// One chain for each subpath of `path` that has a segment.
    pub fn from_path(path: &BezPath) -> Vec<Self> {
        let (mut chains, mut chain, mut start, mut pen) = (Vec::new(), Self::default(), Point::ZERO, Point::ZERO);
        for &element in path.elements() {
            let (from, to) = (pen, element.end_point().unwrap_or(start));
            pen = to;
            match element {
                PathEl::MoveTo(_) => {
                    chains.push(std::mem::take(&mut chain));
                    start = to;
                }
                PathEl::LineTo(_) => chain.pieces.push(Piece::line(from, to)),
                PathEl::QuadTo(control, _) => {
                    let cubic = QuadBez::new(from, control, to).raise();
                    chain.pieces.push(Piece { from, to, bend: Bend::Cubic(cubic.p1, cubic.p2) });
                }
                PathEl::CurveTo(first, second, _) => {
                    chain.pieces.push(Piece { from, to, bend: Bend::Cubic(first, second) });
                }
                PathEl::ClosePath => {
                    chain.pieces.extend((from != to).then(|| Piece::line(from, to)));
                    chains.push(Self::closed(std::mem::take(&mut chain.pieces)));
                }
            }
        }
        chains.into_iter().chain([chain]).filter(|chain| !chain.pieces.is_empty()).collect()
    }

    /// The same curve, travelled the other way.
    pub fn reversed(&self) -> Self {
        Self { pieces: self.pieces.iter().rev().map(|piece| piece.reversed()).collect(), ..*self }
    }

    /// The chain under `transform`, which must keep angles. It may mirror.
    pub fn transformed(&self, transform: Affine) -> Self {
        Self { pieces: self.pieces.iter().map(|piece| piece.transformed(transform)).collect(), ..*self }
    }

    /// Its length, to a few percent.
    pub fn length(&self) -> f64 {
        self.pieces.iter().map(Piece::length).sum()
    }

    /// Points along it, `spacing` apart on average, from its start to its end. A loop's start is not repeated.
    pub fn points(&self, spacing: f64) -> impl Iterator<Item = Point> {
        let end = self.pieces.last().filter(|_| !self.is_closed).map(|last| last.to);
        self.pieces.iter().flat_map(move |piece| piece.points(spacing)).chain(end)
    }

    /// The box round it.
    pub fn bounds(&self) -> Rect {
        kurbo::Shape::bounding_box(&self.to_path(1e-3))
    }

    /// The area inside it, which is negative if it runs from +y towards +x.
    pub fn area(&self) -> f64 {
        kurbo::Shape::area(&self.to_path(1e-2))
    }

    /// The position of the piece after the one at `index`.
    pub fn next(&self, index: usize) -> Option<usize> {
        let next = (index + 1) % self.pieces.len();
        (next > 0 || (self.is_closed && index > 0)).then_some(next)
    }

    /// The chain in Béziers, with arcs followed to within `tolerance`.
    pub fn to_path(&self, tolerance: f64) -> BezPath {
        let mut path = BezPath::new();
        let Some(first) = self.pieces.first() else { return path };
        path.move_to(first.from);
        for piece in &self.pieces {
            let arc = match piece.bend {
                Bend::Arc(half_turn) if half_turn != 0.0 => Arc::from_svg_arc(&piece.svg_arc(half_turn)),
                _ => None,
            };
            match (piece.bend, arc) {
                (_, Some(arc)) => path.extend(arc.append_iter(tolerance)),
                (Bend::Cubic(first, second), _) => path.curve_to(first, second, piece.to),
                _ => path.line_to(piece.to),
            }
        }
        if self.is_closed {
            path.close_path();
        }
        path
    }

    /// The chain as SVG path data in absolute commands, one for each piece, rounded to `decimals` places.
    pub fn path_data(&self, decimals: usize) -> String {
        let unit = 10f64.powi(decimals as i32);
        let text = |value: f64| number(value, decimals);
        let pair = |point: Point| format!("{} {}", text(point.x), text(point.y));
        let mut data = String::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            // Rounding comes first, so that an arc's radius suits the ends as they are written.
            let piece = piece.mapped(|point| ((point.to_vec2() * unit).round() / unit).to_point());
            if index == 0 {
                data += &format!("M{}", pair(piece.from));
            }
            data += &match piece.bend {
                Bend::Cubic(first, second) => format!("C{} {} {}", pair(first), pair(second), pair(piece.to)),
                Bend::Arc(half_turn) if half_turn.abs() * piece.from.distance(piece.to) * unit > 1.0 => {
                    let arc = piece.svg_arc(half_turn);
                    // SVG grows a radius that is too small until it fits, so rounding down keeps a half circle exact.
                    let step = 10f64.powi(RADIUS_DECIMALS);
                    let radius = number((arc.radii.x * step).floor() / step, RADIUS_DECIMALS as usize);
                    format!("A{radius} {radius} 0 {} {} {}", u8::from(arc.large_arc), u8::from(arc.sweep), pair(arc.to))
                }
                _ if self.is_closed && index + 1 == self.pieces.len() => continue,
                _ if piece.from == piece.to && self.pieces.len() > 1 => continue,
                _ if piece.from.y == piece.to.y => format!("H{}", text(piece.to.x)),
                _ if piece.from.x == piece.to.x => format!("V{}", text(piece.to.y)),
                _ => format!("L{}", pair(piece.to)),
            };
        }
        if self.is_closed && !data.is_empty() {
            data.push('Z');
        }
        data
    }
}
