//! Random edits on real dialects. The oracles are the original bytes, a mirror, and a scene resolved from scratch.

use std::fmt::Write;

use inkloom_document::scene::{Content, Item};
use inkloom_document::{Change, Disk, Document, Edit, Kind, NodeKey, Scene};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{EXPORTS, parse};

const ATTRIBUTES: [(&str, &str); 14] = [
    ("paint-order", "markers"),
    ("marker-start", "url(#dot)"),
    ("fill", "teal"),
    ("fill", "url(#added)"),
    ("stroke", "#123"),
    ("opacity", "0.5"),
    ("transform", "rotate(30 4 4)"),
    ("display", "none"),
    ("x", "5"),
    ("class", "st1"),
    ("id", "path-1"),
    ("filter", "blur(1px)"),
    ("clip-path", "url(#half)"),
    ("inkloom:name", "<&>"),
];

const MARKUP: [&str; 7] = [
    r#"<circle r="3"/>"#,
    "<g/>",
    r##"<g fill="red"><path d="M0 0H9V9Z"/><use xlink:href="#box"/></g>"##,
    r#"<linearGradient id="added"><stop stop-color="red"/><stop offset="1"/></linearGradient>"#,
    r#"<inkloom:guide pixels="a" x="0" y="0" width="9" height="9"/>"#,
    "<style>rect { stroke: blue }</style>",
    "<style>circle + rect { stroke: green }</style>",
];

#[derive(Clone, Debug)]
enum Action {
    Set(Index, (&'static str, &'static str), bool),
    Insert(Index, Index, &'static str),
    Remove(Index),
    Move(Index, Index, Index),
    Copy(Index, Index, Index),
    Rename(Index),
    Commit,
    Discard,
    Undo,
    Redo,
}

fn action() -> impl Strategy<Value = Action> {
    let index = any::<Index>;
    prop_oneof![
        6 => (index(), select(&ATTRIBUTES[..]), prop::bool::weighted(0.8)).prop_map(|(a, b, c)| Action::Set(a, b, c)),
        3 => (index(), index(), select(&MARKUP[..])).prop_map(|(a, b, c)| Action::Insert(a, b, c)),
        2 => index().prop_map(Action::Remove),
        3 => (index(), index(), index()).prop_map(|(a, b, c)| Action::Move(a, b, c)),
        2 => (index(), index(), index()).prop_map(|(a, b, c)| Action::Copy(a, b, c)),
        1 => index().prop_map(Action::Rename),
        6 => Just(Action::Commit),
        3 => select(vec![Action::Discard, Action::Undo, Action::Redo]),
    ]
}

fn act(document: &mut Document, action: &Action) -> Option<Change> {
    let all: Vec<NodeKey> = document.subtree(NodeKey::ROOT).collect();
    let place = |parent: &Index, before: &Index| {
        let containers: Vec<_> = all.iter().copied().filter(|&key| document[key].kind() == Kind::Container).collect();
        let parent = *parent.get(&containers);
        (parent, *before.get(&document[parent].children().map(Some).chain([None]).collect::<Vec<_>>()))
    };
    let edit = match action {
        Action::Set(node, (name, value), true) => Edit::set(*node.get(&all), name, *value),
        Action::Set(node, (name, _), false) => Edit::unset(*node.get(&all), name),
        Action::Insert(parent, before, markup) => {
            let (parent, before) = place(parent, before);
            Edit::Insert { parent, before, markup: (*markup).into() }
        }
        Action::Remove(node) => Edit::Remove { node: *node.get(&all) },
        Action::Move(node, parent, before) => {
            let (parent, before) = place(parent, before);
            Edit::Move { node: *node.get(&all), parent, before }
        }
        Action::Copy(node, parent, before) => {
            let (parent, before) = place(parent, before);
            Edit::Copy { node: *node.get(&all), parent, before }
        }
        Action::Rename(node) => Edit::Rename { node: *node.get(&all), name: "ellipse".into() },
        Action::Commit => return document.commit("Edit").map(Change::Apply),
        Action::Discard => {
            document.discard();
            return None;
        }
        Action::Undo => return document.undo().then_some(Change::Undo),
        Action::Redo => return document.redo().then_some(Change::Redo),
    };
    // A refused edit discards the draft, which is one more thing to get right.
    document.draft([edit]).ok();
    None
}

/// All that decides how an item is drawn. usvg numbers the paints that it copies, so their ids are left out.
fn describe(item: &Item, out: &mut String) -> std::fmt::Result {
    write!(out, "{:?} {:?} {:?} ", item.key, item.transform, item.bounds)?;
    match &*item.content {
        Content::Shape(shape) => {
            let paints = format!("{:?}", (shape.path.is_visible(), shape.path.fill(), shape.path.stroke()));
            let without_ids: String = paints.split('"').step_by(2).collect();
            writeln!(out, "{} {without_ids}", shape.outline.to_svg())
        }
        Content::Group(group) => {
            writeln!(out, "{:?} {{", (group.opacity, group.blend_mode, group.effect.is_some()))?;
            let clip = group.clip.iter().map(|clip| &clip.shapes);
            clip.chain(&group.children).try_for_each(|child| describe(child, out))?;
            writeln!(out, "}}")
        }
        other => writeln!(out, "{other:?}"),
    }
}

fn description(scene: &Scene, document: &Document) -> String {
    let mut out = format!("{:?} {:?}\n", scene.page(), Vec::from_iter(scene.guides(document)));
    describe(scene.root(), &mut out).expect("a string is writable");
    out
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mirror_keeps_up_and_undo_restores_every_byte(text in select(&EXPORTS[..]), actions in prop::collection::vec(action(), 1..40)) {
        let (mut document, mut mirror) = (parse(text), parse(text));
        for action in actions.iter().chain([&Action::Commit]) {
            if let Some(change) = act(&mut document, action) {
                mirror.replay(serde_json::from_str(&serde_json::to_string(&change)?)?)?;
            }
        }
        let edited = document.to_string();
        prop_assert_eq!(&mirror.to_string(), &edited);
        prop_assert_eq!(&parse(&edited).to_string(), &edited);
        while document.undo() {}
        prop_assert_eq!(document.to_string(), text);
    }

    #[test]
    fn a_refreshed_scene_equals_a_full_resolve(text in select(&EXPORTS[..]), batches in prop::collection::vec(prop::collection::vec(action(), 1..4), 1..12)) {
        let (mut document, disk) = (parse(text), Disk::default());
        let mut scene = Scene::new(&document, &disk)?;
        for batch in &batches {
            for action in batch {
                act(&mut document, action);
            }
            let touched = document.take_touched();
            scene.refresh(&document, touched, &disk)?;
            let (refreshed, full) = (description(&scene, &document), description(&Scene::new(&document, &disk)?, &document));
            let difference = refreshed.lines().zip(full.lines()).find(|(a, b)| a != b);
            prop_assert!(refreshed == full, "{:#?}\n{}", difference, document);
        }
    }
}
