//! The paper's augmentations, and the parts of a drawing that completion hides.

use inkloom_library::Drawing;
use inkloom_library::drawing::{Geometry, Segment, Shape};
use kurbo::{Affine, Point, Rect, Shape as _, Vec2};
use rand::RngExt;
use rand::rngs::StdRng;

use crate::Guide;

/// The range of scales. An icon that would leave the canvas is scaled less.
const SCALES: std::ops::Range<f64> = 0.8..1.15;
/// The farthest shift, in the guide's pixels. Shifts are whole pixels, which keeps crisp edges crisp.
const SHIFT: f64 = 3.0;

/// The reflection that exchanges the left and right of `drawing`.
pub fn mirror(drawing: &Drawing) -> Affine {
    Affine::FLIP_X.then_translate((drawing.size.width, 0.0).into())
}

/// One, two or three quarter turns about the middle of `drawing`.
pub fn turn(drawing: &Drawing, random: &mut StdRng) -> Affine {
    let center = drawing.size.to_vec2() / 2.0;
    let turns =
        (0..random.random_range(1..4)).fold(Affine::IDENTITY, |all, _| Affine::new([0., 1., -1., 0., 0., 0.]) * all);
    turns.pre_translate(-center).then_translate(center)
}

/// A shift, and half the time a change of scale, that keeps `bounds` on a canvas of `side` units.
pub fn nudge(bounds: Rect, side: f64, random: &mut StdRng) -> Affine {
    let center = Point::new(side, side).midpoint(Point::ZERO);
    let reach = [bounds.x0, bounds.x1, bounds.y0, bounds.y1].map(|edge| (edge - center.x).abs());
    let largest = center.x / reach.into_iter().fold(f64::EPSILON, f64::max);
    let scale = if random.random() { random.random_range(SCALES).min(largest) } else { 1.0 };
    let scaling = Affine::scale_about(scale, center);
    let (bounds, pixel) = (scaling.transform_rect_bbox(bounds), side / Guide::SIDE as f64);
    let mut shift = |before: f64, after: f64| {
        let room = |gap: f64| (gap / pixel).clamp(0.0, SHIFT) as i32;
        f64::from(random.random_range(-room(before)..=room(side - after))) * pixel
    };
    scaling.then_translate(Vec2::new(shift(bounds.x0, bounds.x1), shift(bounds.y0, bounds.y1)))
}

/// The shapes of `drawing`, cut into parts that can each be left out. A filled contour keeps those inside its box.
pub fn parts(drawing: &Drawing) -> Vec<Shape> {
    let cut = |shape: &Shape| {
        let Geometry::Path(segments) = &shape.geometry else { return vec![shape.clone()] };
        let contours = segments.chunk_by(|_, next| !matches!(next, Segment::Move(_)));
        let mut contours: Vec<_> =
            contours.map(|contour| (Geometry::Path(contour.to_vec()).to_path().bounding_box(), contour)).collect();
        contours.sort_by(|left, right| right.0.area().total_cmp(&left.0.area()));
        let mut parts: Vec<(Rect, Vec<Segment>)> = Vec::new();
        for (bounds, contour) in contours {
            match parts.iter_mut().find(|(outer, _)| shape.paint.fill.is_some() && outer.contains_rect(bounds)) {
                Some((_, outer)) => outer.extend(contour),
                None => parts.push((bounds, contour.to_vec())),
            }
        }
        parts.into_iter().map(|(_, segments)| Shape { geometry: Geometry::Path(segments), ..*shape }).collect()
    };
    drawing.shapes.iter().flat_map(cut).collect()
}
