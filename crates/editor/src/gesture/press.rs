//! A press with the select or the node tool, which is a click until it moves.

use inkloom_document::{Kind, NodeKey};
use inkloom_geometry::NodeIndex;
use kurbo::Point;

use super::{Gesture, Marquee, Motion, NodeDrag, Transform};
use crate::target::Target;
use crate::{Editor, Tool, layer};

pub(crate) struct Press {
    /// In the world.
    pub origin: Point,
    target: Target,
    is_double: bool,
    /// Whether the press has already selected its target, which leaves a click nothing to do. A press on what was
    /// selected before waits, because a drag must keep the rest of the selection.
    has_selected: bool,
    /// Whether dragging would move the selection.
    holds_selection: bool,
}

impl Press {
    pub fn begin(editor: &mut Editor, clicks: u32) -> Self {
        let (origin, is_double) = (editor.pointer_in_world(), clicks > 0 && clicks.is_multiple_of(2));
        let mut press = Self { origin, target: editor.target, is_double, has_selected: false, holds_selection: false };
        match (editor.tool, press.target) {
            (Tool::Nodes, _) => press.take_node(editor),
            (_, Target::Leaf(leaf)) => press.take_layer(editor, leaf),
            _ => press.holds_selection = is_in_frame(editor),
        }
        press
    }

    /// A context menu is about the selection if it is over that, and otherwise about what it is over.
    pub fn select_for_menu(editor: &mut Editor) {
        if let Target::Leaf(leaf) = editor.target
            && editor.selection.holder(editor.document(), leaf).is_none()
        {
            editor.select([editor.clicked_layer(leaf)]);
        }
    }

    fn take_layer(&mut self, editor: &mut Editor, leaf: NodeKey) {
        let (document, selection) = (editor.document(), &editor.selection);
        let is_selected =
            selection.holder(document, leaf).is_some_and(|holder| holder == leaf || !editor.pointer.modifiers.ctrl);
        let is_guide = document[leaf].kind() == Kind::Guide;
        let is_behind =
            || document.subtree(NodeKey::ROOT).find(|&key| key == leaf || selection.contains(key)) == Some(leaf);
        // The hollow of a selected outline is a way to take hold of it, whatever shows through from behind.
        self.holds_selection = is_selected || (is_in_frame(editor) && (is_guide || is_behind()));
        // A guide may cover the whole page, so a drag over one that isn't selected is a marquee.
        if !self.holds_selection && !is_guide {
            choose_layer(editor, editor.clicked_layer(leaf));
            (self.has_selected, self.holds_selection) = (true, true);
        }
    }

    fn take_node(&mut self, editor: &mut Editor) {
        if let Target::Leaf(leaf) = self.target
            && editor.document()[leaf].kind() == Kind::Shape
            && editor.selection.only() != Some(leaf)
            && editor.edited_shape().is_none()
        {
            editor.select([leaf]);
            editor.measure_selection();
            (self.target, self.has_selected) = (editor.find_target(), true);
        }
        if let Target::Node(index, None) = self.target
            && !editor.selection.nodes.contains(&index)
        {
            choose_node(editor, index);
            self.has_selected = true;
        }
    }

    /// The gesture that this press turns into when it moves.
    pub fn to_drag(&self, editor: &Editor) -> Gesture {
        let transform = |motion| Transform::begin(editor, self.origin, motion).map(Gesture::Transform);
        let gesture = match self.target {
            Target::Grip(place) => transform(Motion::Scale(place)),
            Target::Turn => transform(Motion::Rotate),
            Target::Node(index, side) => NodeDrag::begin(editor, self.origin, index, side).map(Gesture::Nodes),
            _ if self.holds_selection => transform(Motion::Move),
            _ => None,
        };
        gesture.unwrap_or_else(|| Gesture::Marquee(Marquee::begin(editor, self.origin)))
    }

    pub fn click(self, editor: &mut Editor) {
        let is_editing_nodes = editor.tool == Tool::Nodes;
        // A frame's sides lie along the very strokes that it holds, and those must still take clicks.
        let target = match self.target {
            Target::Grip(_) | Target::Turn => editor.leaf_under_pointer().map_or(self.target, Target::Leaf),
            other => other,
        };
        match target {
            _ if self.has_selected => {}
            Target::Node(index, None) => choose_node(editor, index),
            Target::Node(_, Some(_)) | Target::Grip(_) => {}
            Target::Leaf(leaf) if is_editing_nodes && editor.document()[leaf].kind() == Kind::Shape => {
                editor.select([leaf]);
                editor.selection.nodes.clear();
            }
            _ if editor.pointer.modifiers.shift && !matches!(target, Target::Leaf(_)) => {}
            _ if is_editing_nodes && self.is_double => editor.tool = Tool::Select,
            _ if is_editing_nodes => editor.selection.nodes.clear(),
            Target::Leaf(leaf) if self.is_double && !editor.pointer.modifiers.shift => go_inside(editor, leaf),
            Target::Leaf(leaf) => choose_layer(editor, editor.clicked_layer(leaf)),
            Target::Nothing | Target::Turn => editor.select([]),
        }
    }
}

impl Editor {
    /// The layer that a click on `leaf` selects.
    pub(crate) fn clicked_layer(&self, leaf: NodeKey) -> NodeKey {
        let (document, object) = (self.document(), self.selection.object_at(&self.drawing, leaf));
        let parent = layer::parent(document, leaf);
        if self.pointer.modifiers.ctrl || self.tool == Tool::Nodes {
            leaf
        } else if object == leaf && document[leaf].kind() == Kind::Guide && parent != NodeKey::ROOT {
            // A guide stands for its group, so that its trace moves with it.
            parent
        } else {
            object
        }
    }
}

/// Whether the pointer is in the selection's frame, with no modifier asking for what is under it.
fn is_in_frame(editor: &Editor) -> bool {
    let (modifiers, at) = (editor.pointer.modifiers, editor.pointer_in_world());
    let frame = editor.movable_frame().filter(|_| !modifiers.shift && !modifiers.ctrl);
    frame.is_some_and(|frame| frame.area.contains(frame.to_world.inverse() * at))
}

fn choose_layer(editor: &mut Editor, key: NodeKey) {
    if editor.pointer.modifiers.shift {
        editor.selection.toggle(&editor.drawing, key);
    } else {
        editor.select([key]);
    }
    editor.measure_selection();
}

fn choose_node(editor: &mut Editor, index: NodeIndex) {
    let nodes = &mut editor.selection.nodes;
    if !editor.pointer.modifiers.shift {
        nodes.clear();
    }
    if !nodes.insert(index) {
        nodes.remove(&index);
    }
}

/// Goes one level towards `leaf`: into a group, or from a shape to its nodes.
fn go_inside(editor: &mut Editor, leaf: NodeKey) {
    let document = editor.document();
    let inner = document.lineage(leaf).take_while(|&key| !editor.selection.contains(key)).last();
    match inner {
        Some(NodeKey::ROOT) => editor.select([editor.clicked_layer(leaf)]),
        Some(inner) => editor.select([inner]),
        None if document[leaf].kind() == Kind::Shape => {
            editor.select([leaf]);
            editor.tool = Tool::Nodes;
        }
        None => {}
    }
}
