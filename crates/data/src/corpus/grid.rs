//! Puts a drawing on the corpus's grid of whole numbers, without changing how it looks.

use std::f64::consts::PI;

use inkloom_library::corpus::GRID;
use inkloom_library::drawing::{Geometry, Segment, with_starts};
use inkloom_library::{Drawing, Style};
use kurbo::{Affine, Arc, ParamCurve, Point, Size, SvgArc, Vec2};

use crate::icons::measure::Picture;

/// The turn in radians over which an arc is cut in two. The ends of a nearly full circle say little about its centre.
const MAX_SWEEP: f64 = 1.25 * PI;

/// `drawing` centred on a square of [`GRID`] units. It gets a decimal if whole numbers spoil it, and is refused if
/// that does not help.
pub fn fit(drawing: &Drawing, style: Style) -> Option<Drawing> {
    let original = Picture::of_drawing(drawing);
    (0..=1).find_map(|decimals| {
        let fitted = Drawing::decode(&Grid::new(drawing, decimals).drawing(drawing).encode())?;
        Picture::of_drawing(&fitted).matches(&original, style).then_some(fitted)
    })
}

struct Grid {
    scale: f64,
    transform: Affine,
    decimals: u8,
    /// The distance between neighbouring coordinates.
    step: f64,
}

impl Grid {
    fn new(drawing: &Drawing, decimals: u8) -> Self {
        let scale = GRID / drawing.side();
        let margin = (Vec2::splat(GRID) - drawing.size.to_vec2() * scale) / 2.0;
        let transform = Affine::scale(scale).then_translate(margin);
        Self { scale, transform, decimals, step: 0.1f64.powi(decimals.into()) }
    }

    /// Encoding the result rounds whatever is not rounded here.
    fn drawing(&self, drawing: &Drawing) -> Drawing {
        let mut shapes = drawing.shapes.clone();
        for shape in &mut shapes {
            shape.geometry = match &shape.geometry {
                Geometry::Path(segments) => Geometry::Path(self.path(segments)),
                Geometry::Ellipse(center, radii) => Geometry::Ellipse(self.point(*center), *radii * self.scale),
                Geometry::Rectangle(rect, radius) => {
                    let corners = (self.point(rect.origin()), self.point(Point::new(rect.x1, rect.y1)));
                    Geometry::Rectangle(corners.into(), radius * self.scale)
                }
            };
            if let Some(stroke) = &mut shape.paint.stroke {
                stroke.width = (stroke.width * self.scale as f32).round().max(1.0);
            }
        }
        Drawing { size: Size::new(GRID, GRID), decimals: self.decimals, shapes }
    }

    fn point(&self, point: Point) -> Point {
        (((self.transform * point).to_vec2() / self.step).round() * self.step).to_point()
    }

    fn path(&self, segments: &[Segment]) -> Vec<Segment> {
        let mut path = Vec::new();
        for (from, segment) in with_starts(segments) {
            let start = self.point(from);
            let has_vanished = |points: &[Point]| points.iter().all(|&point| self.point(point) == start);
            let is_point = match segment {
                Segment::Line(to) | Segment::Arc { to, large: false, .. } => has_vanished(&[to]),
                Segment::Quadratic(control, to) => has_vanished(&[control, to]),
                Segment::Cubic(first, second, to) => has_vanished(&[first, second, to]),
                _ => false,
            };
            match segment {
                // A stroke of no length is a dot, so the first of a contour stays.
                _ if is_point => {
                    path.extend(matches!(path.last(), Some(Segment::Move(_))).then_some(Segment::Line(start)));
                }
                Segment::Move(to) => path.push(Segment::Move(self.point(to))),
                Segment::Line(to) => path.push(Segment::Line(self.point(to))),
                Segment::Quadratic(control, to) => path.push(Segment::Quadratic(self.point(control), self.point(to))),
                Segment::Cubic(first, second, to) => {
                    path.push(Segment::Cubic(self.point(first), self.point(second), self.point(to)));
                }
                Segment::Arc { radii, rotation, large: large_arc, sweep, to } => {
                    self.arc(
                        SvgArc { from, to, radii, x_rotation: rotation.to_radians(), large_arc, sweep },
                        &mut path,
                    );
                }
                Segment::Close => path.push(Segment::Close),
            }
        }
        path
    }

