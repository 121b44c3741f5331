//! The cursor and the hint, which both come from what the tool is doing or would do.

use std::f64::consts::FRAC_PI_4;

use kurbo::Vec2;

use super::state::{Cursor, Status, Tool};
use crate::gesture::{Gesture, Motion};
use crate::target::Target;
use crate::{Command, Editor};

impl Editor {
    pub(super) fn status(&self) -> Status {
        let (cursor, hint) = match &self.gesture {
            Some(Gesture::Pan { .. }) => (Cursor::Grabbing, ""),
            Some(Gesture::Marquee(_)) => (Cursor::Default, "Shift adds to the selection. Ctrl reaches into groups."),
            Some(Gesture::Transform(transform)) => match transform.motion {
                Motion::Move => (Cursor::Default, "Shift keeps it straight. Alt leaves a copy. Ctrl stops snapping."),
                Motion::Scale(grip) => {
                    (self.resize_cursor(grip), "Shift keeps the proportions. Alt resizes from the centre.")
                }
                Motion::Rotate => (Cursor::Rotate, "Shift turns by 15°."),
            },
            Some(Gesture::Nodes(drag)) if drag.side.is_some() => {
                (Cursor::Move, "Alt moves this handle alone. Shift turns it by 45°. Ctrl stops snapping.")
            }
            Some(Gesture::Nodes(_)) => (Cursor::Move, "Shift keeps it straight. Ctrl stops snapping."),
            Some(Gesture::Pen(_)) => (Cursor::Pen, "Drag for a curve. Alt makes it a corner."),
            None if self.pointer.is_space_held => (Cursor::Grab, "Drag to pan."),
            None | Some(Gesture::Press(_) | Gesture::Draw(_)) => self.tool_status(),
        };
        let enabled = Command::all().filter(|&command| self.is_enabled(command)).collect();
        Status { tool: self.tool, cursor, hint, zoom: self.viewport.zoom(), enabled }
    }

    fn tool_status(&self) -> (Cursor, &'static str) {
        let pointing = match self.target {
            Target::Grip(grip) => self.resize_cursor(grip),
            Target::Turn => Cursor::Rotate,
            Target::Node(..) => Cursor::Move,
            Target::Nothing | Target::Leaf(_) => Cursor::Default,
        };
        let has_shape = self.selection.only_shape(self.document()).is_some();
        match self.tool {
            Tool::Select if self.selection.is_empty() => {
                (pointing, "Click or drag to select. Ctrl-click reaches into groups.")
            }
            Tool::Select if has_shape => (pointing, "Double-click to edit the nodes."),
            Tool::Select => (pointing, "Double-click to go into a group. Shift-click adds to the selection."),
            Tool::Nodes if has_shape => (pointing, "Drag nodes and handles. Enter finishes."),
            Tool::Nodes => (pointing, "Click a shape to edit its nodes."),
            Tool::Rectangle => (Cursor::Crosshair, "Drag to draw. Shift makes a square. Alt draws from the centre."),
            Tool::Ellipse => (Cursor::Crosshair, "Drag to draw. Shift makes a circle. Alt draws from the centre."),
            Tool::Pen if self.would_close_path() => (Cursor::PenClose, "Click to close the path."),
            Tool::Pen if self.is_drawing_path() => {
                (Cursor::Pen, "Click for a corner, drag for a curve. Enter finishes.")
            }
            Tool::Pen => (Cursor::Pen, "Click to start a path."),
            Tool::Hand => (Cursor::Grab, "Drag to pan."),
        }
    }

    /// The arrows nearest to the way that `grip` points on screen.
    fn resize_cursor(&self, grip: Vec2) -> Cursor {
        let turned = self.selection_box.frame.map_or(0.0, |frame| frame.rotation().to_radians());
        let eighths = ((grip.atan2() - turned) / FRAC_PI_4).round().rem_euclid(4.0);
        [Cursor::EwResize, Cursor::NwseResize, Cursor::NsResize, Cursor::NeswResize][eighths as usize]
    }
}
