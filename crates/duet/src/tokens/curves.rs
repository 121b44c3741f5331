//! Curves from points that lie on them.

use inkloom_library::drawing::Segment;
use kurbo::{Circle, Point, Vec2};

/// Three points are taken as a line when the middle one is within this many units of it: less than rounding moves it.
const STRAIGHT: f64 = 0.3;

/// The circle through three points, unless they lie on a line.
pub fn circle_through(from: Point, middle: Point, to: Point) -> Option<Circle> {
    let (first, second) = (middle - from, to - from);
    let cross = first.cross(second);
    (cross.abs() > STRAIGHT * second.hypot()).then(|| {
        let offset = (second * first.hypot2() - first * second.hypot2()) / (2.0 * cross);
        Circle::new(from + Vec2::new(offset.y, -offset.x), offset.hypot())
    })
}

/// The circular arc from `from` through `middle` to `to`, or a line if there is none.
pub fn arc_through(from: Point, middle: Point, to: Point) -> Segment {
    circle_through(from, middle, to).map_or(Segment::Line(to), |circle| Segment::Arc {
        radii: Vec2::splat(circle.radius),
        rotation: 0.0,
        large: (from - middle).dot(to - middle) > 0.0,
        sweep: (middle - from).cross(to - middle) > 0.0,
        to,
    })
}

/// The quadratic Bézier that is at `middle` halfway.
pub fn quadratic_through(from: Point, middle: Point, to: Point) -> Segment {
    Segment::Quadratic(middle + (middle - from.midpoint(to)), to)
}

/// The cubic Bézier that is at `first` and `second` after one third and two.
pub fn cubic_through(from: Point, first: Point, second: Point, to: Point) -> Segment {
    let control = |near_end: Point, near: Point, far: Point, far_end: Point| {
        near_end + ((near - near_end) * 18.0 - (far - near_end) * 9.0 + (far_end - near_end) * 2.0) / 6.0
    };
    Segment::Cubic(control(from, first, second, to), control(to, second, first, from), to)
}
