use inkloom_editor::{Bounds, Command, Message, Property};

use crate::desk::{ALT, AWKWARD, CTRL, Desk, NONE, SHIFT, icon_text};

const BOX: &str = r#"<rect x="4" y="4" width="8" height="4"/>"#;

#[test]
fn a_move_is_written_into_coordinates() {
    for (before, after) in [
        (r#"<rect width="8" height="8"/>"#, r#"<rect width="8" height="8" x="2" y="3.5"/>"#),
        (r#"<circle cx='5.12345' cy="5" r="3"/>"#, r#"<circle cx='7.12345' cy="8.5" r="3"/>"#),
        (r#"<path d="m2 2h6a3 3 0 0 1 0 6H2z"/>"#, r#"<path d="m4 5.5h6a3 3 0 0 1 0 6H4z"/>"#),
        (r#"<polygon points="0,0 12,0 0,12"/>"#, r#"<polygon points="2,3.5 14,3.5 2,15.5"/>"#),
        (r#"<circle r="2" transform="translate(5 5)"/>"#, r#"<circle r="2" cx="7" cy="8.5"/>"#),
        (
            r#"<rect width="4" height="4" transform="scale(2)"/>"#,
            r#"<rect width="4" height="4" transform="translate(2 3.5) scale(2)"/>"#,
        ),
    ] {
        Desk::icon(before).drag((5.0, 5.0), (7.1, 8.4)).expect(after).run(Command::Undo).expect(before);
    }
}

#[test]
fn a_drag_edits_nothing_until_it_ends_and_escape_takes_it_back() {
    let mut desk = Desk::icon(BOX);
    desk.press((6.0, 6.0)).move_to((16.0, 6.0)).expect(BOX);
    assert_eq!(desk.editor.scene().root().bounds.unwrap().x0.round(), 14.0);
    assert_eq!(desk.selection.bounds.unwrap().x, 14.0);
    desk.run(Command::Escape).move_to((18.0, 6.0)).release().expect(BOX);
    assert_eq!(desk.editor.scene().root().bounds.unwrap().x0.round(), 4.0);
    desk.press((6.0, 6.0)).move_to((16.0, 6.0)).send(Message::PointerCancel).expect(BOX);
    desk.press((6.0, 6.0)).move_to((16.0, 6.0)).move_to((6.0, 6.0)).release().expect(BOX);
    assert_eq!((desk.document.undo.as_deref(), desk.selection.bounds.unwrap().x), (None, 4.0));
}

#[test]
fn modifiers_can_come_and_go_during_a_move() {
    let mut desk = Desk::icon(BOX);
    desk.press((6.0, 6.0))
        .move_to((12.0, 7.0))
        .hold(SHIFT)
        .release()
        .expect(r#"<rect x="10" y="4" width="8" height="4"/>"#);
    desk.hold(NONE).press((12.0, 6.0)).hold(ALT).move_to((12.3, 6.0)).hold(CTRL).release();
    desk.expect(r#"<rect x="10.3" y="4" width="8" height="4"/>"#);
}

#[test]
fn alt_drags_a_copy() {
    let mut desk = Desk::icon(r#"<circle id="dot" cx="5" cy="5" r="2"/>"#);
    desk.hold(ALT).drag((5.0, 5.0), (15.0, 5.0)).expect_selected(&["dot-2"]);
    desk.expect(r#"<circle id="dot" cx="5" cy="5" r="2"/><circle id="dot-2" cx="15" cy="5" r="2"/>"#);
}

#[test]
fn an_outline_is_dragged_by_its_hollow() {
    let mut desk = Desk::icon(
        r#"<rect id="ground" width="24" height="24"/><circle id="ring" cx="9" cy="9" r="5" fill="none" stroke="red"/>"#,
    );
    desk.select(&["ring"]).drag((9.0, 9.0), (12.0, 9.0)).expect_selected(&["ring"]);
    assert_eq!(desk.selection.bounds.unwrap().x, 7.0);
    desk.click((12.0, 9.0)).expect_selected(&["ground"]);
}

#[test]
fn grips_resize() {
    for (modifiers, from, to, [x, y, width, height]) in [
        (NONE, (12.0, 8.0), (14.1, 12.0), [4, 4, 10, 8]),
        (NONE, (6.0, 4.0), (9.0, 1.0), [4, 1, 8, 7]),
        (NONE, (12.0, 6.0), (1.0, 6.0), [1, 4, 3, 4]),
        (SHIFT, (12.0, 8.0), (20.0, 9.0), [4, 4, 16, 8]),
        (SHIFT, (12.0, 6.0), (20.0, 6.0), [4, 2, 16, 8]),
        (ALT, (12.0, 8.0), (14.0, 9.0), [2, 3, 12, 6]),
    ] {
        let after = format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
        Desk::icon(BOX).click((6.0, 6.0)).hold(modifiers).drag(from, to).expect(&after);
    }
}

#[test]
fn resizing_keeps_strokes_and_corners_and_stretches_circles() {
    Desk::icon(r#"<rect x="4" y="4" width="8" height="8" rx="2" stroke="red"/>"#)
        .click((8.0, 8.0))
        .drag((12.0, 8.0), (20.0, 8.0))
        .expect(r#"<rect x="4" y="4" width="16" height="8" rx="2" stroke="red"/>"#);
    Desk::icon(r#"<circle cx="8" cy="8" r="4" stroke="red"/>"#)
        .click((8.0, 8.0))
        .drag((12.0, 8.0), (20.0, 8.0))
        .expect(r#"<ellipse cx="12" cy="8" stroke="red" rx="8" ry="4"/>"#);
}

#[test]
fn a_turned_shape_stays_tidy_through_moves_and_resizing() {
    let mut desk = Desk::icon(BOX);
    desk.click((6.0, 6.0)).hold(SHIFT).drag((12.5, 8.5), (5.7, 10.6)).hold(NONE);
    desk.expect(r#"<rect x="4" y="4" width="8" height="4" transform="rotate(90 8 6)"/>"#);
    assert_eq!(desk.selection.bounds.map(|bounds| (bounds.width, bounds.rotation)), Some((8.0, -90.0)));
    desk.drag((8.0, 6.0), (12.0, 8.0))
        .expect(r#"<rect x="8" y="6" width="8" height="4" transform="rotate(90 12 8)"/>"#);
    desk.drag((12.0, 12.0), (12.0, 16.0))
        .expect(r#"<rect x="8" y="6" width="12" height="4" transform="rotate(90 12 8)"/>"#);
    desk.set(Property::Rotation(0.0)).expect(r#"<rect x="6" y="8" width="12" height="4"/>"#);
}

#[test]
fn a_group_moves_its_shapes_unless_one_cannot_follow() {
    let gradient = r#"<linearGradient id="g" gradientUnits="userSpaceOnUse"><stop/></linearGradient>"#;
    let group = |attributes: &str, x: u32, fill: &str| {
        format!(
            r#"{gradient}<g id="group"{attributes}><rect x="{x}" width="4" height="4"/><path d="M{x} 8h4v4z" fill="{fill}"/></g>"#
        )
    };
    Desk::icon(&group("", 2, "red")).select(&["group"]).run(Command::NudgeRight).expect(&group("", 3, "red"));
    Desk::icon(&group("", 2, "url(#g)")).select(&["group"]).run(Command::NudgeRightFar).expect(&group(
        r#" transform="translate(10 0)""#,
        2,
        "url(#g)",
    ));
}

/// The oracle is the untouched file inside a group that has the transform.
fn under(transform: &str) -> String {
    let (head, layers) = AWKWARD.trim_end().trim_end_matches("</svg>").split_once("</defs>").unwrap();
    format!(r#"{head}</defs><g transform="{transform}">{layers}</g></svg>"#)
}

#[test]
fn awkward_layers_move_and_turn_as_a_transform_would_have_them() {
    for is_inside in [false, true] {
        let mut desk = Desk::open(AWKWARD);
        desk.run(Command::SelectAll);
        if is_inside {
            desk.run(Command::Enter);
        }
        desk.drag((5.5, 5.5), (7.5, 4.0)).expect_look(&under("translate(2 -1.5)")).run(Command::Undo);
        let Bounds { x, y, width, height, .. } = desk.selection.bounds.unwrap();
        let turned = format!("rotate(-30 {} {})", x + width / 2.0, y + height / 2.0);
        desk.set(Property::Rotation(30.0)).expect_look(&under(&turned));
    }
}

#[test]
fn stretching_a_path_keeps_its_arcs_exact() {
    let path = r#"<path d="m4 8a3 3 0 0 1 6 0 4 2 30 1 1-4 2q-2 0-2-1t0-1z" transform="rotate(10 8 8)"/><rect x="2" y="2" width="12" height="1"/><rect x="2" y="19" width="1" height="1"/>"#;
    let mut desk = Desk::icon(path);
    desk.run(Command::SelectAll).set(Property::Width(18.0));
    desk.expect_look(&icon_text(&format!(r#"<g transform="matrix(1.5 0 0 1 -1 0)">{path}</g>"#)));
    assert!(desk.body().contains(r#"transform="rotate(10 8 8)""#) && desk.body().contains('a'));
}

#[test]
fn a_layer_with_copies_shows_them_moving_too() {
    let mut desk = Desk::icon(r##"<rect id="a" width="4" height="4"/><use id="b" href="#a" y="10"/>"##);
    desk.press((2.0, 2.0)).move_to((7.0, 2.0));
    assert_eq!(desk.editor.scene().item(desk.key("b")).unwrap().bounds.unwrap().x0, 5.0);
    desk.release().expect(r##"<rect id="a" width="4" height="4" x="5"/><use id="b" href="#a" y="10"/>"##);
}

#[test]
fn turning_a_shape_back_leaves_no_trace() {
    let mut desk = Desk::icon(BOX);
    desk.click((6.0, 6.0)).set(Property::Rotation(33.0)).set(Property::Rotation(1.0)).set(Property::Rotation(-77.5));
    desk.expect(&BOX.replace("/>", r#" transform="rotate(77.5 8 6)"/>"#)).set(Property::Rotation(0.0)).expect(BOX);
}
