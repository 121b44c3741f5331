//! The lossless XML tree: elements in an arena, each holding the exact text that it was read from.

mod element;
mod read;
mod write;

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

pub(crate) use element::{Attribute, Child};
pub use element::{Element, Kind, escape};
pub(crate) use read::{KNOWN_PREFIXES, SVG_NAMESPACE};
pub(crate) use write::{Rewrite, Verbatim};

/// Names an element for as long as its document is open, through deletion and undo. Never written to the file.
///
/// Two documents read from the same text, and given the same changes, have the same keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, ts_rs::TS)]
pub struct NodeKey(u32);

impl NodeKey {
    /// The outermost `<svg>`.
    pub const ROOT: Self = Self(0);

    /// A small dense number, for tables indexed by key.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u32)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    /// Deleted elements stay here, detached, so that undo brings back the same keys.
    pub elements: Vec<Element>,
    /// The declaration, DOCTYPE and comments before the root.
    pub prolog: Box<str>,
    pub epilog: Box<str>,
    /// Whether a DTD entity expands to elements. Those are drawn, but stay text here and have no keys.
    pub has_entity_elements: bool,
}

impl Tree {
    /// `key`, its parent, and so on.
    pub fn lineage(&self, key: NodeKey) -> impl Iterator<Item = NodeKey> + '_ {
        std::iter::successors(Some(key), |&key| self[key].parent)
    }

    /// `key` and everything inside it, in document order.
    pub fn subtree(&self, key: NodeKey) -> impl Iterator<Item = NodeKey> + '_ {
        let mut pending = vec![key];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(self[next].children().rev());
            Some(next)
        })
    }

    pub fn is_attached(&self, key: NodeKey) -> bool {
        key.index() < self.elements.len() && self.lineage(key).last() == Some(NodeKey::ROOT)
    }

    /// Adds a copy of `key` and its contents to the arena, under `parent` but not yet among its children.
    pub fn duplicate(&mut self, key: NodeKey, parent: Option<NodeKey>) -> NodeKey {
        let copy = NodeKey::from_index(self.elements.len());
        self.elements.push(Element { parent, ..self[key].clone() });
        for position in 0..self[copy].content.len() {
            if let Child::Element(child) = self[copy].content[position] {
                self[copy].content[position] = Child::Element(self.duplicate(child, Some(copy)));
            }
        }
        copy
    }

    /// How many levels of elements `key` and its contents take.
    pub fn height(&self, key: NodeKey) -> usize {
        1 + self[key].children().map(|child| self.height(child)).max().unwrap_or(0)
    }
}

impl Index<NodeKey> for Tree {
    type Output = Element;

    fn index(&self, key: NodeKey) -> &Element {
        &self.elements[key.index()]
    }
}

impl IndexMut<NodeKey> for Tree {
    fn index_mut(&mut self, key: NodeKey) -> &mut Element {
        &mut self.elements[key.index()]
    }
}
