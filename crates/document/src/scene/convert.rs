//! usvg's nodes as items, with no regard to the elements that they came from.

use std::sync::Arc;

use kurbo::Affine;
use usvg::Node;

use super::item::{Clip, Content, Group, Item, Shape, to_affine, to_outline};

impl Item {
    /// A usvg group as an item with no key, such as the root of an SVG that an `<image>` holds.
    pub fn from_group(group: &usvg::Group) -> Self {
        let content = group_of(group, convert_all(group.children()));
        match &*content.children {
            // usvg wraps a shape in a group just to transform it.
            [only] if content.is_plain() && only.transform == Affine::IDENTITY && only.group().is_none() => {
                Self::new(None, to_affine(group.transform()), only.content.clone())
            }
            _ => Self::new(None, to_affine(group.transform()), Arc::new(Content::Group(content))),
        }
    }
}

pub(super) fn convert(node: &Node) -> Item {
    let content = match node {
        Node::Group(group) => return Item::from_group(group),
        Node::Path(path) => Content::Shape(Shape { outline: to_outline(path.data()), path: (**path).clone() }),
        Node::Image(image) => match image.kind() {
            usvg::ImageKind::SVG(tree) if image.is_visible() => {
                Content::Group(Group { isolate: true, ..Group::plain(vec![Arc::new(Item::from_group(tree.root()))]) })
            }
            _ => Content::Image(image.clone()),
        },
        Node::Text(text) => Content::Group(Group::plain(vec![Arc::new(Item::from_group(text.flattened()))])),
    };
    Item::new(None, Affine::IDENTITY, Arc::new(content))
}

pub(super) fn convert_all<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Vec<Arc<Item>> {
    nodes.into_iter().map(|node| Arc::new(convert(node))).collect()
}

/// What `group` does as a whole, around the given `children`.
pub(super) fn group_of(group: &usvg::Group, children: Vec<Arc<Item>>) -> Group {
    let has_effect = group.mask().is_some() || !group.filters().is_empty();
    Group {
        children,
        opacity: group.opacity().get(),
        blend_mode: group.blend_mode(),
        isolate: group.isolate(),
        clip: group.clip_path().map(convert_clip),
        effect: has_effect.then(|| Arc::new(Node::Group(Box::new(group.clone())))),
    }
}

fn convert_clip(clip: &usvg::ClipPath) -> Arc<Clip> {
    let shapes = Content::Group(Group::plain(convert_all(clip.root().children())));
    Arc::new(Clip {
        shapes: Arc::new(Item::new(None, to_affine(clip.transform()), Arc::new(shapes))),
        clip: clip.clip_path().map(convert_clip),
    })
}
