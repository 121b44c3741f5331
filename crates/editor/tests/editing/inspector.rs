use inkloom_editor::{Bounds, Cap, Command, Join, PaintState, Property};

use crate::desk::{AWKWARD, Desk};

fn fill(color: &str) -> Property {
    Property::Fill(Some(color.to_owned()))
}

#[test]
fn it_shows_what_is_really_drawn() {
    let mut desk = Desk::open(AWKWARD);
    assert_eq!(
        desk.select(&["classed"]).selection.fill,
        Some(PaintState::Color { color: "#ee6633".into(), opacity: 1.0 })
    );
    assert_eq!(desk.selection.bounds, Some(Bounds { x: 4.0, y: 4.0, width: 3.0, height: 3.0, rotation: 0.0 }));
    assert_eq!(desk.select(&["graded"]).selection.fill, Some(PaintState::Gradient));
    assert_eq!(desk.select(&["graded", "classed"]).selection.fill, Some(PaintState::Mixed));
    let turned = &desk.select(&["turned"]).selection;
    assert_eq!((&turned.fill, turned.stroke_width, turned.opacity), (&Some(PaintState::None), Some(0.5), Some(0.9)));
    assert_eq!(turned.bounds.unwrap().rotation, -15.0);
}

#[test]
fn paint_never_changes_a_shared_class_or_gradient() {
    let mut desk = Desk::open(AWKWARD);
    desk.select(&["classed", "graded"]).set(fill("teal"));
    let expected =
        AWKWARD.replace(r#"s:kind="box""#, r#"s:kind="box" style="fill:#008080""#).replace("url(#borrowed)", "#008080");
    assert_eq!(desk.saved(), expected);
}

#[test]
fn paint_on_a_group_reaches_its_shapes() {
    let mut desk = Desk::icon(
        r#"<g id="g" transform="scale(2)"><circle r="2" fill="red"/><path d="M0 0H4" style="stroke: blue"/></g>"#,
    );
    desk.select(&["g"]).set(Property::Fill(None)).set(Property::StrokeWidth(3.0)).set(Property::Cap(Cap::Round));
    desk.set(Property::Join(Join::Bevel)).set(Property::Stroke(Some("#0F0".into()))).set(Property::Opacity(0.5));
    desk.expect(concat!(
        r##"<g id="g" transform="scale(2)" opacity="0.5"><circle r="2" fill="none" stroke-width="1" stroke="#00ff00"/>"##,
        r##"<path d="M0 0H4" style="stroke: #00ff00" fill="none" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="bevel"/></g>"##,
    ));
    assert!(!desk.set(Property::Opacity(1.0)).body().contains("opacity"));
}

#[test]
fn a_scrub_shows_at_once_and_is_one_undo_step() {
    let before = r#"<rect id="a" width="4" height="4"/>"#;
    let mut desk = Desk::icon(before);
    desk.select(&["a"]).scrub(Property::Width(6.0)).scrub(Property::Width(7.0));
    assert_eq!((desk.selection.bounds.unwrap().width, desk.body()), (7.0, before.to_owned()));
    desk.set(Property::Width(8.0)).expect(r#"<rect id="a" width="8" height="4"/>"#).run(Command::Undo).expect(before);
    desk.scrub(fill("red")).run(Command::Escape).expect(before).expect_selected(&["a"]);
}

#[test]
fn a_scrub_that_is_never_ended_is_kept() {
    Desk::icon(r#"<rect id="a" width="4" height="4"/>"#)
        .select(&["a"])
        .scrub(fill("red"))
        .click((20.0, 20.0))
        .expect(r##"<rect id="a" width="4" height="4" fill="#ff0000"/>"##);
}

#[test]
fn positions_count_from_the_corner_of_the_page() {
    let mut desk = Desk::open(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -960 960 960"><circle id="a" cx="100" cy="-100" r="50"/></svg>"#,
    );
    desk.select(&["a"])
        .set(Property::X(0.0))
        .set(Property::Y(10.25))
        .expect(r#"<circle id="a" cx="50" cy="-899.75" r="50"/>"#);
}

#[test]
fn the_page_keeps_its_units() {
    let page = |width: &str, units: u32| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="50mm" viewBox="0 0 {units} 100"/>"#)
    };
    let mut desk = Desk::open(&page("100mm", 200));
    assert_eq!(desk.set(Property::PageWidth(50.0)).saved(), page("25mm", 50));
    assert_eq!((desk.document.page_width, desk.document.page_height), (50.0, 100.0));
}

#[test]
fn bad_values_are_refused_with_a_reason() {
    let mut desk = Desk::open(AWKWARD);
    desk.select(&["classed"]);
    for property in [
        fill("\"/><script>"),
        fill("url(#fixed)"),
        Property::Width(0.0),
        Property::X(f64::NAN),
        Property::PageHeight(-1.0),
        Property::StrokeWidth(1e300),
    ] {
        desk.errors.clear();
        assert_eq!(desk.set(property).errors.len(), 1);
        assert_eq!(desk.editor.document().to_string(), AWKWARD);
    }
}
