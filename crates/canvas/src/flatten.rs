//! Curves as polylines, at a cost that depends on what is in view and not on the zoom.

use kurbo::{Affine, BezPath, CubicBez, ParamCurve, PathEl, Point, QuadBez, Rect};

/// How far a polyline may stray from its curve, in pixels: less than one step of a refined edge's coverage.
const TOLERANCE: f64 = 0.05;

/// The size in pixels up to which a curve that crosses the window is flattened whole, and not halved first.
const MAX_WHOLE: f64 = 1024.0;

/// Halvings enough to bring any curve that `f32` can place down to [`MAX_WHOLE`].
const MAX_HALVINGS: u32 = 40;

/// What becomes of a subpath that doesn't end where it began.
#[derive(Clone, Copy, PartialEq)]
pub enum Ends {
    /// A line joins its ends, as for a fill.
    Joined,
    /// It stays open.
    AsDrawn,
}

/// Calls `emit` with each subpath of `outline`, which `transform` takes to pixels. A closed one repeats its first point.
///
/// Whatever leaves `window` is moved onto its border, which changes no winding number inside it.
pub fn flatten(outline: &BezPath, transform: Affine, window: Rect, ends: Ends, mut emit: impl FnMut(&[Point])) {
    let mut finish = |points: &mut Vec<Point>, is_closed: bool| {
        if points.len() > 1 && points.iter().all(|point| point.is_finite()) {
            let close = |points: &mut Vec<Point>| points.extend(points.first().copied().filter(|_| is_closed));
            close(points);
            if !points.iter().all(|&point| window.contains(point)) {
                for side in sides(window) {
                    *points = cut(points, side);
                    close(points);
                }
            }
            points.dedup();
            emit(points);
        }
        points.clear();
    };
    let (mut points, mut start) = (Vec::new(), Point::ZERO);
    for element in outline.iter().map(|element| transform * element) {
        if points.is_empty() && !matches!(element, PathEl::MoveTo(_)) {
            points.push(start);
        }
        let from = points.last().copied().unwrap_or(start);
        match element {
            PathEl::MoveTo(to) => {
                finish(&mut points, ends == Ends::Joined);
                start = to;
            }
            PathEl::LineTo(to) => points.push(to),
            PathEl::QuadTo(control, to) => follow(QuadBez::new(from, control, to).raise(), window, 0, &mut points),
            PathEl::CurveTo(first, second, to) => {
                follow(CubicBez::new(from, first, second, to), window, 0, &mut points);
            }
            PathEl::ClosePath => finish(&mut points, true),
        }
    }
    finish(&mut points, ends == Ends::Joined);
}

/// Adds the points of `curve` after its first.
fn follow(curve: CubicBez, window: Rect, halvings: u32, points: &mut Vec<Point>) {
    let CubicBez { p0, p1, p2, p3 } = curve;
    let hull = Rect::from_points(p0, p3).union_pt(p1).union_pt(p2);
    if hull.overlaps(window) && hull.is_finite() && halvings < MAX_HALVINGS {
        if hull.size().max_side() > MAX_WHOLE {
            let (first, second) = curve.subdivide();
            follow(first, window, halvings + 1, points);
            return follow(second, window, halvings + 1, points);
        }
        // Wang's formula: the number of equal steps that keeps within the tolerance.
        let bend = ((p0 - p1) + (p2 - p1)).hypot2().max(((p1 - p2) + (p3 - p2)).hypot2()).sqrt();
        let steps = (0.75 * bend / TOLERANCE).sqrt().ceil();
        points.extend((1..steps as u32).map(|step| curve.eval(f64::from(step) / steps)));
    }
    points.push(p3);
}

/// One side of a window: points are inside while `sign` times their distance past `limit` is positive.
#[derive(Clone, Copy)]
struct Side {
    axis: kurbo::Axis,
    limit: f64,
    sign: f64,
}

fn sides(window: Rect) -> [Side; 4] {
    use kurbo::Axis::{Horizontal, Vertical};
    [
        (Horizontal, window.x0, 1.0),
        (Horizontal, window.x1, -1.0),
        (Vertical, window.y0, 1.0),
        (Vertical, window.y1, -1.0),
    ]
    .map(|(axis, limit, sign)| Side { axis, limit, sign })
}

/// One step of Sutherland and Hodgman's clipping.
fn cut(points: &[Point], side: Side) -> Vec<Point> {
    let depth = |point: Point| (point.get_coord(side.axis) - side.limit) * side.sign;
    let mut kept = Vec::new();
    for (&from, &to) in points.first().into_iter().chain(points).zip(points) {
        if (depth(from) < 0.0) != (depth(to) < 0.0) {
            let mut crossing = from.lerp(to, depth(from) / (depth(from) - depth(to)));
            crossing.set_coord(side.axis, side.limit);
            kept.push(crossing);
        }
        if depth(to) >= 0.0 {
            kept.push(to);
        }
    }
    kept
}
