//! What each command does, and when it can.

use inkloom_document::{Change, Kind, NodeKey};
use kurbo::{Affine, Vec2};

use crate::edit::Draft;
use crate::edit::arrange::{self, Shift};
use crate::edit::reshape::{Strokes, reshape};
use crate::error::Result;
use crate::{Command, Editor, Tool, layer};

/// How many units Shift nudges by.
const FAR_NUDGE: f64 = 10.0;

impl Editor {
    pub(crate) fn is_enabled(&self, command: Command) -> bool {
        use Command::*;
        let (document, has_selection) = (self.document(), !self.selection.is_empty());
        match command {
            Escape | ZoomIn | ZoomOut | ZoomToActualSize | ZoomToFit => true,
            ZoomToSelection => self.selection_box.frame.is_some(),
            _ if self.gesture.is_some() => false,
            SelectTool | NodesTool | RectangleTool | EllipseTool | PenTool | HandTool => true,
            Undo | Delete | Enter if self.is_drawing_path() => true,
            Undo => document.undo_label().is_some() || self.scrub.is_some(),
            Redo => document.redo_label().is_some() && !self.is_drawing_path() && self.scrub.is_none(),
            SelectAll => self.drawing.layers(NodeKey::ROOT).next().is_some(),
            FitToGuide => self.guide_to_fit().is_some(),
            Ungroup => self.selected().iter().any(|&key| arrange::can_ungroup(document, key)),
            Delete | Enter | Duplicate | Group | BringToFront | BringForward | SendBackward | SendToBack => {
                has_selection
            }
            NudgeLeft | NudgeRight | NudgeUp | NudgeDown | NudgeLeftFar | NudgeRightFar | NudgeUpFar | NudgeDownFar => {
                has_selection && !self.selection_box.is_locked
            }
        }
    }

    pub(crate) fn run(&mut self, command: Command) -> Result {
        use Command::*;
        if !self.is_enabled(command) {
            return Ok(());
        }
        let doublings = self.viewport.zoom().log2();
        match command {
            SelectTool => self.take_tool(Tool::Select),
            NodesTool => self.take_tool(Tool::Nodes),
            RectangleTool => self.take_tool(Tool::Rectangle),
            EllipseTool => self.take_tool(Tool::Ellipse),
            PenTool => self.take_tool(Tool::Pen),
            HandTool => self.take_tool(Tool::Hand),
            Undo | Delete if self.is_drawing_path() => self.remove_last_node(),
            Undo => self.undo(),
            Redo => self.travel(Change::Redo),
            Delete => self.delete(),
            SelectAll => self.select_all(),
            Duplicate => self.arrange(command, arrange::duplicate),
            Group => self.arrange(command, arrange::group),
            Ungroup => self.arrange(command, arrange::ungroup),
            BringToFront => self.reorder(command, Shift::ToFront),
            BringForward => self.reorder(command, Shift::Forward),
            SendBackward => self.reorder(command, Shift::Backward),
            SendToBack => self.reorder(command, Shift::ToBack),
            FitToGuide => self.request_fit(),
            NudgeLeft => self.nudge(-1.0, 0.0),
            NudgeRight => self.nudge(1.0, 0.0),
            NudgeUp => self.nudge(0.0, -1.0),
            NudgeDown => self.nudge(0.0, 1.0),
            NudgeLeftFar => self.nudge(-FAR_NUDGE, 0.0),
            NudgeRightFar => self.nudge(FAR_NUDGE, 0.0),
            NudgeUpFar => self.nudge(0.0, -FAR_NUDGE),
            NudgeDownFar => self.nudge(0.0, FAR_NUDGE),
            Escape => self.escape(),
            Enter => self.enter(),
            ZoomIn => self.zoom(|editor| editor.viewport.zoom_to((doublings.round() + 1.0).exp2())),
            ZoomOut => self.zoom(|editor| editor.viewport.zoom_to((doublings.round() - 1.0).exp2())),
            ZoomToActualSize => self.zoom(|editor| editor.viewport.zoom_to(1.0)),
            ZoomToFit => self.zoom(|editor| editor.viewport.fit_page()),
            ZoomToSelection => self.zoom(|editor| {
                if let Some(frame) = editor.selection_box.frame {
                    editor.viewport.fit(frame.extent());
                }
            }),
        }
    }

    /// A drag goes on through a change of view.
    fn zoom(&mut self, change: impl FnOnce(&mut Self)) -> Result {
        change(self);
        self.drag()
    }

