use inkloom_duet::Guide;
use inkloom_duet::finish::Finisher;
use inkloom_library::drawing::{Geometry, Paint, Shape, Stroke};
use inkloom_library::{Color, Drawing};
use kurbo::{BezPath, Cap, Join, Size, Vec2};

fn strokes(width: f32, geometries: impl IntoIterator<Item = Geometry>) -> Drawing {
    let stroke = Some(Stroke { color: Color::BLACK, width, cap: Cap::Round, join: Join::Round });
    let shapes = geometries.into_iter().map(|geometry| Shape::new(geometry, Paint { stroke, ..Paint::NONE }));
    Drawing { size: Size::new(24.0, 24.0), decimals: 2, shapes: shapes.collect() }
}

fn path(data: &str) -> Geometry {
    Geometry::from_bezier(BezPath::from_svg(data).unwrap())
}

fn finished(drawn: &Drawing, meant: &Drawing) -> String {
    Finisher::painted(&Guide::of(meant)).finish(drawn).drawing.to_svg(None)
}

#[test]
fn a_shaky_house_is_closed_squared_mirrored_and_put_on_the_grid() {
    let meant = strokes(2.0, [path("M4 10L12 3L20 10V21H4Z")]);
    let drawn = strokes(1.75, [path("M4.2 10.1L12.25 3.1L19.8 9.9L20.1 20.8L3.9 21.2L4.1 10.3")]);
    assert_eq!(finished(&drawn, &meant), meant.to_svg(None));
}

#[test]
fn a_stroke_that_the_guide_lacks_is_dropped_and_a_circle_settles() {
    let circle = |x, radius| Geometry::Ellipse((x, 12.0).into(), Vec2::splat(radius));
    let (meant, drawn) = (strokes(2.0, [circle(12.0, 9.0)]), strokes(2.0, [circle(12.4, 8.6), path("M10 12H14")]));
    assert_eq!(finished(&drawn, &meant), meant.to_svg(None));
}

#[test]
fn what_is_meant_to_be_askew_stays_so() {
    let meant = strokes(2.0, [path("M4 20L7 4L20 7")]);
    assert_eq!(finished(&meant, &meant), meant.to_svg(None));
}
