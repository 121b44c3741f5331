use inkloom_editor::{Command, Cue};

use crate::desk::{ALT, AWKWARD, Desk, SHIFT};

const WAVE: &str = r#"<path d="M2 12C2 8 8 8 12 8C18 8 22 8 22 12"/>"#;

fn editing(body: &str) -> Desk {
    let mut desk = Desk::icon(body);
    desk.run(Command::SelectAll).run(Command::NodesTool);
    desk
}

#[test]
fn a_basic_shape_becomes_a_path_only_when_a_node_really_moves() {
    let before = r#"<rect xmlns:inkloom="urn:inkloom:1" x="4" y="4" width="8" height="8" fill="red" inkloom:set="lucide"><title>Box</title></rect>"#;
    let mut desk = editing(before);
    desk.click((12.0, 12.0)).drag((12.0, 12.0), (12.2, 12.0)).expect(before).drag((12.0, 12.0), (16.1, 15.0));
    desk.expect(r#"<path xmlns:inkloom="urn:inkloom:1" fill="red" inkloom:set="lucide" d="M4 4H12L16 15L4 12Z"><title>Box</title></path>"#);
    desk.run(Command::Undo).expect(before);
}

#[test]
fn a_shape_styled_by_its_tag_keeps_its_look_as_a_path() {
    let mut desk = Desk::open(AWKWARD);
    desk.select(&["round"]).run(Command::Enter).run(Command::SelectAll).run(Command::NudgeDown).run(Command::NudgeUp);
    desk.expect_look(AWKWARD);
    assert_eq!(desk.mirror[desk.key("round")].name(), "path");
}

#[test]
fn a_node_takes_its_handles_along() {
    editing(WAVE).drag((12.0, 8.0), (12.0, 4.0)).expect(r#"<path d="M2 12C2 8 8 4 12 4C18 4 22 8 22 12"/>"#);
}

#[test]
fn a_smooth_node_stays_smooth_unless_alt_breaks_it() {
    let turn = |desk: &mut Desk| desk.drag((18.0, 8.0), (15.0, 12.0)).body();
    assert_eq!(turn(editing(WAVE).click((12.0, 8.0))), r#"<path d="M2 12C2 8 9.6 4.8 12 8C15 12 22 8 22 12"/>"#);
    assert_eq!(turn(editing(WAVE).click((12.0, 8.0)).hold(ALT)), r#"<path d="M2 12C2 8 8 8 12 8C15 12 22 8 22 12"/>"#);
}

#[test]
fn several_nodes_are_selected_by_marquee_or_shift_and_move_together() {
    let square = r#"<path d="M4 4H12V12H4Z"/>"#;
    let wider = r#"<path d="M4 4H18V12H4Z"/>"#;
    editing(square).drag((10.0, 1.0), (15.0, 15.0)).drag((12.0, 4.0), (18.0, 4.0)).expect(wider);
    let mut desk = editing(square);
    desk.click((12.0, 4.0)).hold(SHIFT).click((12.0, 12.0)).drag((12.0, 4.0), (18.0, 5.0)).expect(wider);
    assert_eq!(desk.editor.overlay().iter().filter(|cue| matches!(cue, Cue::Node { selected: true, .. })).count(), 2);
}

#[test]
fn nodes_are_written_in_the_shapes_own_space() {
    editing(r#"<path d="M0 0H100V100Z" transform="translate(2 2) scale(0.1)"/>"#)
        .drag((12.0, 12.0), (14.0, 13.0))
        .expect(r#"<path d="M0 0H100L120 110Z" transform="translate(2 2) scale(0.1)"/>"#);
}

#[test]
fn the_node_tool_takes_a_node_of_an_unselected_shape_at_once() {
    Desk::icon(r#"<g id="g"><path d="M4 4H12V12Z"/></g><g/>"#)
        .run(Command::NodesTool)
        .drag((12.0, 4.0), (14.0, 4.0))
        .expect(r#"<g id="g"><path d="M4 4H14L12 12Z"/></g><g/>"#);
}

#[test]
fn deleting_nodes_ends_by_deleting_the_shape() {
    let mut desk = editing(r#"<path d="M4 4H12V12H4Z"/>"#);
    desk.click((12.0, 4.0)).run(Command::Delete).expect(r#"<path d="M4 4L12 12H4Z"/>"#);
    desk.run(Command::SelectAll).run(Command::Delete).expect("");
}

#[test]
fn escape_takes_a_node_back() {
    editing(WAVE).press((12.0, 8.0)).move_to((3.0, 3.0)).run(Command::Escape).release().expect(WAVE);
}
