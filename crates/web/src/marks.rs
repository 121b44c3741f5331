//! How the editor's overlay looks. The editor says what is where, and this gives it sizes and colours.

use inkloom_canvas::{Color, Figure, Mark, Pen};
use inkloom_editor::Cue;
use kurbo::{Circle, Line, Rect};

/// The side of a scaling handle, in CSS pixels.
const GRIP_SIDE: f64 = 8.0;
/// The radii of a node and of the end of its handle, in CSS pixels.
const NODE_RADIUS: f64 = 4.0;
const HANDLE_RADIUS: f64 = 3.0;
/// The alpha inside a marquee, low enough to leave the artwork clear.
const MARQUEE_ALPHA: u8 = 26;
const WHITE: Color = [255; 4];

pub(crate) fn marks(cues: Vec<Cue>, accent: Color) -> Vec<Mark> {
    let line = |figure, width| Mark { figure, fill: None, stroke: Some(Pen { color: accent, width }) };
    let filled = |figure, fill| Mark { fill: Some(fill), ..line(figure, 1.0) };
    let mut marks = Vec::with_capacity(cues.len());
    for cue in cues {
        let mark = match cue {
            Cue::Hovered(outline) => line(Figure::Path(outline), 2.0),
            Cue::Outline(outline) => line(Figure::Path(outline), 1.0),
            Cue::Box(area) => line(Figure::Rect(area), 1.0),
            Cue::Marquee(area) => filled(Figure::Rect(area), [accent[0], accent[1], accent[2], MARQUEE_ALPHA]),
            Cue::Grip(at) => filled(Figure::Rect(Rect::from_center_size(at, (GRIP_SIDE, GRIP_SIDE))), WHITE),
            Cue::Node { at, selected: false } => filled(Figure::Disc(Circle::new(at, NODE_RADIUS)), WHITE),
            Cue::Node { at, selected: true } => Mark {
                figure: Figure::Disc(Circle::new(at, NODE_RADIUS + 0.5)),
                fill: Some(accent),
                stroke: Some(Pen { color: WHITE, width: 1.0 }),
            },
            Cue::Handle { node, end } => {
                marks.push(line(Figure::Line(Line::new(node, end)), 1.0));
                filled(Figure::Disc(Circle::new(end, HANDLE_RADIUS)), WHITE)
            }
        };
        marks.push(mark);
    }
    marks
}
