//! What a designer finds on opening the result.

use std::collections::BTreeSet;

use inkloom_geometry::Form;
use inkloom_trace::Paint;
use kurbo::Point;

use crate::pictures::*;

#[test]
fn each_ink_is_exact_and_no_halo_becomes_a_colour() {
    let drawing = traced(&on_white(&draw(LIGHTHOUSE, 384)));
    let colors: BTreeSet<String> =
        drawing.palette().iter().map(|[red, green, blue]| format!("{red:02x}{green:02x}{blue:02x}")).collect();
    assert_eq!(Vec::from_iter(colors), ["1d3b6e", "3aa6d8", "e0413a", "f4f1ea", "ff9d2e", "ffd95a", "ffffff"]);
}

#[test]
fn ringing_adds_no_shapes() {
    let picture = draw(PADLOCK, 384);
    assert_eq!(traced(&compressed(&picture)).shapes.len(), traced(&on_white(&picture)).shapes.len());
}

#[test]
fn no_seam_lets_the_background_through() {
    for (original, size) in [(LIGHTHOUSE, 96), (LIGHTHOUSE, 384), (PLUM, 96), (PLUM, 384)] {
        let (result, truth) = (draw(&traced(&draw(original, size)).to_svg(), 384), draw(original, 384));
        for (x, y) in (4..380).flat_map(|x| (4..380).map(move |y| (x, y))) {
            let around = [(x - 4, y - 4), (x + 4, y - 4), (x, y), (x - 4, y + 4), (x + 4, y + 4)];
            let is_solid = around.iter().all(|&at| truth[at][3] == 255);
            assert!(!is_solid || result[(x, y)][3] >= 250, "a gap at {x}, {y} when traced from {size} pixels");
        }
    }
}

#[test]
fn primitives_are_elements_with_the_artists_numbers() {
    for element in [
        r#"<circle cx="47" cy="50" r="30"/>"#,
        r#"<ellipse cx="48" cy="41" rx="36" ry="20"/>"#,
        r#"<rect x="12" y="20" width="70" height="51"/>"#,
        r#"<rect x="12" y="20" width="70" height="51" rx="9"/>"#,
    ] {
        let traced = traced(&draw(&svg(element), 96)).to_svg().replace(r##" fill="#000000""##, "");
        assert!(traced.contains(element), "{traced}");
    }
    let hexagon = traced(&draw(&svg(r#"<path d="M48 8L82.64 28V68L48 88L13.36 68V28Z"/>"#), 96)).to_svg();
    assert!(hexagon.contains("<polygon") && hexagon.contains("48,8"), "{hexagon}");
}

#[test]
fn a_hole_on_white_stays_a_hole() {
    let plate = svg(r#"<path fill-rule="evenodd" d="M10 10H86V86H10ZM30 40a12 12 0 1 0 0.01 0Z"/>"#);
    let drawing = traced(&on_white(&draw(&plate, 96)));
    assert_eq!(drawing.shapes.iter().map(|shape| shape.outlines.len()).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_rectangle_is_one_at_any_angle_in_a_small_picture() {
    for degrees in (0..90).step_by(7) {
        let turned =
            svg(&format!(r#"<rect x="23" y="33" width="50" height="30" transform="rotate({degrees} 48 48)"/>"#));
        let drawing = traced(&draw(&turned, 96));
        assert_eq!(
            drawing.shapes[0].outlines[0].primitive().map(|whole| whole.form),
            Some(Form::Rectangle(0.0)),
            "at {degrees}°"
        );
        assert!(likeness(&drawing, &turned) > 42.0, "at {degrees}°");
    }
}

#[test]
fn a_symmetric_shape_is_exactly_so_and_a_lopsided_one_is_left() {
    let heart = |right: f64| {
        svg(&format!(
            r#"<path d="M47.3 84C10 58 6 40 12 26S38 10 47.3 28C56.6 10 76.6 12 {right} 26S84.6 58 47.3 84Z"/>"#
        ))
    };
    let asymmetry = |right: f64| {
        let drawing = traced(&compressed(&draw(&heart(right), 300)));
        let chain = drawing.shapes[1].outlines[0].to_chain();
        let image = |node: Point| Point::new(2.0 * chain.bounds().center().x - node.x, node.y);
        let to_twin =
            |node: Point| chain.pieces.iter().map(|other| other.from.distance(image(node))).fold(f64::MAX, f64::min);
        chain.pieces.iter().map(|piece| to_twin(piece.from)).fold(0.0, f64::max)
    };
    assert!(asymmetry(82.6) < 0.01 && asymmetry(80.0) > 1.0);
}

#[test]
fn shapes_that_touch_the_frame_stay_apart_and_keep_their_curves() {
    let original =
        svg(r#"<circle cx="48" cy="20" r="20"/><path d="M0 60H20V80H0ZM96 55V85L70 70ZM35 96L48 60L61 96Z"/>"#);
    let drawing = traced(&on_white(&draw(&original, 96)));
    assert_eq!((drawing.shapes.len(), drawing.segment_count()), (5, 4 + 4 + 4 + 3 + 3), "{}", drawing.to_svg());
    assert!(likeness(&drawing, &original) > 40.0);
}

#[test]
fn a_hidden_shape_that_leaks_into_an_edge_adds_no_sliver() {
    // Both rectangles end half way through a row, so a renderer tints that row with the lower one.
    let layers = svg(r##"<path fill="#d3d3d3" d="M10 20H86V70.5H10Z"/><path fill="#0084ce" d="M30 20H70V70.5H30Z"/>"##);
    let tree = resvg::usvg::Tree::from_str(&layers, &Default::default(), &Default::default()).unwrap();
    let drawing = traced(&inkloom_formats::rasterize(&tree, None).unwrap());
    assert!(
        drawing.shapes.len() <= 3 && drawing.shapes.iter().flat_map(|shape| shape.paints()).all(Paint::is_opaque),
        "{drawing:?}"
    );
}
