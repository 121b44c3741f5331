//! The copy of a document, or of a fragment, that usvg resolves.
//!
//! An `id` is the only link from a usvg node back to its source, so in the copy every layer has one of its own.

use rustc_hash::FxHashSet;

use super::links::{Links, root_length};
use crate::tree::Rewrite;
use crate::{Document, Kind, NodeKey, referenced_ids};

/// Starts the ids that we make up. The rest is the element's key.
const MADE_UP: &str = "inkloom-key-";

/// Ends the root's children in the copy, so that their group can be told from the wrappers around it and in it.
pub(super) const END_ID: &str = "inkloom-end";
const END: &str = r#"<g xmlns="http://www.w3.org/2000/svg" id="inkloom-end" style="display:inline !important;clip-path:none;mask:none;filter:none"/>"#;

/// The text that a new scene of `document` is resolved from.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn whole_copy(document: &Document) -> String {
    ResolveCopy::whole(document, &Links::new(document)).to_text()
}

pub(super) struct ResolveCopy<'a> {
    document: &'a Document,
    links: &'a Links,
    /// `None` is the whole document.
    included: Option<FxHashSet<NodeKey>>,
}

impl<'a> ResolveCopy<'a> {
    pub fn whole(document: &'a Document, links: &'a Links) -> Self {
        Self { document, links, included: None }
    }

    /// `layers` with their contents and ancestors, the style sheets, and all that any of those refers to.
    pub fn fragment(document: &'a Document, links: &'a Links, layers: &[NodeKey]) -> Self {
        let (mut included, mut whole) = (FxHashSet::default(), FxHashSet::default());
        let mut pending: Vec<NodeKey> =
            layers.iter().copied().chain(document.style_sheets().map(|(key, _)| *key)).collect();
        while let Some(next) = pending.pop() {
            if !whole.insert(next) {
                continue;
            }
            for key in document.lineage(next).skip(1).chain(document.subtree(next)) {
                if !included.insert(key) {
                    continue;
                }
                pending.extend(referenced_ids(&document[key]).flat_map(|id| links.owners(document, id)));
                // A switch draws its first suitable child, so it must see them all, if only their tags.
                if document[key].name() == "switch" {
                    let tags = document[key].children().filter(|child| document.lineage(next).all(|key| key != *child));
                    pending.extend(tags.filter(|&child| document[child].kind() != Kind::Other));
                }
            }
        }
        Self { document, links, included: Some(included) }
    }

    pub fn to_text(&self) -> String {
        self.document.tree.to_text(self)
    }

    /// The element that has `id` in the copy.
    pub fn key_of(&self, id: &str) -> Option<NodeKey> {
        match id.strip_prefix(MADE_UP).and_then(|index| index.parse().ok()).map(NodeKey::from_index) {
            Some(key) => self.document.get(key).map(|_| key),
            None => self.links.owners(self.document, id).next(),
        }
    }
}

impl Rewrite for ResolveCopy<'_> {
    fn includes(&self, key: NodeKey) -> bool {
        self.included.as_ref().is_none_or(|included| included.contains(&key))
    }

    fn id(&self, key: NodeKey) -> Option<String> {
        let element = &self.document[key];
        let has_own = element.attribute("id").is_some_and(|id| !id.is_empty() && self.key_of(id) == Some(key));
        (element.kind() != Kind::Other && !has_own).then(|| format!("{MADE_UP}{}", key.index()))
    }

    /// A sprite sheet hides itself with a size of zero, which usvg refuses.
    fn omits(&self, key: NodeKey, name: &str) -> bool {
        key == NodeKey::ROOT && matches!(name, "width" | "height") && root_length(self.document, name).is_none()
    }

    fn appended(&self, key: NodeKey) -> Option<&str> {
        (key == NodeKey::ROOT).then_some(END)
    }
}
