//! Gradients come back as gradients.

use inkloom_trace::{Drawing, Paint, Sweep};

use crate::pictures::*;

/// The kind of each shape's gradient, and its number of stops.
fn gradients(drawing: &Drawing) -> Vec<Option<(Sweep, usize)>> {
    let kind =
        |paint: &Paint| if let Paint::Gradient(ramp) = paint { Some((ramp.sweep, ramp.stops.len())) } else { None };
    drawing.shapes.iter().flat_map(|shape| shape.paints()).map(kind).collect()
}

#[test]
fn each_kind_keeps_its_stops() {
    let two = r##"<stop stop-color="#0af"/><stop offset="1" stop-color="#309"/>"##;
    let three = r##"<stop offset=".1" stop-color="red"/><stop offset=".4" stop-color="gold"/><stop offset=".9" stop-color="teal"/>"##;
    let fading = r##"<stop stop-color="#c06"/><stop offset="1" stop-color="#c06" stop-opacity=".2"/>"##;
    for (tag, geometry, stops, expected) in [
        ("linearGradient", r#"x2=".8" y2=".6""#, two, (Sweep::Linear, 2)),
        ("linearGradient", r#"x1="1" x2="0" y2="1""#, three, (Sweep::Linear, 3)),
        ("linearGradient", "", fading, (Sweep::Linear, 2)),
        ("radialGradient", r#"cx=".3" cy=".4" r=".6""#, two, (Sweep::Radial, 2)),
        ("radialGradient", r#"gradientTransform="rotate(30 .5 .5)" r=".7""#, three, (Sweep::Radial, 3)),
    ] {
        let original = svg(&format!(
            r#"<{tag} id="g" {geometry}>{stops}</{tag}><rect x="8" y="20" width="80" height="56" fill="url(#g)"/>"#
        ));
        let drawing = traced(&draw(&original, 384));
        assert_eq!(gradients(&drawing), [Some(expected)], "{}", drawing.to_svg());
        assert!(likeness(&drawing, &original) > 47.0, "{}", drawing.to_svg());
    }
}

#[test]
fn one_gradient_behind_several_shapes_is_written_once() {
    let sky = r##"<linearGradient id="g" y2="1"><stop stop-color="#0af"/><stop offset="1" stop-color="#309"/></linearGradient>"##;
    let original = svg(&format!(r#"{sky}<path fill="url(#g)" d="M8 8H40V88H8ZM52 8H88V40H52ZM52 52H88V88H52Z"/>"#));
    assert_eq!(traced(&draw(&original, 192)).to_svg().matches("<linearGradient").count(), 1);
}

#[test]
fn gradients_survive_compression_and_flat_colours_gain_none() {
    assert_eq!(gradients(&traced(&compressed(&draw(PLUM, 384)))).iter().flatten().count(), 2);
    assert_eq!(gradients(&traced(&compressed(&draw(LIGHTHOUSE, 384)))).iter().flatten().count(), 0);
}