    fn arc(&self, stated: SvgArc, path: &mut Vec<Segment>) {
        let Some(arc) = Arc::from_svg_arc(&stated) else { return path.push(Segment::Line(self.point(stated.to))) };
        if arc.sweep_angle.abs() > MAX_SWEEP {
            let middle = arc.eval(0.5);
            path.push(self.short_arc(arc.subsegment(0.0..0.5), stated.from, middle));
            path.push(self.short_arc(arc.subsegment(0.5..1.0), middle, stated.to));
        } else {
            path.push(self.short_arc(arc, stated.from, stated.to));
        }
    }

    /// Near a half turn, rounding the radius or an end moves an arc's middle many times as far. So the radius is the
    /// one of its neighbours that moves the middle least.
    fn short_arc(&self, arc: Arc, from: Point, to: Point) -> Segment {
        let (from, to, middle) = (self.point(from), self.point(to), self.transform * arc.eval(0.5));
        let (large, sweep) = (arc.sweep_angle.abs() > PI + 1e-6, arc.sweep_angle > 0.0);
        let error = |radii: Vec2| {
            let rounded = SvgArc { from, to, radii, x_rotation: arc.x_rotation, large_arc: large, sweep };
            Arc::from_svg_arc(&rounded).map_or(f64::MAX, |rounded| rounded.eval(0.5).distance(middle))
        };
        let nearest = (arc.radii * self.scale / self.step).round() * self.step;
        let neighbours = [-self.step, self.step].map(|change| nearest + Vec2::splat(change));
        // The designer's own radius repeats, and so compresses: another must be better by half a step.
        let better = neighbours.into_iter().find(|&radii| error(radii) + self.step / 2.0 < error(nearest));
        Segment::Arc { radii: better.unwrap_or(nearest), rotation: arc.x_rotation.to_degrees(), large, sweep, to }
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Rect;

    use super::*;

    fn fitted(view: &str, body: &str) -> Drawing {
        let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {view}">{body}</svg>"#);
        let (style, drawing) = crate::icons::clean(&svg).unwrap();
        fit(&drawing, style).unwrap()
    }

    fn assert_bounds(drawing: &Drawing, expected: Rect) {
        let Rect { x0, y0, x1, y1 } = drawing.bounds();
        let errors = [x0 - expected.x0, y0 - expected.y0, x1 - expected.x1, y1 - expected.y1];
        assert!(drawing.decimals == 0 && errors.iter().all(|error| error.abs() <= 1.5), "{drawing:?}");
    }

    #[test]
    fn a_wide_icon_is_centred() {
        let drawing = fitted("24 12", r#"<rect x="2" y="2" width="20" height="8" rx="1"/>"#);
        assert_eq!(drawing.shapes[0].geometry, Geometry::Rectangle(Rect::new(40.0, 160.0, 440.0, 320.0), 20.0));
    }

    #[test]
    fn a_circle_drawn_as_one_arc_survives() {
        let drawing = fitted("24 24", r#"<path d="M12 2a10 10 0 1 0 .01 0z"/>"#);
        assert_bounds(&drawing, Rect::new(40.0, 40.0, 440.0, 440.0));
    }

    #[test]
    fn a_half_circle_keeps_its_height_at_any_size() {
        for hundredths in 500..540 {
            let radius = f64::from(hundredths) / 100.0;
            let drawing = fitted("24 24", &format!(r#"<path d="M2 12a{radius} {radius} 0 0 1 {} 0z"/>"#, 2.0 * radius));
            assert_bounds(&drawing, Rect::new(40.0, 240.0 - 20.0 * radius, 40.0 + 40.0 * radius, 240.0));
        }
    }

    #[test]
    fn a_dot_stays() {
        let drawing = fitted("24 24", r#"<path d="M6 6h.01" stroke="black" stroke-width="4" stroke-linecap="round"/>"#);
        assert_bounds(&drawing, Rect::new(80.0, 80.0, 160.0, 160.0));
    }
}
