//! Gives usvg's nodes back to the elements that they came from, one item a layer.

use std::sync::Arc;

use kurbo::{Affine, Rect};
use rustc_hash::FxHashMap;
use usvg::Node;

use super::convert::{convert, convert_all, group_of};
use super::copy::{END_ID, ResolveCopy};
use super::item::{Content, Group, Item};
use super::to_affine;
use crate::{Document, Kind, NodeKey};

/// The items of the layers in one resolved copy.
pub(super) struct Adopter<'a> {
    pub document: &'a Document,
    pub copy: &'a ResolveCopy<'a>,
    pub items: FxHashMap<NodeKey, Arc<Item>>,
}

impl Adopter<'_> {
    /// The root's item, whose transform leads to the pixels of the page.
    pub fn root(&mut self, tree: &usvg::Tree) -> Item {
        self.wrapper(tree.root())
    }

    /// usvg wraps the root's children in a group for the view box, and in another for the root's own opacity or clip.
    fn wrapper(&mut self, group: &usvg::Group) -> Item {
        let (key, children) = match group.children() {
            [layers @ .., end] if end.id() == END_ID => {
                // A background colour comes first, as a path of its own.
                let backgrounds =
                    layers.iter().take_while(|node| matches!(node, Node::Path(_)) && node.id().is_empty());
                let (background, layers) = layers.split_at(backgrounds.count().min(1));
                (Some(NodeKey::ROOT), [convert_all(background), self.children(NodeKey::ROOT, layers)].concat())
            }
            [background @ .., Node::Group(inner)] => {
                (None, [convert_all(background), vec![Arc::new(self.wrapper(inner))]].concat())
            }
            // usvg leaves out a root that is hidden, or whose filter or clip has nothing to go by.
            other => (None, convert_all(other)),
        };
        Item::new(key, to_affine(group.transform()), Arc::new(Content::Group(group_of(group, children))))
    }

    fn children<'n>(&mut self, parent: NodeKey, nodes: impl IntoIterator<Item = &'n Node>) -> Vec<Arc<Item>> {
        // An element with no geometry may still leave a wrapper, which names nothing and draws nothing.
        let is_void = |node: &&Node| matches!(node, Node::Group(group) if group.id().is_empty() && !group.has_children() && group.filters().is_empty());
        let nodes: Vec<&Node> = nodes.into_iter().filter(|node| !is_void(node)).collect();
        // A node that names no element, such as a path's markers, goes with the one before it.
        let mut starts: Vec<(usize, NodeKey)> = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            if let Some(owner) =
                self.owner(node, parent).filter(|&owner| starts.last().is_none_or(|last| last.1 != owner))
            {
                starts.push((if starts.is_empty() { 0 } else { index }, owner));
            }
        }
        for (position, &(start, owner)) in starts.iter().enumerate() {
            let end = starts.get(position + 1).map_or(nodes.len(), |next| next.0);
            let item = self.layer(owner, &nodes[start..end]);
            self.items.insert(owner, Arc::new(item));
        }
        let mut children = if starts.is_empty() { convert_all(nodes) } else { Vec::new() };
        for key in self.document[parent].children() {
            if let Some(guide) = guide_item(self.document, key) {
                self.items.insert(key, Arc::new(guide));
            }
            children.extend(self.items.get(&key).cloned());
        }
        children
    }

    /// The child of `parent` that `node` draws all or part of.
    fn owner(&self, node: &Node, parent: NodeKey) -> Option<NodeKey> {
        let named = Some(node.id()).filter(|id| !id.is_empty()).and_then(|id| self.copy.key_of(id));
        let child =
            named.and_then(|key| self.document.lineage(key).find(|&key| self.document[key].parent() == Some(parent)));
        child.or_else(|| match node {
            Node::Group(wrapper) => wrapper.children().iter().find_map(|inner| self.owner(inner, parent)),
            _ => None,
        })
    }

    fn layer(&mut self, key: NodeKey, nodes: &[&Node]) -> Item {
        let element = &self.document[key];
        let (transform, group) = match (element.kind(), nodes) {
            (Kind::Container, _) if element.name() == "switch" => {
                (Affine::IDENTITY, Group::plain(self.children(key, nodes.iter().copied())))
            }
            (Kind::Container, [Node::Group(group)]) => {
                (to_affine(group.transform()), group_of(group, self.children(key, group.children())))
            }
            (_, [node]) => return Item { key: Some(key), ..convert(node) },
            _ => (Affine::IDENTITY, Group::plain(convert_all(nodes.iter().copied()))),
        };
        Item::new(Some(key), transform, Arc::new(Content::Group(group)))
    }
}

/// usvg doesn't know guides, so we resolve them ourselves.
fn guide_item(document: &Document, key: NodeKey) -> Option<Item> {
    let element = &document[key];
    let id = element.guide_id().filter(|_| document.style(key, "display") != Some("none"))?;
    let number = |name| element.attribute(name)?.parse::<f64>().ok().filter(|value| value.is_finite());
    let area = Rect::from_origin_size((number("x")?, number("y")?), (number("width")?, number("height")?));
    let svgtypes::Transform { a, b, c, d, e, f } =
        element.attribute("transform").and_then(|text| text.parse().ok()).unwrap_or_default();
    Some(Item::new(Some(key), Affine::new([a, b, c, d, e, f]), Arc::new(Content::Guide { id, area })))
}
