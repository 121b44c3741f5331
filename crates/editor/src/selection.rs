//! Which layers and nodes are selected.

use std::collections::BTreeSet;

use inkloom_document::{Document, Kind, NodeKey};
use inkloom_geometry::NodeIndex;
use rustc_hash::FxHashSet;

use crate::drawing::Drawing;
use crate::layer;

/// Those of the drawing and of the selection. While both are the same, so is all that is worked out from them.
pub(crate) type Generations = (u64, u64);

/// Some layers, none of which is inside another.
#[derive(Debug, Default)]
pub(crate) struct Selection {
    keys: Vec<NodeKey>,
    members: FxHashSet<NodeKey>,
    /// The groups that have selected layers in them.
    entered: FxHashSet<NodeKey>,
    /// Counts the changes to `keys`.
    generation: u64,
    /// The selected nodes of the one selected shape.
    pub nodes: BTreeSet<NodeIndex>,
}

impl Selection {
    /// Selects those of `keys` that are layers, and not inside one another.
    pub fn set(&mut self, drawing: &Drawing, keys: impl IntoIterator<Item = NodeKey>) {
        let document = drawing.document();
        let mut members = FxHashSet::default();
        let mut keys: Vec<_> = keys.into_iter().filter(|&key| drawing.is_layer(key) && members.insert(key)).collect();
        keys.retain(|&key| !document.lineage(key).skip(1).any(|outer| members.contains(&outer)));
        self.entered = keys.iter().flat_map(|&key| document.lineage(key).skip(1)).collect();
        if keys != self.keys {
            self.members = keys.iter().copied().collect();
            self.keys = keys;
            self.nodes.clear();
            self.generation += 1;
        }
    }

    /// Adds `key`, in place of any group that holds it, or removes it.
    pub fn toggle(&mut self, drawing: &Drawing, key: NodeKey) {
        let lineage: Vec<_> = drawing.document().lineage(key).collect();
        let others = self.keys.iter().copied().filter(|other| !lineage.contains(other));
        let keys: Vec<_> = others.chain((!self.contains(key)).then_some(key)).collect();
        self.set(drawing, keys);
    }

    /// In the order in which they were selected.
    pub fn keys(&self) -> &[NodeKey] {
        &self.keys
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn generations(&self, drawing: &Drawing) -> Generations {
        (drawing.generation(), self.generation)
    }

    pub fn contains(&self, key: NodeKey) -> bool {
        self.members.contains(&key)
    }

    /// The selected layer that is `key` or holds it.
    pub fn holder(&self, document: &Document, key: NodeKey) -> Option<NodeKey> {
        document.lineage(key).find(|&outer| self.contains(outer))
    }

    pub fn has_entered(&self, group: NodeKey) -> bool {
        self.entered.contains(&group)
    }

    pub fn entered(&self) -> impl Iterator<Item = NodeKey> + '_ {
        self.entered.iter().copied()
    }

    /// The selected layer, if there is just one.
    pub fn only(&self) -> Option<NodeKey> {
        if let [only] = *self.keys { Some(only) } else { None }
    }

    /// The selected shape, if that is the whole selection.
    pub fn only_shape(&self, document: &Document) -> Option<NodeKey> {
        self.only().filter(|&key| document[key].kind() == Kind::Shape)
    }

    /// Back to front.
    pub fn in_paint_order(&self, document: &Document) -> Vec<NodeKey> {
        let mut ordered = Vec::with_capacity(self.keys.len());
        let mut pending = vec![NodeKey::ROOT];
        while let Some(key) = pending.pop() {
            if self.contains(key) {
                ordered.push(key);
            } else if self.has_entered(key) {
                pending.extend(layer::children(document, key).rev());
            }
        }
        ordered
    }

    /// What a click on `leaf` selects: the outermost group around it that the selection hasn't already gone into.
    pub fn object_at(&self, drawing: &Drawing, leaf: NodeKey) -> NodeKey {
        let groups = drawing.document().lineage(leaf).skip(1);
        let closed = groups.filter(|&key| key != NodeKey::ROOT && !self.has_entered(key) && !drawing.is_wrapper(key));
        closed.last().unwrap_or(leaf)
    }
}
