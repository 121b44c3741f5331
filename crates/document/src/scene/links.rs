//! Who has which id and who refers to it: what decides how much of a document an edit can affect.

use rustc_hash::{FxHashMap, FxHashSet};
use svgtypes::{Length, LengthUnit};

use crate::{Document, Kind, NodeKey, referenced_ids};

/// Only ever grows between full resolves, so it may name too much but never too little.
#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    /// Usually one element an id, but pasting makes duplicates.
    owners: FxHashMap<Box<str>, Vec<NodeKey>>,
    referenced: FxHashSet<Box<str>>,
    /// Whether how an element is drawn may depend on others in ways that references don't show.
    pub entangled: bool,
    /// Whether some clip is sized by the bounds of what it clips.
    pub has_relative_clips: bool,
    has_markers: bool,
}

impl Links {
    pub fn new(document: &Document) -> Self {
        let root = &document[NodeKey::ROOT];
        let is_absolute = |name| root_length(document, name).is_some_and(|length| length.unit != LengthUnit::Percent);
        let sized_by_content = root.attribute("viewBox").is_none() && !(is_absolute("width") && is_absolute("height"));
        let by_position = document.style_sheets().any(|(_, sheet)| sheet.selects_by_position());
        let mut links =
            Self { entangled: sized_by_content || by_position || document.tree.has_entity_elements, ..Self::default() };
        links.add(document, NodeKey::ROOT);
        links
    }

    /// Takes in `key` and its contents.
    pub fn add(&mut self, document: &Document, key: NodeKey) {
        for key in document.subtree(key) {
            let element = &document[key];
            if let Some(id) = element.attribute("id") {
                let owners = self.owners.entry(id.into()).or_default();
                if owners.last() != Some(&key) {
                    owners.push(key);
                }
            }
            self.referenced.extend(referenced_ids(element).map(Box::from));
            self.has_markers |= element.name() == "marker";
            self.has_relative_clips |= element.attribute("clipPathUnits") == Some("objectBoundingBox");
        }
        let mut shapes = document.subtree(key).filter(|&key| document[key].kind() == Kind::Shape);
        self.entangled |= self.has_markers && shapes.any(|shape| may_paint_markers_early(document, shape));
    }

    /// The elements in the document that have `id`.
    pub fn owners<'a>(&'a self, document: &'a Document, id: &'a str) -> impl Iterator<Item = NodeKey> + 'a {
        let has_id = move |key: &NodeKey| document.get(*key).is_some_and(|element| element.attribute("id") == Some(id));
        self.owners.get(id).into_iter().flatten().copied().filter(has_id)
    }

    /// Whether anything else may be drawn differently when this very element changes.
    pub fn is_shared(&self, document: &Document, key: NodeKey) -> bool {
        document[key].is_style_sheet() || document[key].attribute("id").is_some_and(|id| self.referenced.contains(id))
    }
}

/// The root's `width` or `height`, unless it is missing or leaves no area.
pub(super) fn root_length(document: &Document, name: &str) -> Option<Length> {
    document[NodeKey::ROOT].attribute(name)?.parse::<Length>().ok().filter(|length| length.number > 0.0)
}

/// Markers name no element, so if they are painted before their shape they can't be told from those of the last.
fn may_paint_markers_early(document: &Document, shape: NodeKey) -> bool {
    let is_set = |property| {
        let value = document.lineage(shape).find_map(|key| document.style(key, property));
        value.is_some_and(|value| !matches!(value, "none" | "normal"))
    };
    is_set("paint-order") && ["marker", "marker-start", "marker-mid", "marker-end"].into_iter().any(is_set)
}
