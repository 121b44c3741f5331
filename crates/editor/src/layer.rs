//! What an element is as a layer: its name, its kind, and whether it is hidden or locked.

use inkloom_document::{Document, Element, Kind, NodeKey};
use rustc_hash::FxHashSet;

use crate::LayerKind;

pub(crate) const NAME: &str = "inkloom:name";
/// Ours, and Inkscape's.
pub(crate) const LOCKS: [&str; 2] = ["inkloom:locked", "sodipodi:insensitive"];
/// The style properties that hide a layer: each with the value that hides and the one that shows.
pub(crate) const HIDERS: [(&str, &str, &str); 2] = [("display", "none", "inline"), ("visibility", "hidden", "visible")];

/// The most characters of a name in a panel. A text layer is named by its text, which may run to pages.
const LONGEST_NAME: usize = 120;

/// The layers directly in `parent`, back to front. Only a container has any.
pub(crate) fn children(document: &Document, parent: NodeKey) -> impl DoubleEndedIterator<Item = NodeKey> + '_ {
    let is_container = document[parent].kind() == Kind::Container;
    let children = is_container.then(|| document[parent].children()).into_iter().flatten();
    children.filter(|&key| document[key].kind() != Kind::Other)
}

/// The layers that aren't groups among `keys` and inside them, in no particular order.
pub(crate) fn leaves<'a>(document: &'a Document, keys: &[NodeKey]) -> impl Iterator<Item = NodeKey> + use<'a> {
    let mut pending = keys.to_vec();
    let layers = std::iter::from_fn(move || {
        let next = pending.pop()?;
        pending.extend(children(document, next));
        Some(next)
    });
    layers.filter(|&key| document[key].kind() != Kind::Container)
}

/// The parent of a layer, which always has one.
pub(crate) fn parent(document: &Document, key: NodeKey) -> NodeKey {
    document[key].parent().unwrap_or(NodeKey::ROOT)
}

/// The guide directly in the group `key`.
pub(crate) fn guide_in(document: &Document, key: NodeKey) -> Option<NodeKey> {
    children(document, key).find(|&child| document[child].kind() == Kind::Guide)
}

pub(crate) fn kind(element: &Element) -> LayerKind {
    match (element.kind(), element.name()) {
        (Kind::Container, _) => LayerKind::Group,
        (Kind::Shape, "rect") => LayerKind::Rectangle,
        (Kind::Shape, "circle" | "ellipse") => LayerKind::Ellipse,
        (Kind::Shape, "line") => LayerKind::Line,
        (Kind::Shape, _) => LayerKind::Path,
        (Kind::Text, _) => LayerKind::Text,
        (Kind::Image, _) => LayerKind::Image,
        (Kind::Guide, _) => LayerKind::Guide,
        (Kind::Instance | Kind::Other, _) => LayerKind::Instance,
    }
}

pub(crate) fn name(document: &Document, key: NodeKey) -> String {
    let element = &document[key];
    let labels = [NAME, "inkscape:label", "data-name"].into_iter().filter_map(|name| element.attribute(name));
    let title = element.children().next().map(|first| &document[first]).filter(|first| first.name() == "title");
    let mut names = labels.chain(title.and_then(Element::text)).chain(element.attribute("id")).chain(element.text());
    let plain = match kind(element) {
        LayerKind::Group => "Group",
        LayerKind::Path => "Path",
        LayerKind::Rectangle => "Rectangle",
        LayerKind::Ellipse => "Ellipse",
        LayerKind::Line => "Line",
        LayerKind::Text => "Text",
        LayerKind::Image => "Image",
        LayerKind::Instance => "Instance",
        LayerKind::Guide => "Guide",
    };
    names.find(|name| !name.trim().is_empty()).unwrap_or(plain).trim().chars().take(LONGEST_NAME).collect()
}

/// Whether the layer itself is locked.
pub(crate) fn is_locked(document: &Document, key: NodeKey) -> bool {
    LOCKS.iter().any(|name| document[key].attribute(name).is_some_and(|value| value != "false"))
}

/// Whether the layer itself is hidden.
pub(crate) fn is_hidden(document: &Document, key: NodeKey) -> bool {
    HIDERS.iter().any(|&(property, hiding, _)| document.style(key, property) == Some(hiding))
}

/// The groups that other editors put around artwork, and that nobody thinks of as objects: Inkscape's and
/// Illustrator's layers, and a group that is alone on the page, as Figma's frames and Sketch's artboards are.
pub(crate) fn exporters_wrappers(document: &Document) -> FxHashSet<NodeKey> {
    let is_declared_layer = |key: NodeKey| {
        document[key].attribute("inkscape:groupmode") == Some("layer")
            || document[key].attribute("id").is_some_and(|id| id.starts_with("Layer_")) && key != NodeKey::ROOT
    };
    let mut wrappers = FxHashSet::default();
    let mut pending = vec![NodeKey::ROOT];
    while let Some(parent) = pending.pop() {
        // A group inside a declared layer is the designer's own, even if it is alone there.
        let is_alone = children(document, parent).nth(1).is_none() && !is_declared_layer(parent);
        for key in children(document, parent).filter(|&key| document[key].kind() == Kind::Container) {
            let is_frame = is_alone && document[key].attribute(NAME).is_none();
            if is_frame || is_declared_layer(key) || document[key].name() == "switch" {
                wrappers.insert(key);
                pending.push(key);
            }
        }
    }
    wrappers
}
