//! Contours as chains of pieces, in which lines, arcs and cubics are easy to measure and to join.

use std::f64::consts::{FRAC_PI_2, PI};

use inkloom_geometry::{Bend, Chain, Piece};
use inkloom_library::drawing::{Segment, with_starts};
use kurbo::{Point, QuadBez, SvgArc, Vec2};

/// Radians by which half of an arc's turn may miss a right angle for it to be written as a half circle.
const NEARLY_HALF: f64 = 0.03;

/// The contours of a path whose arcs are circular, as the pen's are. Those of a fill are all closed.
pub fn chains(segments: &[Segment], is_stroked: bool) -> Vec<Chain> {
    let chain = |contour: &[Segment]| {
        let mut pieces: Vec<Piece> = with_starts(contour).filter_map(|(from, segment)| piece(from, segment)).collect();
        let (start, end) = (pieces.first()?.from, pieces.last()?.to);
        let is_closed = !is_stroked || contour.last() == Some(&Segment::Close);
        pieces.extend((is_closed && start != end).then(|| Piece::line(end, start)));
        Some(Chain { pieces, is_closed })
    };
    segments.chunk_by(|_, next| !matches!(next, Segment::Move(_))).filter_map(chain).collect()
}

fn piece(from: Point, segment: Segment) -> Option<Piece> {
    let bend = match segment {
        Segment::Quadratic(control, to) => {
            let cubic = QuadBez::new(from, control, to).raise();
            Bend::Cubic(cubic.p1, cubic.p2)
        }
        Segment::Cubic(first, second, _) => Bend::Cubic(first, second),
        Segment::Arc { radii, large, sweep, to, .. } if to != from => {
            let short = (from.distance(to) / (2.0 * radii.x)).min(1.0).asin();
            Bend::Arc(if large { PI - short } else { short } * if sweep { 1.0 } else { -1.0 })
        }
        Segment::Line(_) | Segment::Arc { .. } => Bend::Straight,
        Segment::Move(_) | Segment::Close => return None,
    };
    Some(Piece { from, to: segment.end()?, bend })
}

/// The commands of `chain`, with every number a multiple of `step`.
pub fn segments(chain: &Chain, step: f64) -> Vec<Segment> {
    let rounded = |piece: &Piece| piece.mapped(|point| ((point.to_vec2() / step).round() * step).to_point());
    let start = chain.pieces.first().map(|first| Segment::Move(rounded(first).from));
    let mut segments: Vec<_> = chain.pieces.iter().map(|piece| segment(rounded(piece), step)).collect();
    if chain.is_closed {
        segments.pop_if(|last| chain.pieces.len() > 1 && matches!(last, Segment::Line(_)));
        segments.push(Segment::Close);
    }
    start.into_iter().chain(segments).collect()
}

fn segment(piece: Piece, step: f64) -> Segment {
    match piece.bend {
        Bend::Cubic(first, second) => Segment::Cubic(first, second, piece.to),
        Bend::Arc(half_turn) if half_turn.abs() * piece.from.distance(piece.to) > 4.0 * step => {
            // SVG grows a radius that is too small until it fits, so rounding down keeps a half circle exact.
            let is_half = (half_turn.abs() - FRAC_PI_2).abs() < NEARLY_HALF;
            let half_turn = if is_half { FRAC_PI_2.copysign(half_turn) } else { half_turn };
            let SvgArc { radii, large_arc: large, sweep, to, .. } = piece.svg_arc(half_turn);
            let steps = if is_half { (radii.x / step + 1e-6).floor() } else { (radii.x / step).round() };
            Segment::Arc { radii: Vec2::splat(steps.max(1.0) * step), rotation: 0.0, large, sweep, to }
        }
        _ => Segment::Line(piece.to),
    }
}
