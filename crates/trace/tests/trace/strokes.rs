//! Lines come back as the strokes that drew them.

use inkloom_trace::{Drawing, Lines, Options, trace};
use kurbo::{Cap, Join};

use crate::pictures::*;

fn lines(style: &str, data: &str) -> String {
    svg(&format!(r#"<path fill="none" stroke="black" stroke-width="6" {style} d="{data}"/>"#))
}

const ROUND: &str = r#"stroke-linecap="round" stroke-linejoin="round""#;

#[track_caller]
fn assert_strokes(drawing: &Drawing, width: f64, segments: usize) {
    let is_stroke = |shape: &inkloom_trace::Shape| {
        shape.fill.is_none() && shape.stroke.as_ref().is_some_and(|stroke| (stroke.width - width).abs() < 0.02 * width)
    };
    assert!(drawing.shapes.iter().all(is_stroke) && drawing.segment_count() == segments, "{}", drawing.to_svg());
}

#[test]
fn lines_go_on_through_crossings_and_junctions_at_any_angle() {
    for degrees in (0..90).step_by(11) {
        let turned = format!(r#"{ROUND} transform="rotate({degrees} 48 48)""#);
        for (data, segments) in
            [("M16 48H80M48 16V80", 2), ("M20 30H76M48 30V78", 2), ("M16 48H78M58 28L78 48L58 68", 3)]
        {
            let original = lines(&turned, data);
            let drawing = traced(&draw(&original, 192));
            assert_strokes(&drawing, 12.0, segments);
            assert!(likeness(&drawing, &original) > 38.0, "{data} at {degrees}°");
        }
    }
}

#[test]
fn ends_and_corners_keep_their_style() {
    for (style, cap, join) in [
        (ROUND, Cap::Round, Join::Round),
        ("", Cap::Butt, Join::Miter),
        (r#"stroke-linecap="round""#, Cap::Round, Join::Miter),
    ] {
        let drawing = traced(&draw(&lines(style, "M14 76L32 22L60 70L82 30"), 384));
        assert_strokes(&drawing, 24.0, 3);
        assert_eq!(drawing.shapes[0].stroke.as_ref().map(|stroke| (stroke.cap, stroke.join)), Some((cap, join)));
    }
}

#[test]
fn a_dot_is_kept_and_all_lines_have_the_very_same_width() {
    let drawing = traced(&draw(&lines(ROUND, "M48 20V56M48 74h.01M20 20Q10 48 20 76"), 190));
    assert_strokes(&drawing, 11.875, 3);
    let widths: Vec<String> =
        drawing.shapes.iter().flat_map(|shape| &shape.stroke).map(|stroke| format!("{:.2}", stroke.width)).collect();
    assert!(widths.iter().all(|width| *width == widths[0]), "{widths:?}");
}

#[test]
fn a_filled_outline_is_one_element() {
    let original =
        svg(r#"<rect x="14" y="24" width="68" height="48" rx="9" fill="gold" stroke="navy" stroke-width="4"/>"#);
    let svg = traced(&draw(&original, 96)).to_svg();
    let element = r##"<rect fill="#ffd700" stroke="#000080" stroke-width="4""##;
    assert!(
        svg.lines().count() == 3 && svg.contains(element) && svg.contains(r#"x="14" y="24" width="68" height="48""#),
        "{svg}"
    );
}

#[test]
fn a_tapered_line_is_a_fill_unless_strokes_are_asked_for() {
    let picture = draw(&svg(r#"<path d="M10 60Q48 10 86 60L83 62Q48 24 13 63Z"/>"#), 192);
    let strokes = |lines| {
        trace(&picture, &Options { lines, ..Options::default() }, &())
            .unwrap()
            .shapes
            .iter()
            .filter(|shape| shape.stroke.is_some())
            .count()
    };
    assert!(strokes(Lines::Auto) == 0 && strokes(Lines::Strokes) > 0);
}

#[test]
fn fills_can_be_asked_for() {
    let drawing = trace(&draw(PADLOCK, 192), &Options { lines: Lines::Fills, ..Options::default() }, &()).unwrap();
    assert!(drawing.shapes.iter().all(|shape| shape.stroke.is_none()) && likeness(&drawing, PADLOCK) > 38.0);
}
