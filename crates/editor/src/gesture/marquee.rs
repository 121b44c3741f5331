//! Dragging a rectangle to select the layers that it touches, or the nodes that it holds.

use std::collections::BTreeSet;

use inkloom_document::NodeKey;
use inkloom_geometry::NodeIndex;
use kurbo::{Point, Rect};
use rustc_hash::FxHashSet;

use crate::{Editor, Tool, pick};

pub(crate) struct Marquee {
    origin: Point,
    is_for_nodes: bool,
    /// What was selected before, which Shift toggles against and Escape brings back.
    layers: Vec<NodeKey>,
    nodes: BTreeSet<NodeIndex>,
    entered: FxHashSet<NodeKey>,
}

impl Marquee {
    pub fn begin(editor: &Editor, origin: Point) -> Self {
        Self {
            origin,
            is_for_nodes: editor.edited_shape().is_some(),
            layers: editor.selected().to_vec(),
            nodes: editor.selection.nodes.clone(),
            entered: editor.selection.entered().collect(),
        }
    }

    /// In the world.
    pub fn area(&self, editor: &Editor) -> Rect {
        Rect::from_points(self.origin, editor.pointer_in_world())
    }

    pub fn drag(&self, editor: &mut Editor) {
        let (area, modifiers) = (self.area(editor), editor.pointer.modifiers);
        if let Some(shape) = editor.edited_shape().filter(|_| self.is_for_nodes) {
            let held = shape.path.nodes().filter(|(_, node)| area.contains(shape.to_world * node.point));
            let held: BTreeSet<_> = held.map(|(index, _)| index).collect();
            editor.selection.nodes = if modifiers.shift { &held ^ &self.nodes } else { held };
            return;
        }
        let is_deep = modifiers.ctrl || editor.tool == Tool::Nodes;
        let opens = |group| is_deep || self.entered.contains(&group) || editor.drawing.is_wrapper(group);
        let mut touched = pick::layers_touching(&editor.drawing, area, opens);
        if modifiers.shift {
            let [before, now] = [&self.layers, &touched].map(|keys| keys.iter().copied().collect::<FxHashSet<_>>());
            touched = self
                .layers
                .iter()
                .chain(&touched)
                .copied()
                .filter(|key| before.contains(key) != now.contains(key))
                .collect();
        }
        editor.select(touched);
    }

    pub fn cancel(self, editor: &mut Editor) {
        editor.select(self.layers);
        editor.selection.nodes = self.nodes;
    }
}
