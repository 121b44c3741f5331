use inkloom_editor::{Command, Message};
use inkloom_geometry::Sketch;
use kurbo::Affine;

use crate::assist::add_guide;
use crate::desk::Desk;

const SHAPES: &str = concat!(
    r#"<circle id="dot" cx="6" cy="6" r="2" fill="red"/>"#,
    r#"<g transform="translate(10 0)"><rect id="box" x="2" y="2" width="4" height="3"/></g>"#,
    r#"<path id="line" d="M2 20L8 14" fill="none" stroke="blue" stroke-width="1"/>"#,
);

/// The shapes over a guide that fills the page, with a fit of all three under way.
fn fitting() -> (Desk, Sketch) {
    let mut desk = Desk::icon(SHAPES);
    desk.send(add_guide()).select(&["dot", "box", "line"]).run(Command::FitToGuide);
    let sketch = desk.fit.take().expect("the shapes are over the guide").sketch;
    (desk, sketch)
}

#[test]
fn only_shapes_over_a_guide_can_be_fitted() {
    let mut desk = Desk::icon(SHAPES);
    let can_fit = |desk: &Desk| desk.status.enabled.contains(&Command::FitToGuide);
    assert!(!can_fit(desk.select(&["dot"])));
    assert!(!can_fit(desk.send(add_guide())));
    assert!(can_fit(desk.select(&["dot"])));
}

#[test]
fn fitted_shapes_stay_what_they_were_and_undo_in_one_step() {
    let (mut desk, mut sketch) = fitting();
    let before = desk.saved();
    for shape in &mut sketch.shapes {
        shape.outlines[0] = shape.outlines[0].transformed(Affine::translate((1.0, 0.5)));
        shape.stroke.iter_mut().for_each(|stroke| stroke.0 *= 2.0);
    }
    let after = desk.send(Message::Fitted { sketch }).saved();
    for moved in [
        r#"cx="7" cy="6.5" r="2" fill="red""#,
        r#"x="3" y="2.5" width="4" height="3""#,
        r#""M3 20.5L9 14.5""#,
        r#"stroke-width="2""#,
    ] {
        assert!(after.contains(moved), "{after}");
    }
    assert_eq!(desk.run(Command::Undo).saved(), before);
}

#[test]
fn a_shape_that_was_edited_meanwhile_is_left_alone() {
    let (mut desk, sketch) = fitting();
    let edited = desk.run(Command::NudgeDown).saved();
    assert_eq!(desk.send(Message::Fitted { sketch }).saved(), edited);
    assert_eq!(desk.errors, ["the shapes changed while they were being fitted"]);
}