    fn take_tool(&mut self, tool: Tool) -> Result {
        if tool == self.tool {
            return Ok(());
        }
        self.conclude()?;
        self.tool = tool;
        self.selection.nodes.clear();
        // A group of one shape, as many icons are, has only one set of nodes that could be meant.
        let leaves: Vec<_> = layer::leaves(self.document(), self.selected()).take(2).collect();
        if tool == Tool::Nodes && leaves.len() == 1 {
            self.select(leaves);
        }
        Ok(())
    }

    fn undo(&mut self) -> Result {
        // A live edit is the latest step, though it isn't in the history yet.
        if self.scrub.is_some() { self.cancel_scrub() } else { self.travel(Change::Undo) }
    }

    /// Does something to the selected layers, back to front, and selects those that it returns.
    fn arrange(
        &mut self,
        command: Command,
        edit: impl FnOnce(&mut Draft, &[NodeKey]) -> Result<Vec<NodeKey>>,
    ) -> Result {
        self.conclude()?;
        let keys = self.selection.in_paint_order(self.document());
        self.commit_and_select(command.label(), |draft| edit(draft, &keys))
    }

    fn reorder(&mut self, command: Command, shift: Shift) -> Result {
        self.arrange(command, |draft, keys| arrange::reorder(draft, keys, shift).map(|()| keys.to_vec()))
    }

    fn delete(&mut self) -> Result {
        self.conclude()?;
        match self.shape_with_selected_nodes() {
            Some(shape) => self.delete_nodes(shape),
            None => self.arrange(Command::Delete, |draft, keys| arrange::delete(draft, keys).map(|()| Vec::new())),
        }
    }

    fn nudge(&mut self, x: f64, y: f64) -> Result {
        self.conclude()?;
        let (by, keys) = (Vec2::new(x, y) * self.grid().unit(), self.selected().to_vec());
        match self.shape_with_selected_nodes() {
            Some(shape) => self.nudge_nodes(shape, by),
            None => self.commit("Move", |draft| reshape(draft, &keys, Affine::translate(by), Strokes::Scale)),
        }
    }

    /// Selects every node of the shape being edited, or the selection's siblings, or everything on the page.
    fn select_all(&mut self) -> Result {
        self.conclude()?;
        if let Some(shape) = self.edited_shape() {
            self.selection.nodes = shape.path.nodes().map(|(index, _)| index).collect();
            return Ok(());
        }
        let (document, mut all) = (self.document(), Vec::new());
        let mut groups = vec![self.selected().first().and_then(|&key| self.group_around(key)).unwrap_or(NodeKey::ROOT)];
        while let Some(group) = groups.pop() {
            let is_passed_over = |key| document[group].name() == "switch" && self.scene().item(key).is_none();
            let is_open = |&key: &NodeKey| {
                !(layer::is_locked(document, key) || layer::is_hidden(document, key) || is_passed_over(key))
            };
            for key in self.drawing.layers(group).filter(is_open) {
                if self.drawing.is_exporters_wrapper(key) { &mut groups } else { &mut all }.push(key);
            }
        }
        self.select(all);
        Ok(())
    }

    /// The group that `key` is directly in, unless that is only a wrapper.
    fn group_around(&self, key: NodeKey) -> Option<NodeKey> {
        self.document()[key].parent().filter(|&parent| parent != NodeKey::ROOT && !self.drawing.is_wrapper(parent))
    }

    /// Steps back out of one thing.
    fn escape(&mut self) -> Result {
        if self.gesture.is_some() {
            return self.cancel_gesture();
        } else if self.scrub.is_some() {
            return self.cancel_scrub();
        } else if self.is_drawing_path() {
            return self.finish_path();
        } else if !self.selection.nodes.is_empty() {
            self.selection.nodes.clear();
        } else if self.tool != Tool::Select {
            self.tool = Tool::Select;
        } else {
            self.select(self.selected().first().and_then(|&key| self.group_around(key)));
        }
        Ok(())
    }

    /// Finishes a path or the editing of nodes, or else goes into the selection.
    fn enter(&mut self) -> Result {
        if self.is_drawing_path() || self.tool == Tool::Nodes {
            return self.take_tool(Tool::Select);
        } else if self.selection.only_shape(self.document()).is_some() {
            return self.take_tool(Tool::Nodes);
        }
        self.conclude()?;
        let is_group = |key: NodeKey| self.document()[key].kind() == Kind::Container;
        let inside = |&key: &NodeKey| self.drawing.layers(key).chain((!is_group(key)).then_some(key));
        self.select(self.selected().iter().flat_map(inside).collect::<Vec<_>>());
        Ok(())
    }
}
