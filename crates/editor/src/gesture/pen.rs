//! The pen. Its path lasts over many presses, as a draft, and becomes one undo step when it is finished.

use inkloom_geometry::{Node, Side, Subpath};
use kurbo::{Point, Vec2};

use crate::edit::shape::{self, NewShape};
use crate::error::Result;
use crate::grid::constrain;
use crate::target::POINT_REACH;
use crate::{Editor, Tool};

/// One press of the pen, which has added a node or closed the path. Dragging draws out that node's handles.
pub(crate) struct PenPress {
    origin: Point,
    /// The path before the press.
    before: Subpath,
    is_dragging: bool,
}

impl PenPress {
    /// `None` if the press was on the last node, which finishes the path.
    pub fn begin(editor: &mut Editor) -> Result<Option<Self>> {
        let (before, point) = (editor.pen.clone(), editor.pen_point());
        if editor.would_close_path() {
            editor.pen.closed = true;
        } else if editor.pen.nodes.last().is_some_and(|last| editor.is_at(last.point)) {
            return if before.nodes.len() > 1 { editor.finish_path().map(|()| None) } else { Ok(None) };
        } else {
            editor.select([]);
            editor.pen.nodes.push(Node::corner(point));
        }
        editor.show_path()?;
        Ok(Some(Self { origin: editor.pointer_in_world(), before, is_dragging: false }))
    }

    pub fn drag(&mut self, editor: &mut Editor) -> Result {
        self.is_dragging |= editor.has_left(self.origin);
        let (at, modifiers, step) = (editor.pointer_in_world(), editor.pointer.modifiers, editor.step());
        let Subpath { nodes, closed } = &mut editor.pen;
        let node = if *closed { nodes.first_mut() } else { nodes.last_mut() };
        let Some(node) = node.filter(|_| self.is_dragging) else { return Ok(()) };
        let reach = step.snap_vector(if modifiers.shift { constrain(at - node.point) } else { at - node.point });
        if *closed {
            node.set_handle(Side::Before, node.point - reach, !modifiers.alt);
        } else if modifiers.alt {
            node.handles[Side::After as usize] = reach;
        } else {
            node.handles = [-reach, reach];
        }
        editor.show_path()
    }

    pub fn cancel(self, editor: &mut Editor) {
        editor.pen = self.before;
    }
}

impl Editor {
    /// Where the pen's next node would go.
    pub(crate) fn pen_point(&self) -> Point {
        let (at, step) = (self.pointer_in_world(), self.step());
        match self.pen.nodes.last() {
            Some(last) if self.pointer.modifiers.shift => last.point + step.snap_vector(constrain(at - last.point)),
            _ => step.snap_point(at),
        }
    }

    pub(crate) fn would_close_path(&self) -> bool {
        let encloses = |first: &Node, last: &Node| [first, last].iter().any(|node| node.handles != [Vec2::ZERO; 2]);
        match &*self.pen.nodes {
            [first, last] => encloses(first, last) && self.is_at(first.point),
            [first, _, _, ..] => self.is_at(first.point),
            _ => false,
        }
    }

    /// Whether a press would be on `point`, by being near it or by snapping to it.
    fn is_at(&self, point: Point) -> bool {
        (self.view() * point).distance(self.pointer.at) <= POINT_REACH || self.pen_point() == point
    }

    pub(crate) fn show_path(&mut self) -> Result {
        if self.pen.nodes.len() < 2 {
            return Ok(());
        }
        let (parent, path) = (self.drawing.home(), NewShape::Path(self.pen.to_path()));
        self.drawing.show(|draft| shape::add(draft, parent, &path).map(drop))
    }

    pub(crate) fn remove_last_node(&mut self) -> Result {
        self.pen.nodes.pop();
        self.drawing.rewind()?;
        self.show_path()
    }

    /// Commits the pen's path, if there is one, and goes back to the select tool. One node alone is dropped.
    pub(crate) fn finish_path(&mut self) -> Result {
        let pen = std::mem::take(&mut self.pen);
        if pen.nodes.len() < 2 {
            return Ok(());
        }
        self.tool = Tool::Select;
        let (parent, path) = (self.drawing.home(), NewShape::Path(pen.to_path()));
        self.commit_and_select("Draw path", |draft| Ok(vec![shape::add(draft, parent, &path)?]))
    }
}
