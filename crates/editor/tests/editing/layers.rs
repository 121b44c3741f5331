use inkloom_document::NodeKey;
use inkloom_editor::{Command, DropPlace, LayerAction, Message};

use crate::desk::{AWKWARD, Desk, SHIFT, icon_text};

fn dots(ids: &str) -> String {
    ids.chars().map(|id| format!(r#"<circle id="{id}" r="1"/>"#)).collect()
}

fn rows(desk: &Desk) -> Vec<String> {
    desk.layers.rows.iter().map(|row| format!("{}{}", " ".repeat(row.depth as usize), row.name)).collect()
}

fn drop_on(desk: &Desk, id: &str, place: DropPlace) -> LayerAction {
    LayerAction::Drop { target: desk.key(id), place }
}

#[test]
fn rows_are_named_and_open_to_show_the_selection() {
    let mut desk = Desk::icon(
        r#"<defs/><rect width="1" height="1" fill="red"/><g data-name="Face"><circle id="eye" r="1"/><path d="M0 0"><title> Mouth </title></path></g>"#,
    );
    assert_eq!(rows(&desk), ["Face", "Rectangle"]);
    assert_eq!(desk.layers.rows[1].swatch.as_deref(), Some("#ff0000"));
    assert_eq!(rows(desk.select(&["eye"])), ["Face", " Mouth", " eye", "Rectangle"]);
    desk.send(Message::ShowLayers { start: 1, count: 1 });
    assert_eq!((rows(&desk), desk.layers.total, desk.layers.first_selected), (vec![" Mouth".to_owned()], 4, Some(2)));
}

#[test]
fn shift_selects_a_run_of_rows() {
    Desk::icon(&dots("abcde"))
        .select(&["d"])
        .row("b", LayerAction::Select { modifiers: SHIFT })
        .expect_selected(&["b", "c", "d"]);
}

#[test]
fn a_name_stays_text() {
    let mut desk = Desk::icon(&dots("a"));
    desk.row("a", LayerAction::Rename { name: "<b> & \"c\"".into() });
    assert_eq!(rows(&Desk::open(&desk.saved())), ["<b> & \"c\""]);
    desk.row("a", LayerAction::Rename { name: " ".into() }).expect(&dots("a"));
}

#[test]
fn hiding_and_locking_come_off_without_a_trace() {
    let mut desk = Desk::icon(&dots("a"));
    desk.row("a", LayerAction::Hide { hidden: true }).row("a", LayerAction::Lock { locked: true });
    desk.expect(r#"<circle id="a" r="1" display="none" inkloom:locked="true"/>"#);
    assert!(desk.layers.rows[0].hidden && desk.layers.rows[0].locked);
    desk.row("a", LayerAction::Hide { hidden: false }).row("a", LayerAction::Lock { locked: false }).expect(&dots("a"));
}

#[test]
fn ordering_moves_the_selection_past_the_rest() {
    for (command, order) in [
        (Command::BringForward, "acbedf"),
        (Command::BringToFront, "acefbd"),
        (Command::SendBackward, "badcef"),
        (Command::SendToBack, "bdacef"),
    ] {
        Desk::icon(&dots("abcdef")).select(&["d", "b"]).run(command).expect(&dots(order));
    }
    assert_eq!(Desk::icon(&dots("ab")).select(&["b"]).run(Command::BringToFront).document.undo, None);
}

#[test]
fn rows_are_dragged_together_and_a_drop_in_place_is_no_step() {
    let mut desk = Desk::icon(&dots("abcd"));
    let (above_a, below_a) = (drop_on(&desk, "a", DropPlace::Above), drop_on(&desk, "a", DropPlace::Below));
    assert_eq!(desk.row("b", above_a.clone()).document.undo, None);
    desk.select(&["b", "d"]).row("d", above_a).expect(&dots("abdc")).row("c", below_a).expect(&dots("cabd"));
}

#[test]
fn a_layer_dragged_into_or_out_of_a_group_looks_the_same() {
    let text = AWKWARD.replace(r#" opacity=".9""#, "");
    let mut desk = Desk::open(&text);
    let (inside, outside) = (drop_on(&desk, "turned", DropPlace::Inside), drop_on(&desk, "corner", DropPlace::Above));
    desk.row("percent", inside).row("dashed", outside).expect_look(&text);
    assert_eq!(desk.mirror[desk.key("dashed")].parent(), Some(NodeKey::ROOT));
    assert_eq!(desk.mirror[desk.key("percent")].parent(), Some(desk.key("turned")));
}

#[test]
fn grouping_and_ungrouping_are_inverses() {
    let mut desk = Desk::icon(&dots("abcd"));
    desk.select(&["a", "c"]).run(Command::Group).expect(&format!(
        r#"{}<g inkloom:name="Group">{}</g>{}"#,
        dots("b"),
        dots("ac"),
        dots("d")
    ));
    desk.run(Command::Ungroup).expect(&dots("bacd")).expect_selected(&["a", "c"]);
    Desk::open(AWKWARD).select(&["all"]).run(Command::Ungroup).run(Command::Ungroup).expect_look(AWKWARD);
}

#[test]
fn a_clipped_group_is_not_ungrouped() {
    let body = format!(r#"<clipPath id="k">{}</clipPath><g id="g" clip-path="url(#k)">{}</g>"#, dots("a"), dots("b"));
    let mut desk = Desk::icon(&body);
    assert_eq!(desk.select(&["g"]).run(Command::Ungroup).body(), body);
    assert_eq!(desk.errors, ["“g” has a clip, a mask or a filter, which ungrouping would lose"]);
}

#[test]
fn a_duplicate_has_ids_of_its_own_and_the_same_look() {
    let mut desk = Desk::open(AWKWARD);
    desk.select(&["all"]).run(Command::Duplicate).expect_selected(&["all-2"]);
    assert_eq!(desk.mirror[desk.key("copy-2")].attribute("xlink:href"), Some("#named-2"));
    desk.select(&["all"]).run(Command::Delete).expect_look(AWKWARD);
}

#[test]
fn deleting_a_group_spares_definitions_that_others_use() {
    let gradient = r#"<defs><linearGradient id="sky"><stop/></linearGradient></defs>"#;
    let user = r#"<rect width="4" height="4" fill="url(#sky)"/>"#;
    let delete = |body: String| Desk::icon(&body).select(&["g"]).run(Command::Delete).body();
    assert_eq!(delete(format!(r#"<g id="g">{gradient}</g>{user}"#)), format!("{user}{gradient}"));
    assert_eq!(delete(format!(r#"<g id="g">{gradient}{user}</g>"#)), "");
}

#[test]
fn undo_and_redo_bring_the_selection_back() {
    let mut desk = Desk::icon(&dots("abc"));
    desk.select(&["a", "b"]).run(Command::Delete).run(Command::Undo).expect_selected(&["a", "b"]);
    assert_eq!((desk.document.state, desk.document.redo.as_deref()), (0, Some("Delete")));
    desk.run(Command::Redo).expect_selected(&[]).expect(&dots("c"));
}

#[test]
fn ungrouping_keeps_what_a_rule_or_a_blend_mode_gave() {
    let text = icon_text(concat!(
        r#"<style>.card rect { fill: lime }</style><rect width="12" height="12" fill="red"/>"#,
        r#"<g id="g" class="card" style="mix-blend-mode:screen"><g><rect x="6" width="12" height="12"/></g></g>"#,
    ));
    Desk::open(&text).select(&["g"]).run(Command::Ungroup).expect_look(&text);
}

#[test]
fn nothing_is_dropped_where_a_switch_would_hide_it() {
    let body = format!(r#"<switch><g id="art">{}</g></switch>"#, dots("ab"));
    let mut desk = Desk::icon(&body);
    let beside = drop_on(&desk, "art", DropPlace::Below);
    assert_eq!((desk.row("a", beside).body(), &*desk.errors[0]), (body, "a layer can't go there"));
}
