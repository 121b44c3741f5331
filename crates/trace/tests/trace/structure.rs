//! What a designer finds on opening the result.

use std::collections::BTreeSet;

use inkloom_geometry::Bend;

use crate::pictures::*;

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96">{body}</svg>"#)
}

#[test]
fn each_ink_is_exact_and_no_halo_becomes_a_colour() {
    let drawing = traced(&on_white(&draw(LIGHTHOUSE, 384)));
    let colors: BTreeSet<String> = drawing
        .shapes
        .iter()
        .map(|shape| shape.fill)
        .map(|c| format!("{:02x}{:02x}{:02x}", c.red, c.green, c.blue))
        .collect();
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
fn a_ring_on_white_is_one_shape_with_a_hole() {
    let ring = svg(r#"<circle cx="48" cy="48" r="30" fill="none" stroke="navy" stroke-width="10"/>"#);
    let drawing = traced(&on_white(&draw(&ring, 96)));
    let contours: Vec<usize> = drawing.shapes.iter().map(|shape| shape.contours.len()).collect();
    assert_eq!((contours, drawing.segment_count()), (vec![1, 2], 8));
}

#[test]
fn a_shape_is_whole_beneath_one_that_it_encloses() {
    let target = svg(r#"<circle cx="48" cy="48" r="40" fill="navy"/><circle cx="55" cy="44" r="12" fill="gold"/>"#);
    let drawing = traced(&draw(&target, 96));
    assert_eq!(drawing.shapes.iter().map(|shape| shape.contours.len()).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn straight_sides_stay_straight_at_any_angle_in_a_small_picture() {
    for degrees in (0..90).step_by(7) {
        let turned =
            svg(&format!(r#"<rect x="23" y="33" width="50" height="30" transform="rotate({degrees} 48 48)"/>"#));
        let drawing = traced(&draw(&turned, 96));
        let bends: Vec<Bend> = drawing.shapes[0].contours[0].0.iter().map(|piece| piece.bend).collect();
        assert_eq!(bends, [Bend::Straight; 4], "at {degrees}°");
    }
}

#[test]
fn shapes_that_touch_the_frame_stay_apart_and_keep_their_curves() {
    let original =
        svg(r#"<circle cx="48" cy="20" r="20"/><path d="M0 60H20V80H0ZM96 55V85L70 70ZM35 96L48 60L61 96Z"/>"#);
    let drawing = traced(&on_white(&draw(&original, 96)));
    assert_eq!((drawing.shapes.len(), drawing.segment_count()), (5, 4 + 2 + 4 + 3 + 3), "{}", drawing.to_svg());
    assert!(likeness(&drawing, &original) > 40.0);
}

#[test]
fn a_hidden_shape_that_leaks_into_an_edge_adds_no_sliver() {
    // Both rectangles end half way through a row, so a renderer tints that row with the lower one.
    let layers = svg(r##"<path fill="#d3d3d3" d="M10 20H86V70.5H10Z"/><path fill="#0084ce" d="M30 20H70V70.5H30Z"/>"##);
    let tree = resvg::usvg::Tree::from_str(&layers, &Default::default(), &Default::default()).unwrap();
    let drawing = traced(&inkloom_formats::rasterize(&tree, None).unwrap());
    assert!(drawing.shapes.len() == 3 && drawing.shapes.iter().all(|shape| shape.fill.is_opaque()), "{drawing:?}");
}
