use inkloom_document::NodeKey;
use inkloom_editor::{Artwork, Command, Editor, Message, Property};

use crate::desk::{CTRL, Desk, NONE, icon_text};

const BOX: &str = r#"<rect id="box" x="1" y="1" width="4" height="4"/>"#;
const LINE: &str = r#"<path d="M4 12h16" stroke="black" stroke-width="2" inkloom:set="lucide" inkloom:license="ISC"/>"#;

pub fn artwork(side: u32, body: &str, guide: Option<NodeKey>) -> Artwork {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkloom="urn:inkloom:1" viewBox="0 0 {side} {side}">{body}</svg>"#
    );
    Artwork { svg, name: "Art".into(), guide, painting: None }
}

pub fn add_guide() -> Message {
    Message::AddGuide { id: "pixels".to_owned().into(), width: 96, height: 96, name: "logo.png".into() }
}

fn place(candidate: Artwork) -> Message {
    Message::Place { candidate }
}

fn preview(candidate: Artwork) -> Message {
    Message::Preview { candidate: Some(candidate) }
}

fn placed(body: &str) -> String {
    format!(r#"<g inkloom:name="Art">{body}</g>"#)
}

/// An empty document with a guide in it, and a trace of that guide as a square of some `side`.
fn guided() -> (Desk, impl Fn(u32) -> Artwork) {
    let mut desk = Desk::open(Editor::BLANK);
    let guide = desk.send(add_guide()).added_guides[0].key;
    (desk, move |side| artwork(96, &format!(r#"<path d="M8 8h{side}v{side}H8z"/>"#), Some(guide)))
}

#[test]
fn an_icon_lands_as_one_selected_group_and_keeps_its_credit() {
    let mut desk = Desk::icon(BOX);
    desk.send(place(artwork(24, LINE, None))).expect(&format!("{BOX}{}", placed(LINE)));
    assert_eq!((&*desk.selection.name, &*desk.selection.credits[0].license), ("Art", "ISC"));
    desk.run(Command::Duplicate).set(Property::Width(8.0)).set(Property::Rotation(10.0)).run(Command::Ungroup);
    assert_eq!(desk.body().matches(r#"inkloom:set="lucide" inkloom:license="ISC""#).count(), 2);
    assert_eq!(desk.document.credited_sets, ["lucide"]);
    assert_eq!(Desk::icon(BOX).send(place(artwork(24, LINE, None))).run(Command::Undo).saved(), icon_text(BOX));
}

#[test]
fn another_size_is_baked_in_strokes_and_all() {
    Desk::icon("")
        .send(place(artwork(48, LINE, None)))
        .expect(&placed(&LINE.replace("M4 12h16", "M2 6h8").replace(r#"h="2""#, r#"h="1""#)));
}

#[test]
fn ids_and_inherited_paint_do_not_leak_in() {
    let paint = |color: &str, x: u32| {
        format!(
            r#"<linearGradient id="a"><stop stop-color="{color}"/></linearGradient><rect x="{x}" width="8" height="8" fill="url(#a)"/>"#
        )
    };
    let mut desk = Desk::open(&icon_text(&paint("red", 0)).replace("viewBox", r#"stroke="blue" viewBox"#));
    desk.send(place(artwork(24, &paint("lime", 12), None)));
    desk.expect_look(&icon_text(
        r#"<rect width="8" height="8" fill="red" stroke="blue"/><rect x="12" width="8" height="8" fill="lime"/>"#,
    ));
}

#[test]
fn a_preview_is_drawn_and_nothing_more() {
    let mut desk = Desk::icon(BOX);
    desk.send(preview(artwork(24, LINE, None))).click((12.0, 12.0)).expect_selected(&[]);
    assert_eq!(
        (desk.editor.scene().root().bounds.unwrap().x1, desk.layers.total, desk.body()),
        (21.0, 1, BOX.to_owned())
    );
    desk.drag((2.0, 2.0), (3.0, 2.0));
    assert_eq!((desk.editor.scene().root().bounds.unwrap().x1, desk.document.credited_sets.len()), (21.0, 0));
    desk.send(Message::Preview { candidate: None }).expect(&BOX.replace(r#"x="1""#, r#"x="2""#));
}

#[test]
fn a_painted_guide_shows_under_a_preview_and_is_not_placed() {
    let painted = |body| Artwork { painting: Some("sketch".to_owned().into()), ..artwork(192, body, None) };
    let guides = |desk: &Desk| desk.editor.scene().guides(desk.editor.document()).count();
    let mut desk = Desk::icon(BOX);
    assert_eq!(guides(desk.send(preview(painted(""))).send(preview(painted(LINE)))), 1);
    assert_eq!((desk.document.guides.len(), desk.body()), (0, BOX.to_owned()));
    assert_eq!((guides(desk.send(place(painted(LINE)))), desk.errors.len()), (0, 0));
}

#[test]
fn a_result_that_arrives_during_a_drag_waits_for_it() {
    let mut desk = Desk::icon(BOX);
    desk.press((2.0, 2.0))
        .move_to((3.0, 2.0))
        .send(preview(artwork(24, LINE, None)))
        .send(place(artwork(24, LINE, None)));
    let moved = BOX.replace(r#"x="1""#, r#"x="9""#);
    desk.move_to((10.0, 2.0)).release().expect(&format!("{moved}{}", placed(LINE))).run(Command::Undo).expect(&moved);
}

#[test]
fn a_result_that_arrives_between_the_pens_clicks_lands_under_the_path() {
    let mut desk = Desk::icon("");
    desk.run(Command::PenTool).click((2.0, 2.0)).click((8.0, 2.0)).send(place(artwork(24, LINE, None)));
    assert_eq!(desk.body(), placed(LINE));
    assert!(desk.click((8.0, 8.0)).run(Command::Enter).body().contains(r#"</g><path d="M2 2H8V8""#));
}

#[test]
fn an_empty_page_takes_the_images_size_and_any_other_fits_it() {
    let guide = |side: u32| {
        format!(
            r#"<g inkloom:name="logo.png"><inkloom:guide pixels="pixels" x="0" y="0" width="{side}" height="{side}"/></g>"#
        )
    };
    let (mut desk, _) = guided();
    assert_eq!(desk.expect(&guide(96)).document.page_width, 96.0);
    assert_eq!(desk.selection.guide.as_ref(), desk.added_guides.first());
    assert_eq!(desk.document.guides, desk.added_guides);
    assert_eq!(desk.run(Command::Undo).saved(), Editor::BLANK);
    Desk::icon(BOX).send(add_guide()).expect(&format!("{BOX}{}", guide(24)));
}

#[test]
fn a_trace_replaces_the_last_unless_that_was_edited() {
    let (mut desk, trace) = guided();
    desk.send(place(trace(20))).send(preview(trace(25))).send(place(trace(30)));
    assert!(desk.body().ends_with(&format!("/>{}</g>", placed(r#"<path d="M8 8h30v30H8z"/>"#))));
    assert_eq!(desk.selection.guide.as_ref(), desk.added_guides.first());
    desk.run(Command::NudgeRight).send(place(trace(40))).send(place(trace(50)));
    assert_eq!(desk.body().matches("<path").count(), 2);
    assert!(desk.body().contains("M9 8h30") && desk.body().contains("M8 8h50"));
}

#[test]
fn a_trace_lands_where_its_guide_now_is() {
    let (mut desk, trace) = guided();
    desk.send(place(trace(20)))
        .hold(CTRL)
        .click((80.0, 80.0))
        .hold(NONE)
        .set(Property::Width(48.0))
        .set(Property::X(40.0));
    let bounds = desk.send(place(trace(40))).selection.bounds.unwrap();
    assert_eq!([bounds.x, bounds.y, bounds.width, bounds.height], [44.0, 8.0, 20.0, 40.0]);
}

#[test]
fn a_guide_moves_with_its_trace_and_is_never_in_the_way() {
    let (mut desk, trace) = guided();
    desk.send(place(trace(20))).run(Command::Escape);
    assert_eq!(desk.drag((90.0, 90.0), (20.0, 20.0)).selection.name, "Art");
    assert_eq!(desk.click((80.0, 80.0)).selection.name, "logo.png");
    desk.drag((80.0, 80.0), (85.0, 80.0));
    assert_eq!(desk.click((20.0, 20.0)).selection.bounds.unwrap().x, 13.0);
    assert_eq!(desk.send(place(trace(30))).body().matches("<path").count(), 1);
}

#[test]
fn a_result_that_cannot_land_says_why_and_changes_nothing() {
    let (mut desk, trace) = guided();
    let before = desk.send(preview(trace(20))).run(Command::Delete).saved();
    desk.send(place(trace(20))).send(place(artwork(24, "<path", None)));
    assert_eq!((desk.errors.len(), &*desk.errors[0]), (2, "the image that this was traced from has been deleted"));
    assert_eq!((desk.editor.document().to_string(), desk.saved()), (before.clone(), before));
}

#[test]
fn a_candidate_is_indented_like_the_rest_of_the_file() {
    let saved = Desk::open(Editor::BLANK).send(place(artwork(24, &format!("\n  {LINE}\n"), None))).saved();
    assert!(saved.ends_with(&format!(">\n  <g inkloom:name=\"Art\">\n    {LINE}\n  </g>\n</svg>\n")), "{saved}");
}
