//! Editing a shape's nodes: dragging them or one handle, nudging them and deleting them.

use std::collections::BTreeSet;

use inkloom_geometry::{NodeIndex, NodePath, Side};
use kurbo::{Point, Vec2};

use crate::Editor;
use crate::edit::{Draft, arrange, shape};
use crate::error::Result;
use crate::grid::constrain;
use crate::target::EditedShape;

pub(crate) struct NodeDrag {
    origin: Point,
    grabbed: NodeIndex,
    /// The handle that is held, if it isn't the node itself.
    pub side: Option<Side>,
    start: NodePath,
    /// As the drag has it. Reading it back from the scene could merge two nodes that meet on the way.
    pub shape: EditedShape,
}

impl NodeDrag {
    pub fn begin(editor: &Editor, origin: Point, grabbed: NodeIndex, side: Option<Side>) -> Option<Self> {
        editor.edited_shape().map(|shape| Self { origin, grabbed, side, start: shape.path.clone(), shape })
    }

    pub fn drag(&mut self, editor: &mut Editor) -> Result {
        self.shape.path = self.start.clone();
        let (to_world, modifiers) = (self.shape.to_world, editor.pointer.modifiers);
        let Some(node) = self.shape.path.get_mut(self.grabbed) else { return Ok(()) };
        let (point, travel) = (to_world * node.point, editor.pointer_in_world() - self.origin);
        if let Some(side) = self.side {
            let reach = to_world * node.handle(side).unwrap_or(node.point) + travel - point;
            let reach = editor.step().snap_vector(if modifiers.shift { constrain(reach) } else { reach });
            node.set_handle(side, to_world.inverse() * (point + reach), node.is_smooth() && !modifiers.alt);
        } else {
            let step = editor.step();
            let by = if modifiers.shift {
                step.snap_vector(constrain(travel))
            } else {
                step.snap_point(point + travel) - point
            };
            if editor.grid().tidy(by.length()) != 0.0 {
                self.shape.move_nodes(&editor.selection.nodes, by);
            }
        }
        editor.drawing.show(|draft| self.write(draft))
    }

    pub fn finish(self, editor: &mut Editor) -> Result {
        editor.commit(if self.side.is_some() { "Move handle" } else { "Move nodes" }, |draft| self.write(draft))
    }

    /// A drag that has come to nothing leaves a basic shape as it is, and a path's text as it was written.
    fn write(&self, draft: &mut Draft) -> Result {
        if self.shape.path == self.start { Ok(()) } else { self.shape.write(draft) }
    }
}

impl EditedShape {
    /// Moves nodes, with their handles, `by` a distance in the world.
    fn move_nodes(&mut self, nodes: &BTreeSet<NodeIndex>, by: Vec2) {
        let by = (self.to_world.inverse().with_translation(Vec2::ZERO) * by.to_point()).to_vec2();
        for &index in nodes {
            if let Some(node) = self.path.get_mut(index) {
                node.point += by;
            }
        }
    }

    fn write(&self, draft: &mut Draft) -> Result {
        if self.path.subpaths.is_empty() {
            arrange::delete(draft, &[self.key])
        } else {
            shape::set_outline(draft, self.key, &self.path.to_path())
        }
    }
}

impl Editor {
    /// The shape that is being edited, if some of its nodes are selected.
    pub(crate) fn shape_with_selected_nodes(&self) -> Option<EditedShape> {
        self.edited_shape().filter(|shape| self.selection.nodes.iter().any(|&index| shape.path.get(index).is_some()))
    }

    pub(crate) fn nudge_nodes(&mut self, mut shape: EditedShape, by: Vec2) -> Result {
        shape.move_nodes(&self.selection.nodes, by);
        self.commit("Move nodes", |draft| shape.write(draft))
    }

    pub(crate) fn delete_nodes(&mut self, mut shape: EditedShape) -> Result {
        let nodes = std::mem::take(&mut self.selection.nodes);
        shape.path.remove(|index| nodes.contains(&index));
        self.commit("Delete nodes", |draft| shape.write(draft))
    }
}
