//! What a document draws, kept up to date a fragment at a time.
//!
//! *World* space is the root's user space, as an icon designer thinks of it: 0 to 24 for `viewBox="0 0 24 24"`.

mod adopt;
mod convert;
mod copy;
mod item;
mod links;
mod picture;
mod refresh;
mod resolve;

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::{Affine, Rect, Size};
use rustc_hash::FxHashMap;

use self::adopt::Adopter;
use self::copy::ResolveCopy;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::copy::whole_copy;
pub use self::item::{Clip, Content, Group, Item, Shape, to_affine, to_outline, to_rect};
use self::links::Links;
pub use self::picture::picture_size;
pub(crate) use self::resolve::resolve_text;
use crate::{Document, GuideId, Kind, NodeKey, ResolveError, Resources, Warning};

/// A document, resolved: styles cascaded, units converted, references followed and text outlined.
#[derive(Clone, Debug)]
pub struct Scene {
    root: Arc<Item>,
    page: Rect,
    size: Size,
    /// The item of each layer that is drawn, by key.
    items: Vec<Option<Arc<Item>>>,
    /// From the space of the root's children to the world. The identity unless the root is stretched or transformed.
    root_to_world: Affine,
    guides: BTreeSet<NodeKey>,
    links: Links,
    warnings: BTreeSet<Warning>,
}

/// A guide as it lies in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedGuide {
    /// Its element.
    pub key: NodeKey,
    /// Its pixels.
    pub id: GuideId,
    /// From the unit square, which the image fills, to the world.
    pub transform: Affine,
}

impl Scene {
    /// Resolves a whole document.
    pub fn new(document: &Document, resources: &dyn Resources) -> Result<Self, ResolveError> {
        let links = Links::new(document);
        let copy = ResolveCopy::whole(document, &links);
        let (tree, warnings) = resolve_text(&copy.to_text(), resources, None)?;
        let mut adopter = Adopter { document, copy: &copy, items: FxHashMap::default() };
        let (in_pixels, items) = (adopter.root(&tree), adopter.items);

        let to_pixels = transform_to_layers(&in_pixels);
        // The world is never stretched or turned against the page, even where the root's user space is.
        let scale = Some(to_pixels.determinant().abs().sqrt()).filter(|scale| scale.is_normal()).unwrap_or(1.0);
        let to_world = Affine::scale(scale).then_translate(to_pixels.translation()).inverse();
        let size = Size::new(tree.size().width().into(), tree.size().height().into());
        let mut scene = Self {
            root: Arc::new(Item::new(in_pixels.key, to_world * in_pixels.transform, in_pixels.content)),
            page: to_world.transform_rect_bbox(size.to_rect()),
            size,
            items: Vec::new(),
            root_to_world: to_world * to_pixels,
            guides: BTreeSet::new(),
            links,
            warnings,
        };
        items.into_iter().for_each(|(key, item)| scene.store(key, Some(item)));
        Ok(scene)
    }

    /// Everything that is drawn. Its transform leads to the world.
    pub fn root(&self) -> &Arc<Item> {
        &self.root
    }

    /// The part of the world that the file shows.
    pub fn page(&self) -> Rect {
        self.page
    }

    /// The size of the page in CSS pixels, as the file asks to be shown.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What isn't shown as the file has it.
    pub fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.warnings.iter()
    }

    /// The item of a layer in the document, unless it is hidden or has no geometry. The root is not a layer.
    pub fn item(&self, key: NodeKey) -> Option<&Arc<Item>> {
        self.items.get(key.index())?.as_ref()
    }

    /// From the space inside `key` to the world: that of a shape's outline, or of a container's or the root's children.
    pub fn world_transform(&self, document: &Document, key: NodeKey) -> Affine {
        let items = document.lineage(key).filter_map(|key| self.item(key));
        self.root_to_world * items.fold(Affine::IDENTITY, |inner, item| item.transform * inner)
    }

    /// The guides that are showing.
    pub fn guides<'a>(&'a self, document: &'a Document) -> impl Iterator<Item = PlacedGuide> + 'a {
        self.guides.iter().filter(|&&key| document.get(key).is_some()).filter_map(|&key| {
            let Content::Guide { id, area } = &*self.item(key)?.content else { return None };
            let unit_to_area = Affine::new([area.width(), 0.0, 0.0, area.height(), area.x0, area.y0]);
            Some(PlacedGuide { key, id: id.clone(), transform: self.world_transform(document, key) * unit_to_area })
        })
    }

    /// Gives layers other [`Item::transform`]s, in the scene alone: this is all that a frame of a drag costs.
    /// They last until those layers are next refreshed. Layers inside a filter or a mask don't show the change,
    /// nor do copies of them: see [`can_move_alone`](Self::can_move_alone).
    pub fn set_transforms(&mut self, document: &Document, transforms: impl IntoIterator<Item = (NodeKey, Affine)>) {
        let mut parents = Vec::new();
        for (key, transform) in transforms {
            if let Some(item) = self.item(key) {
                let moved = Item::new(item.key, transform, item.content.clone());
                self.store(key, Some(Arc::new(moved)));
                parents.extend(document[key].parent());
            }
        }
        self.regroup(document, parents);
    }

    fn store(&mut self, key: NodeKey, item: Option<Arc<Item>>) {
        if self.items.len() <= key.index() {
            self.items.resize(key.index() + 1, None);
        }
        if item.as_ref().is_some_and(|item| matches!(*item.content, Content::Guide { .. })) {
            self.guides.insert(key);
        }
        self.items[key.index()] = item;
    }

    /// Rebuilds `containers` and their ancestors from their children's items, innermost first.
    fn regroup(&mut self, document: &Document, mut containers: Vec<NodeKey>) {
        containers.dedup();
        let lineages =
            containers.iter().filter(|&&key| document.get(key).is_some()).flat_map(|&key| document.lineage(key));
        let by_depth: BTreeSet<_> = lineages.map(|key| (document.lineage(key).count(), key)).collect();
        for (_, key) in by_depth.into_iter().rev().filter(|&(_, key)| document[key].kind() == Kind::Container) {
            let layers = document[key].children().filter_map(|child| self.item(child).cloned()).collect();
            if key == NodeKey::ROOT {
                self.root = with_layers(&self.root, layers);
            } else if let Some(item) = self.item(key) {
                self.store(key, Some(with_layers(item, layers)));
            }
        }
    }
}

/// The wrappers from `root` in to the item that holds the root element's layers.
fn wrappers(root: &Item) -> impl Iterator<Item = &Item> {
    std::iter::successors(Some(root), |item| {
        item.children().last().filter(|_| item.key.is_none()).map(|inner| &**inner)
    })
}

fn transform_to_layers(root: &Item) -> Affine {
    wrappers(root).fold(Affine::IDENTITY, |outer, item| outer * item.transform)
}

/// `item`, a container or a wrapper around the root, with other layers in it. What isn't a layer stays under them.
fn with_layers(item: &Arc<Item>, mut layers: Vec<Arc<Item>>) -> Arc<Item> {
    let Some(group) = item.group() else { return item.clone() };
    let children = match (item.key, group.children.split_last()) {
        (None, Some((inner, background))) => [background, &[with_layers(inner, layers)]].concat(),
        _ => {
            layers.splice(..0, group.children.iter().take_while(|child| child.key.is_none()).cloned());
            layers
        }
    };
    let group = Group { children, clip: group.clip.clone(), effect: group.effect.clone(), ..*group };
    Arc::new(Item::new(item.key, item.transform, Arc::new(Content::Group(group))))
}
