//! Whatever the designer and the assist do, in whatever order, nothing is lost and nothing drifts apart.

use inkloom_document::{Bundle, NodeKey, Scene};
use inkloom_editor::{Button, Cap, Command, DropPlace, LayerAction, Message, Modifiers, Property};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::assist::{add_guide, artwork};
use crate::desk::{AWKWARD, Desk, NONE};

#[derive(Clone, Debug)]
enum Action {
    Press((f64, f64), u32),
    Move((f64, f64)),
    Release,
    Drag((f64, f64), (f64, f64)),
    /// From a corner of the selection, or from just outside it.
    DragCorner(f64, (f64, f64)),
    Hold(Modifiers),
    /// Of the latest guide if there is one; as a preview if `true`.
    Trace(bool),
    Send(Message),
}

fn key() -> impl Strategy<Value = NodeKey> {
    (0..70_u32).prop_map(|index| serde_json::from_value(index.into()).unwrap())
}

fn message() -> impl Strategy<Value = Message> {
    let places = select(vec![DropPlace::Above, DropPlace::Below, DropPlace::Inside]);
    let row = prop_oneof![
        modifiers().prop_map(|modifiers| LayerAction::Select { modifiers }),
        any::<bool>().prop_map(|hidden| LayerAction::Hide { hidden }),
        any::<bool>().prop_map(|locked| LayerAction::Lock { locked }),
        "[a<&\" ]{0,4}".prop_map(|name| LayerAction::Rename { name }),
        (key(), places).prop_map(|(target, place)| LayerAction::Drop { target, place }),
    ];
    let numbers = [
        Property::X,
        Property::Width,
        Property::Height,
        Property::Rotation,
        Property::StrokeWidth,
        Property::Opacity,
        Property::PageWidth,
    ];
    let property = prop_oneof![
        (select(numbers.to_vec()), -2.0..30.0).prop_map(|(property, value)| property(value)),
        select(vec![Property::Fill(None), Property::Stroke(Some("#12345680".into())), Property::Cap(Cap::Square)]),
    ];
    let art = artwork(
        48,
        r#"<clipPath id="window"><circle r="30"/></clipPath><path d="M4 4H40V40Z" clip-path="url(#window)"/>"#,
        None,
    );
    let others = vec![
        add_guide(),
        Message::Place { candidate: art.clone() },
        Message::Preview { candidate: Some(art) },
        Message::Preview { candidate: None },
        Message::PointerCancel,
        Message::Pan { dx: 30.0, dy: 0.0 },
    ];
    prop_oneof![
        5 => select(Command::all().collect::<Vec<_>>()).prop_map(|command| Message::Command { command }),
        3 => (key(), row).prop_map(|(key, action)| Message::Layer { key, action }),
        2 => (property, any::<bool>()).prop_map(|(property, live)| Message::Set { property, live }),
        2 => select(others),
    ]
}

fn modifiers() -> impl Strategy<Value = Modifiers> {
    prop_oneof![Just(NONE), any::<[bool; 3]>().prop_map(|[shift, alt, ctrl]| Modifiers { shift, alt, ctrl })]
}

fn action() -> impl Strategy<Value = Action> {
    let at = || (3..21, 3..21).prop_map(|(x, y)| (f64::from(x), f64::from(y)));
    prop_oneof![
        2 => (at(), 1..3_u32).prop_map(|(at, clicks)| Action::Press(at, clicks)),
        2 => at().prop_map(Action::Move),
        3 => Just(Action::Release),
        4 => (at(), at()).prop_map(|(from, to)| Action::Drag(from, to)),
        2 => (select(vec![0.0, 0.5]), at()).prop_map(|(outside, to)| Action::DragCorner(outside, to)),
        1 => modifiers().prop_map(Action::Hold),
        1 => any::<bool>().prop_map(Action::Trace),
        14 => message().prop_map(Action::Send),
    ]
}

fn perform(desk: &mut Desk, action: Action) {
    match action {
        Action::Press(at, clicks) => desk.move_to(at).press_with(Button::Left, clicks),
        Action::Move(at) => desk.move_to(at),
        Action::Release => desk.release(),
        Action::Drag(from, to) => desk.drag(from, to),
        Action::DragCorner(outside, to) => {
            desk.drag(desk.selection.bounds.map_or(to, |bounds| (bounds.x - outside, bounds.y - outside)), to)
        }
        Action::Hold(modifiers) => desk.hold(modifiers),
        Action::Trace(is_preview) => {
            let candidate = artwork(96, r#"<circle r="50"/>"#, desk.added_guides.last().map(|guide| guide.key));
            desk.send(if is_preview {
                Message::Preview { candidate: Some(candidate) }
            } else {
                Message::Place { candidate }
            })
        }
        Action::Send(message) => desk.send(message),
    };
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn it_is_mirrored_and_drawn_truly_and_undone_byte_for_byte(actions in prop::collection::vec(action(), 1..60)) {
        let mut desk = Desk::open(AWKWARD);
        actions.into_iter().for_each(|action| perform(&mut desk, action));
        desk.release().send(Message::Preview { candidate: None }).run(Command::Escape).run(Command::Escape);
        let edited = desk.saved();
        prop_assert_eq!(&desk.editor.document().to_string(), &edited);
        prop_assert!(!edited.contains("NaN") && !edited.contains("inf"), "{}", edited);

        let fresh = Scene::new(&desk.mirror, &Bundle::default()).unwrap();
        for key in desk.mirror.subtree(NodeKey::ROOT) {
            let [kept, fresh] = [desk.editor.scene(), &fresh].map(|scene| scene.item(key).and_then(|item| item.bounds));
            prop_assert_eq!(kept, fresh, "{}", desk.mirror.markup(key));
        }

        let steps = std::iter::from_fn(|| desk.document.undo.is_some().then(|| _ = desk.run(Command::Undo))).count();
        prop_assert_eq!(desk.editor.document().to_string(), AWKWARD);
        prop_assert_eq!(desk.saved(), AWKWARD);
        (0..steps).for_each(|_| _ = desk.run(Command::Redo));
        prop_assert_eq!(desk.saved(), edited);
    }
}
