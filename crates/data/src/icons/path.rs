//! Path data in absolute commands, with its arcs kept.

use inkloom_library::drawing::{Geometry, Segment};
use kurbo::{Affine, Point, Vec2};
use svgtypes::{PathParser, PathSegment};

/// The segments of a `d` attribute; none if it is malformed.
pub fn parse(data: &str) -> Option<Vec<Segment>> {
    let mut segments: Vec<Segment> = Vec::new();
    let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
    for command in PathParser::from(data) {
        let command = command.ok()?;
        let origin = if command.is_abs() { Point::ZERO } else { pen };
        let at = |x, y| origin + Vec2::new(x, y);
        let (mirrored_cubic, mirrored_quadratic) = match segments.last() {
            Some(&Segment::Cubic(_, control, _)) => (pen + (pen - control), pen),
            Some(&Segment::Quadratic(control, _)) => (pen, pen + (pen - control)),
            _ => (pen, pen),
        };
        let segment = match command {
            PathSegment::MoveTo { x, y, .. } => Segment::Move(at(x, y)),
            PathSegment::LineTo { x, y, .. } => Segment::Line(at(x, y)),
            PathSegment::HorizontalLineTo { x, .. } => Segment::Line(Point::new(origin.x + x, pen.y)),
            PathSegment::VerticalLineTo { y, .. } => Segment::Line(Point::new(pen.x, origin.y + y)),
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => Segment::Cubic(at(x1, y1), at(x2, y2), at(x, y)),
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => Segment::Cubic(mirrored_cubic, at(x2, y2), at(x, y)),
            PathSegment::Quadratic { x1, y1, x, y, .. } => Segment::Quadratic(at(x1, y1), at(x, y)),
            PathSegment::SmoothQuadratic { x, y, .. } => Segment::Quadratic(mirrored_quadratic, at(x, y)),
            PathSegment::EllipticalArc { rx, ry, x_axis_rotation: rotation, large_arc: large, sweep, x, y, .. } => {
                Segment::Arc { radii: Vec2::new(rx, ry), rotation, large, sweep, to: at(x, y) }
            }
            PathSegment::ClosePath { .. } => Segment::Close,
        };
        match (segments.last(), segment) {
            (Some(Segment::Move(_)), Segment::Move(_)) => drop(segments.pop()),
            (_, Segment::Move(_)) => {}
            (Some(Segment::Close), _) => segments.push(Segment::Move(start)),
            _ => {}
        }
        if let Segment::Move(to) = segment {
            start = to;
        }
        pen = segment.end().unwrap_or(start);
        segments.push(segment);
    }
    segments.pop_if(|last| matches!(last, Segment::Move(_)));
    Some(segments)
}

/// `geometry` moved by `transform`: still a primitive or an arc where it can be, and Béziers where it cannot.
pub fn transform(geometry: Geometry, transform: Affine) -> Geometry {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let scale = transform.determinant().abs().sqrt();
    let is_small = |value: f64| value.abs() < 1e-4;
    let is_similarity = is_small(a.hypot(b) - scale) && is_small(c.hypot(d) - scale);
    let is_upright = is_similarity && (is_small(a) || is_small(b));
    match geometry {
        geometry if transform == Affine::IDENTITY => geometry,
        Geometry::Ellipse(center, radii) if is_upright || is_similarity && radii.x == radii.y => {
            let radii = if is_small(a) { Vec2::new(radii.y, radii.x) } else { radii };
            Geometry::Ellipse(transform * center, radii * scale)
        }
        Geometry::Rectangle(rect, radius) if is_upright => {
            Geometry::Rectangle(transform.transform_rect_bbox(rect), radius * scale)
        }
        geometry => Geometry::from_bezier(&(transform * geometry.to_path())),
    }
}
