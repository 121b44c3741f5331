//! What happens between a press and its release. Each kind of gesture has a file, and owns what it began with.
//!
//! A gesture works out its whole effect from that beginning whenever the pointer, a modifier or the view changes.
//! Nothing accumulates, so modifiers can come and go, and cancelling is just not committing.

mod draw;
mod marquee;
mod nodes;
mod pen;
mod press;
mod transform;

use kurbo::Point;

pub(crate) use self::draw::Draw;
pub(crate) use self::marquee::Marquee;
pub(crate) use self::nodes::NodeDrag;
pub(crate) use self::pen::PenPress;
pub(crate) use self::press::Press;
pub(crate) use self::transform::{Motion, Transform};
use crate::error::Result;
use crate::{Button, Editor, Tool};

/// A press becomes a drag once it has gone this many CSS pixels, so that an unsteady click moves nothing.
const DRAG_DISTANCE: f64 = 3.0;

pub(crate) enum Gesture {
    /// With where the pointer last was, in CSS pixels.
    Pan {
        from: Point,
    },
    Press(Press),
    Marquee(Marquee),
    Transform(Transform),
    Nodes(NodeDrag),
    Draw(Draw),
    Pen(PenPress),
}

impl Editor {
    pub(crate) fn press(&mut self, button: Button, clicks: u32) -> Result {
        // A second press means that the release of the first was lost.
        self.cancel_gesture()?;
        self.finish_scrub()?;
        self.target = self.find_target();
        self.gesture = match (button, self.tool) {
            (Button::Right, _) => {
                Press::select_for_menu(self);
                None
            }
            _ if self.pointer.is_space_held => Some(Gesture::Pan { from: self.pointer.at }),
            (Button::Middle, _) | (_, Tool::Hand) => Some(Gesture::Pan { from: self.pointer.at }),
            (_, Tool::Select | Tool::Nodes) => Some(Gesture::Press(Press::begin(self, clicks))),
            (_, Tool::Rectangle | Tool::Ellipse) => Some(Gesture::Draw(Draw::begin(self))),
            (_, Tool::Pen) => PenPress::begin(self)?.map(Gesture::Pen),
        };
        Ok(())
    }

    /// Brings the gesture, if there is one, up to date with the pointer.
    pub(crate) fn drag(&mut self) -> Result {
        let Some(mut gesture) = self.gesture.take() else { return Ok(()) };
        if let Gesture::Press(press) = &gesture
            && self.has_left(press.origin)
        {
            gesture = press.to_drag(self);
        }
        let outcome = match &mut gesture {
            Gesture::Pan { from } => {
                self.viewport.pan(self.pointer.at - std::mem::replace(from, self.pointer.at));
                Ok(())
            }
            Gesture::Press(_) => Ok(()),
            Gesture::Marquee(marquee) => {
                marquee.drag(self);
                Ok(())
            }
            Gesture::Transform(transform) => transform.drag(self),
            Gesture::Nodes(nodes) => nodes.drag(self),
            Gesture::Draw(draw) => draw.drag(self),
            Gesture::Pen(pen) => pen.drag(self),
        };
        self.gesture = Some(gesture);
        outcome.or_else(|error| self.cancel_gesture().and(Err(error)))
    }

    pub(crate) fn release(&mut self) -> Result {
        self.drag()?;
        match self.gesture.take() {
            None | Some(Gesture::Pan { .. } | Gesture::Marquee(_)) => Ok(()),
            Some(Gesture::Press(press)) => {
                press.click(self);
                Ok(())
            }
            Some(Gesture::Transform(transform)) => transform.finish(self),
            Some(Gesture::Nodes(nodes)) => nodes.finish(self),
            Some(Gesture::Draw(draw)) => draw.finish(self),
            Some(Gesture::Pen(_)) if self.pen.closed => self.finish_path(),
            Some(Gesture::Pen(_)) => Ok(()),
        }
    }

    pub(crate) fn cancel_gesture(&mut self) -> Result {
        match self.gesture.take() {
            None | Some(Gesture::Pan { .. } | Gesture::Press(_)) => return Ok(()),
            Some(Gesture::Marquee(marquee)) => marquee.cancel(self),
            Some(Gesture::Transform(transform)) => transform.put_back(self),
            Some(Gesture::Pen(pen)) => pen.cancel(self),
            Some(Gesture::Nodes(_) | Gesture::Draw(_)) => {}
        }
        self.drawing.rewind()?;
        self.show_path()
    }

    /// Whether the pointer has gone far enough from `origin`, in the world, to be dragging.
    fn has_left(&self, origin: Point) -> bool {
        (self.view() * origin).distance(self.pointer.at) >= DRAG_DISTANCE
    }
}
