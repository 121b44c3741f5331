//! Shapes are in the artist's order, and whole beneath what covers them.

use inkloom_trace::{Drawing, Options, trace};

use crate::pictures::*;

/// Traces `lower` with `upper` over it, and lifts the top shape off again.
#[track_caller]
fn assert_whole_beneath(lower: &str, upper: &str) {
    let mut drawing = traced(&draw(&svg(&format!("{lower}{upper}")), 384));
    let whole = drawing.to_svg();
    drawing.shapes.pop();
    let likeness = likeness(&drawing, &svg(lower));
    assert!(likeness > 38.0, "{likeness:.1} dB\n{whole}");
}

#[test]
fn a_primitive_is_whole_beneath_a_larger_shape() {
    assert_whole_beneath(
        r#"<circle cx="28" cy="30" r="20" fill="tomato"/>"#,
        r#"<path fill="navy" d="M30 28H90V90H22Z"/>"#,
    );
    assert_whole_beneath(
        r#"<rect x="10" y="10" width="50" height="44" rx="6" fill="teal"/>"#,
        r#"<circle cx="62" cy="60" r="26" fill="gold"/>"#,
    );
}

#[test]
fn a_hidden_corner_is_where_its_sides_meet() {
    assert_whole_beneath(
        r#"<path fill="teal" d="M8 80L60 14L70 84L40 70Z"/>"#,
        r#"<circle cx="60" cy="22" r="15" fill="gold"/>"#,
    );
}

#[test]
fn a_shape_that_a_bar_cuts_in_two_is_one() {
    assert_whole_beneath(
        r#"<ellipse cx="48" cy="48" rx="34" ry="25" fill="tomato"/>"#,
        r#"<path fill="navy" d="M36 6H54L62 90H40Z"/>"#,
    );
}

#[test]
fn a_shape_is_whole_beneath_shading_that_shares_its_edge() {
    assert_whole_beneath(
        r##"<circle cx="48" cy="48" r="38" fill="#f90"/>"##,
        r##"<path fill="#d70" d="M48 86A38 38 0 0 0 86 48Q60 56 48 86Z"/>"##,
    );
}

#[test]
fn the_parts_of_each_object_are_grouped() {
    let eye = |x: u8| format!(r#"<circle cx="{x}" cy="40" r="11" fill="white"/><circle cx="{x}" cy="43" r="5"/>"#);
    let drawing =
        traced(&draw(&svg(&format!(r#"<circle cx="48" cy="48" r="44" fill="gold"/>{}{}"#, eye(32), eye(64))), 192));
    assert_eq!(drawing.shapes.iter().map(|shape| shape.group).collect::<Vec<_>>(), [0, 1, 1, 2, 2]);
    assert_eq!(drawing.to_svg().matches("<g>").count(), 2);
}

#[test]
fn a_cut_out_has_no_overlap_and_no_gap() {
    let drawing =
        trace(&on_white(&draw(LIGHTHOUSE, 192)), &Options { cut_out: true, ..Options::default() }, &()).unwrap();
    let mut covers = vec![0; 192 * 192];
    for shape in &drawing.shapes {
        assert!(shape.stroke.is_none());
        let alone = draw(&Drawing { shapes: vec![shape.clone()], ..drawing }.to_svg(), 192);
        covers.iter_mut().zip(alone.pixels()).for_each(|(cover, pixel)| *cover += u32::from(pixel[3]));
    }
    assert!(covers.iter().all(|cover| cover.abs_diff(255) < 32), "{:?}", (covers.iter().min(), covers.iter().max()));
}
