//! Rough shapes settle onto a picture.

use inkloom_geometry::{Chain, Form, Outline, Primitive, Sketch, Sketched};
use inkloom_trace::{Fitting, Paint, Rgba, Shape, fit_sketch, fit_to_image};
use kurbo::{BezPath, Cap, Join, ParamCurveNearest, Rect, Size};

use crate::pictures::*;

fn path(data: &str) -> Vec<Outline> {
    Chain::from_path(&BezPath::from_svg(data).expect("the path data is valid"))
        .into_iter()
        .map(Outline::Chain)
        .collect()
}

/// Fits `shapes` to `body`, both on a page of 96 units.
fn fitted(body: &str, shapes: Vec<Sketched>) -> Vec<Sketched> {
    fit_sketch(&Sketch { size: Size::new(96.0, 96.0), shapes }, &on_grey(&draw(&svg(body), 384), 220)).shapes
}

fn filled(outlines: Vec<Outline>) -> Sketched {
    Sketched { outlines, is_filled: true, is_even_odd: false, stroke: None }
}

fn pen(data: &str) -> Sketched {
    Sketched {
        outlines: path(data),
        is_filled: false,
        is_even_odd: false,
        stroke: Some((1.0, Cap::Round, Join::Round)),
    }
}

/// The furthest that a shape strays from the path `data`.
fn stray(shape: &Sketched, data: &str) -> f64 {
    let truth = BezPath::from_svg(data).expect("the path data is valid");
    let distance = |point| {
        truth.segments().map(|segment| segment.nearest(point, 1e-6).distance_sq).fold(f64::MAX, f64::min).sqrt()
    };
    shape.outlines[0].to_chain().points(0.5).map(distance).fold(0.0, f64::max)
}

#[test]
fn primitives_settle_on_each_other_and_a_rectangle_gains_its_corners() {
    let body = r#"<rect x="12" y="20" width="70" height="56" rx="8" fill="teal"/><circle cx="40" cy="46" r="14" fill="gold"/>"#;
    let rough =
        [Primitive::rectangle(Rect::new(15.0, 17.0, 80.0, 79.0), 0.0), Primitive::circle((42.5, 44.0).into(), 12.0)];
    let shapes = fitted(body, rough.map(|whole| filled(vec![Outline::Primitive(whole)])).to_vec());
    for (shape, truth) in shapes.iter().zip([
        Primitive::rectangle(Rect::new(12.0, 20.0, 82.0, 76.0), 8.0),
        Primitive::circle((40.0, 46.0).into(), 14.0),
    ]) {
        let found = shape.outlines[0].primitive().unwrap();
        let miss = found.center.distance(truth.center)
            + (found.half - truth.half).length()
            + (found.corner_radius() - truth.corner_radius()).abs();
        assert!(miss < 0.1, "{found:?}");
    }
}

#[test]
fn a_pen_line_takes_the_course_and_width_of_the_line_beneath() {
    let truth = "M14 70C30 10 60 10 82 66";
    let body = format!(r#"<path fill="none" stroke="crimson" stroke-width="4" stroke-linecap="round" d="{truth}"/>"#);
    let shape = &fitted(&body, vec![pen("M16 68C28 16 64 14 80 68")])[0];
    assert!(stray(shape, truth) < 0.15 && (shape.stroke.unwrap().0 - 4.0).abs() < 0.05, "{shape:?}");
}

#[test]
fn a_pen_line_round_a_shape_takes_its_edge_and_keeps_its_width() {
    let truth = "M14 76L44 14C70 20 86 50 78 80Z";
    let shape =
        &fitted(&format!(r#"<path fill="navy" d="{truth}"/>"#), vec![pen("M17 73L42 17C66 24 90 48 75 83Z")])[0];
    assert!(stray(shape, truth) < 0.15 && shape.stroke.unwrap().0 == 1.0, "{shape:?}");
}

#[test]
fn nothing_moves_where_the_picture_has_no_edge() {
    let data = "M17 73L42 17C66 24 90 48 75 83Z";
    assert!(stray(&fitted("", vec![filled(path(data))])[0], data) < 1e-6);
}

#[test]
fn every_kind_of_outline_moves_the_right_way() {
    let paint = Paint::Flat(Rgba::from([0, 0, 0, 255]));
    let whole = |form, half: (f64, f64), angle| {
        Outline::Primitive(Primitive { form, center: (48.0, 47.0).into(), half: half.into(), angle })
    };
    let arcs = Outline::Chain(Primitive::rectangle(Rect::new(20.0, 25.0, 70.0, 80.0), 18.0).to_chain());
    for outline in [
        whole(Form::Ellipse, (35.0, 20.0), 0.4),
        whole(Form::Rectangle(7.0), (30.0, 22.0), -0.3),
        whole(Form::Polygon(5), (36.0, 36.0), 0.2),
        arcs,
    ] {
        let truth = inkloom_trace::Drawing {
            width: 96,
            height: 96,
            shapes: vec![Shape::filled(vec![outline], paint.clone())],
            is_crisp: false,
        };
        let mut moved = truth.clone();
        moved.shapes[0] = truth.shapes[0].transformed(kurbo::Affine::rotate_about(0.03, (40.0, 40.0)).then_scale(1.02));
        let fitting = Fitting { reach: 3.0, doubt: 0.05, loyalty: 0.02, recolor: false, is_whole: true, tidy: None };
        fit_to_image(&mut moved.shapes, &draw(&truth.to_svg(), 96), &fitting);
        assert!(likeness(&moved, &truth.to_svg()) > 42.0, "{}", moved.to_svg());
    }
}
