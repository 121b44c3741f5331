use inkloom_editor::{Command, Cursor, Editor, Tool};

use crate::desk::{ALT, Desk, NONE, SHIFT};

fn pen_path(data: &str) -> String {
    format!(
        r##"<path d="{data}" fill="none" stroke="#000000" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>"##
    )
}

#[test]
fn a_rectangle_in_a_new_document_is_a_tidy_line_of_svg() {
    let mut desk = Desk::open(Editor::BLANK);
    assert!(desk.document.empty);
    desk.run(Command::RectangleTool).drag((3.1, 3.9), (12.4, 10.1));
    let rectangle = "  <rect x=\"3\" y=\"4\" width=\"9.5\" height=\"6\" fill=\"#d9d9d9\"/>\n</svg>";
    assert_eq!(desk.saved(), Editor::BLANK.replace("</svg>", rectangle));
    assert_eq!((desk.status.tool, desk.selection.count, desk.document.empty), (Tool::Select, 1, false));
    assert_eq!(desk.run(Command::Undo).saved(), Editor::BLANK);
}

#[test]
fn shift_and_alt_draw_a_circle_from_its_centre() {
    let mut desk = Desk::icon("");
    desk.run(Command::EllipseTool)
        .hold(inkloom_editor::Modifiers { shift: true, ..ALT })
        .drag((12.0, 12.0), (8.0, 18.0));
    desk.expect(r##"<circle cx="12" cy="12" r="6" fill="#d9d9d9"/>"##);
}

#[test]
fn a_click_makes_a_shape_and_escape_makes_none() {
    let mut desk = Desk::icon("");
    desk.run(Command::EllipseTool).press((2.0, 2.0)).move_to((9.0, 9.0)).run(Command::Escape).release().expect("");
    desk.run(Command::RectangleTool)
        .click((12.0, 12.0))
        .expect(r##"<rect x="8" y="8" width="8" height="8" fill="#d9d9d9"/>"##);
}

#[test]
fn a_new_shape_goes_in_the_top_layer_and_ignores_what_that_hands_down() {
    let mut desk = Desk::icon(r#"<g id="Layer_1" transform="translate(0 -100)" stroke="red"></g>"#);
    desk.run(Command::RectangleTool).drag((2.0, 2.0), (6.0, 6.0));
    desk.expect(r##"<g id="Layer_1" transform="translate(0 -100)" stroke="red"><rect x="2" y="102" width="4" height="4" fill="#d9d9d9" stroke="none"/></g>"##);
}

#[test]
fn the_pen_draws_corners_and_curves_and_closes() {
    let mut desk = Desk::icon("");
    desk.run(Command::PenTool).click((4.0, 4.0)).click((20.0, 4.0)).drag((20.0, 16.0), (16.1, 19.8));
    assert_eq!((desk.move_to((4.1, 4.1)).status.cursor, desk.body()), (Cursor::PenClose, String::new()));
    desk.click((4.1, 4.1)).expect(&pen_path("M4 4H20C20 4 24 12 20 16C16 20 4 4 4 4Z")).run(Command::Undo).expect("");
}

#[test]
fn enter_escape_another_tool_and_a_double_click_all_finish_an_open_path() {
    let finishers: [fn(&mut Desk) -> &mut Desk; 4] = [
        |desk| desk.run(Command::Enter),
        |desk| desk.run(Command::Escape),
        |desk| desk.run(Command::HandTool),
        |desk| desk.click((12.0, 12.0)),
    ];
    for finish in finishers {
        let mut desk = Desk::icon("");
        desk.run(Command::PenTool).click((4.0, 4.0)).hold(SHIFT).click((11.0, 13.0)).hold(NONE);
        finish(&mut desk).expect(&pen_path("M4 4L12 12"));
    }
}

#[test]
fn undo_takes_back_one_node_and_a_lone_node_is_dropped() {
    let mut desk = Desk::icon("");
    desk.run(Command::PenTool).click((4.0, 4.0)).run(Command::Enter).expect("");
    desk.run(Command::PenTool)
        .click((4.0, 4.0))
        .click((8.0, 4.0))
        .click((9.0, 9.0))
        .run(Command::Undo)
        .run(Command::Enter);
    desk.expect(&pen_path("M4 4H8"));
}

#[test]
fn a_large_page_gets_whole_units_and_a_line_to_match() {
    let mut desk = Desk::open(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1024 1024"/>"#);
    desk.run(Command::PenTool).click((100.3, 99.8)).click((700.4, 300.1)).run(Command::Enter);
    desk.expect(&pen_path("M100 100L700 300").replace(r#"width="2""#, r#"width="8""#));
}
