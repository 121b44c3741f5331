//! Dragging out a rectangle or an ellipse.

use kurbo::{Point, Rect, Vec2};

use crate::edit::shape::{self, NewShape};
use crate::error::Result;
use crate::{Editor, Tool};

/// A click with no drag makes a shape this part of the page's shorter side.
const CLICKED_SIZE: f64 = 1.0 / 3.0;

pub(crate) struct Draw {
    origin: Point,
    /// In the world, once the press has become a drag.
    pub area: Option<Rect>,
}

impl Draw {
    pub fn begin(editor: &mut Editor) -> Self {
        editor.select([]);
        Self { origin: editor.pointer_in_world(), area: None }
    }

    pub fn drag(&mut self, editor: &mut Editor) -> Result {
        if self.area.is_none() && !editor.has_left(self.origin) {
            return Ok(());
        }
        let (step, modifiers) = (editor.step(), editor.pointer.modifiers);
        let start = step.snap_point(self.origin);
        let reach = step.snap_point(editor.pointer_in_world()) - start;
        let shortest = if modifiers.shift { reach.x.abs().max(reach.y.abs()) } else { 0.0 }.max(step.0);
        let [x, y] = [reach.x, reach.y].map(|side| side.abs().max(shortest).copysign(side));
        let reach = Vec2::new(x, y);
        let area = Rect::from_points(if modifiers.alt { start - reach } else { start }, start + reach);
        self.area = Some(area);
        let (parent, shape) = (editor.drawing.home(), new_shape(editor.tool, area));
        editor.drawing.show(|draft| shape::add(draft, parent, &shape).map(drop))
    }

    pub fn finish(self, editor: &mut Editor) -> Result {
        let area = self.area.unwrap_or_else(|| {
            let step = editor.step();
            let half = step.snap(editor.scene().page().size().min_side() * CLICKED_SIZE / 2.0).max(step.0);
            Rect::from_center_size(step.snap_point(self.origin), (2.0 * half, 2.0 * half))
        });
        let (parent, tool) = (editor.drawing.home(), std::mem::take(&mut editor.tool));
        let label = if tool == Tool::Ellipse { "Draw ellipse" } else { "Draw rectangle" };
        editor.commit_and_select(label, |draft| Ok(vec![shape::add(draft, parent, &new_shape(tool, area))?]))
    }
}

fn new_shape(tool: Tool, area: Rect) -> NewShape {
    if tool == Tool::Ellipse { NewShape::Ellipse(area) } else { NewShape::Rectangle(area) }
}
