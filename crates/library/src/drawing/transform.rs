//! Moves a drawing, and keeps each of its shapes the kind that it is.

use kurbo::{Affine, Point, Size, Vec2};

use super::{Drawing, Geometry, Segment, Shape};

impl Drawing {
    /// Applies `transform`, which may shift, scale evenly, mirror and turn by quarters. The view box stays.
    pub fn transform(&mut self, transform: Affine) {
        let (scale, is_mirrored) = (transform.determinant().abs().sqrt(), transform.determinant() < 0.0);
        let vector = |vector: Vec2| transform * vector.to_point() - transform * Point::ZERO;
        let segment = |segment: Segment| match segment {
            Segment::Move(to) => Segment::Move(transform * to),
            Segment::Line(to) => Segment::Line(transform * to),
            Segment::Quadratic(control, to) => Segment::Quadratic(transform * control, transform * to),
            Segment::Cubic(first, second, to) => Segment::Cubic(transform * first, transform * second, transform * to),
            Segment::Arc { radii, rotation, large, sweep, to } => Segment::Arc {
                radii: radii * scale,
                rotation: vector(Vec2::from_angle(rotation.to_radians())).angle().to_degrees(),
                large,
                sweep: sweep != is_mirrored,
                to: transform * to,
            },
            Segment::Close => Segment::Close,
        };
        for Shape { geometry, paint, .. } in &mut self.shapes {
            paint.gradient.iter_mut().flat_map(|gradient| &mut gradient.ends).for_each(|end| *end = transform * *end);
            paint.stroke.iter_mut().for_each(|stroke| stroke.width *= scale as f32);
            match geometry {
                Geometry::Path(segments) => segments.iter_mut().for_each(|each| *each = segment(*each)),
                Geometry::Ellipse(center, radii) => {
                    let Vec2 { x, y } = vector(*radii);
                    (*center, *radii) = (transform * *center, Vec2::new(x.abs(), y.abs()));
                }
                Geometry::Rectangle(rect, radius) => {
                    (*rect, *radius) = (transform.transform_rect_bbox(*rect), *radius * scale);
                }
            }
        }
    }

    /// The same picture in the middle of a square view box of `side` units.
    pub fn on_square(mut self, side: f64) -> Self {
        let scale = side / self.side();
        self.transform(Affine::scale(scale).then_translate((Vec2::splat(side) - self.size.to_vec2() * scale) / 2.0));
        Self { size: Size::new(side, side), ..self }
    }
}
