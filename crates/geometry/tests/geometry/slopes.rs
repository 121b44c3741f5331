//! Each analytic slope against a small step.

use inkloom_geometry::{Bend, Form, Piece, Primitive, Slopes, UNKNOWNS};
use kurbo::{Point, Vec2};

const DIRECTION: Vec2 = Vec2::new(0.6, -0.8);

#[track_caller]
fn assert_slopes(slopes: Slopes, measure: impl Fn(&Slopes) -> f64) {
    const STEP: f64 = 1e-6;
    for unknown in 0..UNKNOWNS {
        let [after, before] =
            [STEP, -STEP].map(|step| measure(&std::array::from_fn(|other| f64::from(other == unknown) * step)));
        let found = (after - before) / (2.0 * STEP);
        assert!(
            (found - slopes[unknown]).abs() < 1e-3 * (1.0 + found.abs()),
            "unknown {unknown}: {found}, not {slopes:?}"
        );
    }
}

#[test]
fn a_piece_moves_as_its_slopes_say() {
    let cubic = Bend::Cubic(Point::new(10.0, -20.0), Point::new(50.0, 40.0));
    for bend in [Bend::Straight, Bend::Arc(0.01), Bend::Arc(0.8), Bend::Arc(-2.1), cubic] {
        let piece = Piece { from: Point::new(3.0, 4.0), to: Point::new(40.0, 15.0), bend };
        for t in [0.0, 0.3, 0.9, 1.0] {
            assert_slopes(piece.point_slopes(t, DIRECTION), |step| {
                piece.stepped(step).point(t).to_vec2().dot(DIRECTION)
            });
        }
        if let Some((_, slopes)) = piece.radius_slopes() {
            assert_slopes(slopes, |step| piece.stepped(step).radius().unwrap());
        }
    }
}

#[test]
fn a_primitive_moves_as_its_slopes_say_and_finds_its_own_points() {
    for (form, height) in
        [(Form::Circle, 20.0), (Form::Ellipse, 9.0), (Form::Rectangle(4.0), 9.0), (Form::Polygon(7), 20.0)]
    {
        let whole = Primitive { form, center: Point::new(5.0, -3.0), half: Vec2::new(20.0, height), angle: 0.3 };
        for spot in (0..whole.stretches()).map(|stretch| whole.spot(stretch, 0.37)) {
            assert_slopes(whole.point_slopes(spot, DIRECTION), |step| {
                whole.stepped(step).point(spot).to_vec2().dot(DIRECTION)
            });
            assert!(whole.point(whole.across_from(whole.point(spot)).0).distance(whole.point(spot)) < 1e-4);
        }
    }
}
