//! Edits as data: what an editor or a job asks of a document.

use serde::{Deserialize, Serialize};

use crate::NodeKey;

/// One change to the tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Sets an attribute, or removes it. To set a style property, ask [`Document::style_edit`](crate::Document::style_edit).
    SetAttribute {
        /// The element.
        node: NodeKey,
        /// A plain name, or one with the prefix `xml`, `xlink`, `inkloom`, `inkscape` or `sodipodi`.
        name: String,
        /// Plain text, which is escaped as it is written. `None` removes the attribute.
        value: Option<String>,
    },
    /// Adds the elements in some markup, indented like their new siblings.
    Insert {
        /// The element that receives them.
        parent: NodeKey,
        /// The child that they go behind. `None` puts them last, which is on top.
        before: Option<NodeKey>,
        /// Any number of elements. The prefixes that `SetAttribute` allows need no declaration.
        markup: String,
    },
    /// Deletes an element with its contents.
    Remove {
        /// The element.
        node: NodeKey,
    },
    /// Puts an element elsewhere in the tree.
    Move {
        /// The element.
        node: NodeKey,
        /// Its new parent.
        parent: NodeKey,
        /// The child that it goes behind. `None` puts it last.
        before: Option<NodeKey>,
    },
    /// Inserts a copy of an element with its contents, ids and all.
    Copy {
        /// The original.
        node: NodeKey,
        /// The element that receives the copy.
        parent: NodeKey,
        /// The child that it goes behind. `None` puts it last.
        before: Option<NodeKey>,
    },
    /// Turns one shape into another, such as `<rect>` into `<path>`, keeping its key, attributes and children.
    Rename {
        /// The shape.
        node: NodeKey,
        /// The name of one of SVG's shapes.
        name: String,
    },
}

impl Edit {
    /// Sets the attribute `name` of `node`.
    pub fn set(node: NodeKey, name: &str, value: impl Into<String>) -> Self {
        Self::SetAttribute { node, name: name.to_owned(), value: Some(value.into()) }
    }

    /// Removes the attribute `name` of `node`.
    pub fn unset(node: NodeKey, name: &str) -> Self {
        Self::SetAttribute { node, name: name.to_owned(), value: None }
    }

    /// The element whose present state this edit was worked out from.
    pub(crate) fn target(&self) -> Option<NodeKey> {
        match self {
            Self::SetAttribute { node, .. }
            | Self::Remove { node }
            | Self::Move { node, .. }
            | Self::Copy { node, .. }
            | Self::Rename { node, .. } => Some(*node),
            Self::Insert { .. } => None,
        }
    }
}

/// Edits that happen together or not at all, and are undone in one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transaction {
    /// What the designer did, as the Undo command names it: "Move", "Draw rectangle".
    pub label: String,
    /// The revision that the edits were worked out from. They are refused if their targets have changed since.
    pub revision: u32,
    /// The edits, in order.
    pub edits: Vec<Edit>,
}

/// One step in a document's life. A copy that replays the same steps has the same text and the same keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// A new transaction.
    Apply(Transaction),
    /// The latest transaction was undone.
    Undo,
    /// The latest undone transaction was done again.
    Redo,
}

/// The elements that have changed since a scene was last brought up to date.
#[derive(Clone, Debug, Default)]
pub struct Touched {
    /// Elements that have new attributes, or were inserted, moved or removed.
    pub nodes: Vec<NodeKey>,
    /// Elements that gained or lost a child.
    pub parents: Vec<NodeKey>,
    /// Whether an `id` changed, so that any reference may now mean something else.
    pub ids: bool,
}

impl Touched {
    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.parents.is_empty()
    }
}
