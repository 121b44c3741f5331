use inkloom_document::Bundle;
use inkloom_editor::{Button, Command, Message, Modifiers, Update};
use kurbo::{Point, Rect, Vec2};

use crate::desk::{AWKWARD, CTRL, Desk, NONE, SHIFT};

fn page_on_screen(desk: &Desk) -> Rect {
    desk.editor.view().transform_rect_bbox(desk.editor.scene().page())
}

#[test]
fn the_page_is_fitted_clear_of_the_bars() {
    let mut desk = Desk::open(AWKWARD);
    let page = page_on_screen(desk.send(Message::Covered { top: 50.0, right: 0.0, bottom: 250.0, left: 0.0 }));
    assert_eq!(page.center(), Point::new(400.0, 250.0));
    assert!((320.0..400.0).contains(&page.height()));
    desk.run(Command::ZoomToActualSize).run(Command::ZoomIn);
    assert_eq!((desk.status.zoom, page_on_screen(&desk).width()), (2.0, 48.0));
    assert_eq!(page_on_screen(desk.run(Command::ZoomToFit)), page);
    assert!(desk.select(&["corner"]).run(Command::ZoomToSelection).status.zoom > 150.0);
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_and_has_limits() {
    let mut desk = Desk::open(AWKWARD);
    let before = desk.editor.view().inverse() * Point::new(100.0, 200.0);
    for factor in [3.0, 1e300, 0.0, f64::NAN] {
        desk.send(Message::Zoom { x: 100.0, y: 200.0, factor });
        assert!((desk.editor.view() * before).distance(Point::new(100.0, 200.0)) < 1e-6);
        assert!((0.1..1e5).contains(&desk.status.zoom));
    }
}

#[test]
fn the_wheel_the_space_bar_and_the_middle_button_pan() {
    let mut desk = Desk::open(AWKWARD);
    let (before, unit) = (page_on_screen(&desk), desk.status.zoom);
    desk.send(Message::Pan { dx: 0.0, dy: 30.0 });
    desk.send(Message::Space { held: true })
        .press((5.0, 5.0))
        .move_to((6.0, 5.0))
        .release()
        .send(Message::Space { held: false });
    desk.press_with(Button::Middle, 1).move_to((7.0, 5.0)).release();
    assert_eq!((page_on_screen(&desk), desk.saved()), (before + Vec2::new(3.0 * unit, -30.0), AWKWARD.to_owned()));
}

#[test]
fn an_update_holds_only_what_changed() {
    let mut desk = Desk::open(AWKWARD);
    desk.press((19.0, 19.0)).move_to((18.0, 19.0));
    assert_eq!(desk.editor.take_update(), Update::default());
    desk.editor.send(Message::PointerMove { x: 300.0, y: 300.0, modifiers: NONE });
    let update = desk.editor.take_update();
    assert!(
        update.selection.is_some() && update == Update { selection: update.selection.clone(), ..Update::default() }
    );
}

#[test]
fn a_file_that_cannot_be_opened_leaves_the_old_one() {
    let mut desk = Desk::open(AWKWARD);
    assert!(
        desk.editor
            .replace_document("<svg>\n<g></svg>", Box::new(Bundle::default()))
            .unwrap_err()
            .to_string()
            .starts_with("line 2")
    );
    assert_eq!(desk.editor.document().to_string(), AWKWARD);
}

#[test]
fn a_refused_link_is_reported() {
    let document = Desk::icon(r#"<image href="../photo.png" width="4" height="4"/>"#).document;
    assert!(document.has_outside_links && document.warnings[0].contains("photo.png"));
}

#[test]
fn every_shortcut_runs_its_own_command_on_any_keyboard() {
    for command in Command::table() {
        assert!(
            command
                .shortcuts
                .iter()
                .all(|shortcut| Command::for_key(shortcut.key, "", shortcut.modifiers) == Some(command.id))
        );
    }
    assert_eq!(Command::for_key("!", "Digit1", SHIFT), Some(Command::ZoomToFit));
    assert_eq!(Command::for_key("я", "KeyZ", CTRL), Some(Command::Undo));
    assert_eq!(Command::for_key("z", "KeyY", Modifiers { shift: true, ..CTRL }), Some(Command::Redo));
    assert_eq!(Command::for_key("q", "KeyA", NONE), None);
}

#[test]
fn the_view_stays_still_when_a_page_with_no_size_follows_its_artwork() {
    let mut desk = Desk::open(r#"<svg xmlns="http://www.w3.org/2000/svg"><rect width="40" height="40"/></svg>"#);
    let view = desk.editor.view();
    assert_eq!(desk.drag((10.0, 10.0), (30.0, 10.0)).editor.view(), view);
}
