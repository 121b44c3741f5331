//! Transforms path data as text, so that arcs stay arcs and relative commands stay relative.

use inkloom_geometry::number;
use kurbo::{Affine, Ellipse, Point, Vec2};
use svgtypes::{PathParser, PathSegment};

use super::transform::is_upright;
use crate::grid::round;

/// An arc of nearly half a turn magnifies any error in its ends or radii, so a path with arcs gets more decimals.
const ARC_DECIMALS: usize = 2;

/// `data` under `map`, or `None` if it has an error, which is then better left as it is.
pub(super) fn transformed(data: &str, map: Affine, decimals: usize) -> Option<String> {
    let decimals = decimals + if data.contains(['a', 'A']) { ARC_DECIMALS } else { 0 };
    let mut writer = Writer { text: String::with_capacity(data.len()), map, decimals, pen: Point::ZERO };
    let mut start = Point::ZERO;
    for segment in PathParser::from(data) {
        let segment = segment.ok()?;
        let (is_absolute, pen) = (segment.is_abs(), writer.pen);
        let at = |x, y| if is_absolute { Point::new(x, y) } else { pen + Vec2::new(x, y) };
        let mut write = |letter, prefix: &[f64], points: &[Point]| writer.write(letter, is_absolute, prefix, points);
        match segment {
            PathSegment::MoveTo { x, y, .. } => {
                start = at(x, y);
                write('M', &[], &[start]);
            }
            PathSegment::LineTo { x, y, .. } => write('L', &[], &[at(x, y)]),
            PathSegment::HorizontalLineTo { x, .. } => write('H', &[], &[Point::new(at(x, 0.0).x, pen.y)]),
            PathSegment::VerticalLineTo { y, .. } => write('V', &[], &[Point::new(pen.x, at(0.0, y).y)]),
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => write('C', &[], &[at(x1, y1), at(x2, y2), at(x, y)]),
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => write('S', &[], &[at(x2, y2), at(x, y)]),
            PathSegment::Quadratic { x1, y1, x, y, .. } => write('Q', &[], &[at(x1, y1), at(x, y)]),
            PathSegment::SmoothQuadratic { x, y, .. } => write('T', &[], &[at(x, y)]),
            PathSegment::EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, x, y, .. } => {
                let (radii, degrees) = arc_shape(Vec2::new(rx, ry), x_axis_rotation, map);
                let sweep = sweep != (map.determinant() < 0.0);
                write('A', &[radii.x, radii.y, degrees, large_arc.into(), sweep.into()], &[at(x, y)]);
            }
            PathSegment::ClosePath { .. } => {
                write('Z', &[], &[]);
                writer.pen = start;
            }
        }
    }
    Some(writer.text)
}

/// The radii and the tilt of an ellipse under `map`.
fn arc_shape(radii: Vec2, degrees: f64, map: Affine) -> (Vec2, f64) {
    let [a, _, _, d, ..] = map.as_coeffs();
    if is_upright(map) && a == d {
        (radii * a.abs(), degrees)
    } else if is_upright(map) && (degrees == 0.0 || radii.x == radii.y) {
        (Vec2::new(radii.x * a.abs(), radii.y * d.abs()), 0.0)
    } else {
        let (radii, tilt) = (map * Ellipse::new(Point::ZERO, radii, degrees.to_radians())).radii_and_rotation();
        (radii, tilt.to_degrees())
    }
}

struct Writer {
    text: String,
    map: Affine,
    decimals: usize,
    /// In the source's space.
    pen: Point,
}

impl Writer {
    /// Relative numbers are differences of rounded places, so rounding doesn't add up along the path.
    fn write(&mut self, letter: char, is_absolute: bool, prefix: &[f64], points: &[Point]) {
        let place = |point: Point| {
            let Point { x, y } = self.map * point;
            Vec2::new(round(x, self.decimals), round(y, self.decimals))
        };
        let origin = if is_absolute || self.text.is_empty() { Vec2::ZERO } else { place(self.pen) };
        let letter = if matches!(letter, 'H' | 'V') && !is_upright(self.map) { 'L' } else { letter };
        let coordinates = points
            .iter()
            .map(|&point| place(point) - origin)
            .flat_map(|Vec2 { x, y }| (letter != 'V').then_some(x).into_iter().chain((letter != 'H').then_some(y)));
        let numbers: Vec<_> =
            prefix.iter().copied().chain(coordinates).map(|value| number(value, self.decimals)).collect();
        self.text.push(if is_absolute { letter } else { letter.to_ascii_lowercase() });
        self.text += &numbers.join(" ");
        self.pen = points.last().copied().unwrap_or(self.pen);
    }
}
