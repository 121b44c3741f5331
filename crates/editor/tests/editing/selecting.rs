use inkloom_editor::{Button, Command, Cue, Cursor, LayerAction, Tool};

use crate::desk::{CTRL, Desk, NONE, SHIFT};

const NESTED: &str = r#"<g id="group"><rect id="a" x="2" y="2" width="6" height="6"/><rect id="b" x="10" y="2" width="6" height="6"/></g><rect id="c" x="2" y="14" width="6" height="6"/>"#;

#[test]
fn a_click_hits_paint_and_not_bounds() {
    let mut desk = Desk::icon(
        r#"<path id="ring" fill-rule="evenodd" d="M1 1H11V11H1ZM3 3H9V9H3Z"/><path id="line" d="M14 4H20" stroke="red" stroke-width="4"/><path id="open" d="M2 14H10V22"/>"#,
    );
    for (at, hit) in [
        ((2.0, 6.0), Some("ring")),
        ((6.0, 6.0), None),
        ((17.0, 5.9), Some("line")),
        ((17.0, 6.08), Some("line")),
        ((17.0, 6.5), None),
        ((20.6, 4.0), None),
        ((8.0, 16.0), Some("open")),
        ((3.0, 20.0), None),
    ] {
        assert_eq!(desk.run(Command::Escape).click(at).selected().first().copied(), hit, "at {at:?}");
    }
}

#[test]
fn what_a_clip_hides_cannot_be_clicked() {
    Desk::icon(r#"<clipPath id="k"><rect width="12" height="24"/></clipPath><rect id="under" width="24" height="24"/><circle id="half" cx="12" cy="12" r="8" clip-path="url(#k)"/>"#)
        .click((8.0, 12.0))
        .expect_selected(&["half"])
        .click((16.0, 12.0))
        .expect_selected(&["under"]);
}

#[test]
fn clicks_go_from_a_group_to_its_shapes_to_their_nodes_and_escape_comes_back() {
    let mut desk = Desk::icon(NESTED);
    desk.click((5.0, 5.0)).expect_selected(&["group"]).double_click((5.0, 5.0)).expect_selected(&["a"]);
    desk.click((13.0, 5.0)).expect_selected(&["b"]).double_click((13.0, 5.0));
    assert_eq!(desk.status.tool, Tool::Nodes);
    desk.run(Command::Escape).expect_selected(&["b"]).run(Command::Escape).expect_selected(&["group"]);
    desk.run(Command::Enter).expect_selected(&["a", "b"]).click((22.0, 22.0)).expect_selected(&[]);
    desk.hold(CTRL).click((5.0, 5.0)).expect_selected(&["a"]);
}

#[test]
fn shift_adds_and_removes() {
    let mut desk = Desk::icon(NESTED);
    desk.click((5.0, 5.0)).hold(SHIFT).click((5.0, 17.0)).expect_selected(&["c", "group"]);
    desk.click((22.0, 22.0)).click((5.0, 5.0)).expect_selected(&["c"]);
}

#[test]
fn a_marquee_takes_what_it_touches() {
    let mut desk = Desk::icon(NESTED);
    desk.drag((0.0, 0.0), (3.0, 15.0)).expect_selected(&["c", "group"]);
    desk.hold(SHIFT).drag((22.0, 22.0), (5.0, 17.0)).expect_selected(&["group"]);
    desk.hold(CTRL).drag((22.0, 0.0), (15.0, 5.0)).expect_selected(&["b"]);
    desk.hold(NONE).press((22.0, 22.0)).move_to((0.0, 0.0)).run(Command::Escape).release().expect_selected(&["b"]);
    Desk::icon(r#"<circle cx="12" cy="12" r="10"/>"#).drag((0.0, 0.0), (4.0, 4.0)).expect_selected(&[]);
}

#[test]
fn other_editors_layers_are_clicked_through() {
    let layered = format!(
        r#"<g xmlns:i="http://www.inkscape.org/namespaces/inkscape" i:groupmode="layer">{NESTED}</g><g id="Layer_2"/>"#
    );
    for body in [layered, format!("<switch><g>{NESTED}</g></switch>")] {
        let mut desk = Desk::icon(&body);
        desk.click((5.0, 5.0)).expect_selected(&["group"]).run(Command::SelectAll).expect_selected(&["c", "group"]);
    }
}

#[test]
fn locked_and_hidden_layers_are_out_of_reach() {
    let mut desk = Desk::icon(NESTED);
    desk.row("group", LayerAction::Lock { locked: true }).row("c", LayerAction::Hide { hidden: true });
    desk.click((5.0, 5.0))
        .expect_selected(&[])
        .drag((0.0, 0.0), (23.0, 23.0))
        .run(Command::SelectAll)
        .expect_selected(&[]);
    let before = desk.body();
    desk.select(&["a"]).drag((5.0, 5.0), (9.0, 9.0)).expect(&before);
}

#[test]
fn the_right_button_selects_without_narrowing() {
    let mut desk = Desk::icon(NESTED);
    desk.move_to((5.0, 17.0)).press_with(Button::Right, 1).release().expect_selected(&["c"]);
    desk.run(Command::SelectAll).press_with(Button::Right, 1).release().expect_selected(&["c", "group"]);
}

#[test]
fn hovering_outlines_a_layer_and_the_frame_sets_the_cursor() {
    let mut desk = Desk::icon(NESTED);
    assert!(matches!(*desk.move_to((5.0, 17.0)).editor.overlay(), [Cue::Hovered(_)]));
    let grips = desk.click((5.0, 17.0)).editor.overlay().into_iter().filter(|cue| matches!(cue, Cue::Grip(_)));
    assert_eq!(grips.count(), 8);
    let cursors = [(8.0, 20.0), (8.0, 14.0), (8.0, 16.0), (4.0, 14.0), (8.5, 20.5), (5.0, 17.0)]
        .map(|at| desk.move_to(at).status.cursor);
    assert_eq!(
        cursors,
        [Cursor::NwseResize, Cursor::NeswResize, Cursor::EwResize, Cursor::NsResize, Cursor::Rotate, Cursor::Default]
    );
}
