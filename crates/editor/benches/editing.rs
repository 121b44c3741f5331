//! Times what the editor does in one frame, and whole edits, in large documents. Drawing isn't included.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use inkloom_document::Bundle;
use inkloom_editor::{Button, Command, Editor, EditorError, Message, Modifiers};
use kurbo::{Point, Size};

const FRAMES: u32 = 101;
const EDITS: u32 = 3;
/// The distance between paths, which lie in a square grid.
const PITCH: u32 = 20;

fn main() -> Result<(), EditorError> {
    for count in [10_000, 100_000] {
        let mut editor = Editor::open(&document(count), Box::new(Bundle::default()))?;
        editor.resize(Size::new(1280.0, 800.0));
        editor.send(Message::Zoom { x: 640.0, y: 400.0, factor: 4.0 / editor.view().as_coeffs()[0] });
        let editor = &mut editor;
        let report = |what: &str, milliseconds: f64| println!("editor, {count} paths: {what}: {milliseconds:.2} ms");

        // The first path is at the back, so picking it passes every other.
        let (inside, node) = (Point::new(9.0, 9.0), Point::new(2.0, 2.0));
        report("hover, a frame", median(FRAMES, |step| frame(editor, [move_to(editor, inside, step % 2)])));
        report("drag one path, a frame", drag(editor, inside));
        report("resize one path, a frame", drag(editor, node));
        run(editor, Command::NodesTool);
        report("drag one node, a frame", drag(editor, node));
        run(editor, Command::SelectTool);
        report("move one path, the whole edit", undone(editor, Command::NudgeRight));
        report(
            "select all",
            median(EDITS, |_| {
                run(editor, Command::Escape);
                run(editor, Command::SelectAll)
            }),
        );
        report("drag all, a frame", drag(editor, inside));
        report("move all, the whole edit", undone(editor, Command::NudgeRight));
        report("group all", undone(editor, Command::Group));
        report("delete all", undone(editor, Command::Delete));
    }
    Ok(())
}

fn document(count: u32) -> String {
    let columns = count.isqrt();
    let mut text = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}">"#, (columns + 2) * PITCH);
    for index in 0..count {
        let (x, y, color) = (index % columns * PITCH + 2, index / columns * PITCH + 2, index * 97 % 0xff_ffff);
        let data = format!("M{x} {y}c5 0 12 1 14 4s1 9-3 11-9 1-10-3z");
        _ = write!(text, "\n<path d=\"{data}\" fill=\"#{color:06x}\" stroke=\"#000\"/>");
    }
    text + "</svg>"
}

/// The milliseconds that the editor spends on some messages, and on all that the window then asks of it.
fn frame(editor: &mut Editor, messages: impl IntoIterator<Item = Message>) -> f64 {
    let start = Instant::now();
    messages.into_iter().for_each(|message| editor.send(message));
    let (_, update, _) = black_box((editor.overlay(), editor.take_update(), editor.take_changes()));
    assert_eq!(update.errors, [""; 0]);
    start.elapsed().as_secs_f64() * 1e3
}

fn run(editor: &mut Editor, command: Command) -> f64 {
    frame(editor, [Message::Command { command }])
}

fn undone(editor: &mut Editor, command: Command) -> f64 {
    median(EDITS, |_| {
        let milliseconds = run(editor, command);
        assert!(editor.document().undo_label().is_some());
        run(editor, Command::Undo);
        milliseconds
    })
}

/// Each `step` is far enough to pass to the next place that a drag snaps to.
fn move_to(editor: &Editor, from: Point, step: u32) -> Message {
    let Point { x, y } = editor.view() * Point::new(from.x - f64::from(step), from.y);
    Message::PointerMove { x, y, modifiers: Modifiers::default() }
}

fn drag(editor: &mut Editor, from: Point) -> f64 {
    let Point { x, y } = editor.view() * from;
    frame(editor, [Message::PointerDown { x, y, button: Button::Left, modifiers: Modifiers::default(), clicks: 1 }]);
    let milliseconds = median(FRAMES, |step| frame(editor, [move_to(editor, from, step + 1)]));
    assert!(editor.scene().root().bounds.is_some_and(|bounds| bounds.x0 < -50.0), "the drag took hold of nothing");
    frame(editor, [Message::PointerCancel]);
    milliseconds
}

fn median(runs: u32, run: impl FnMut(u32) -> f64) -> f64 {
    let mut times: Vec<f64> = (0..runs).map(run).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
