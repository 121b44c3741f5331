//! Brings a scene up to date after edits, resolving as little of the document as gives the same result.

use rustc_hash::{FxHashMap, FxHashSet};

use super::adopt::Adopter;
use super::copy::ResolveCopy;
use super::{Scene, resolve_text, wrappers};
use crate::{Document, Kind, NodeKey, ResolveError, Resources, Touched};

impl Scene {
    /// Makes the scene what [`Scene::new`] would give for `document` now. Items that `touched` can't have affected
    /// keep their `Arc`s, unless it changed something shared, such as a gradient: that resolves the whole document.
    pub fn refresh(
        &mut self,
        document: &Document,
        touched: Touched,
        resources: &dyn Resources,
    ) -> Result<(), ResolveError> {
        if touched.is_empty() && !touched.ids {
            return Ok(());
        }
        let Some(layers) = self.layers_to_resolve(document, &touched) else {
            *self = Self::new(document, resources)?;
            return Ok(());
        };
        if !layers.is_empty() {
            let copy = ResolveCopy::fragment(document, &self.links, &layers);
            let (tree, warnings) = resolve_text(&copy.to_text(), resources, None)?;
            let mut adopter = Adopter { document, copy: &copy, items: FxHashMap::default() };
            adopter.root(&tree);
            let mut items = adopter.items;
            for key in layers.iter().flat_map(|&layer| document.subtree(layer)) {
                self.store(key, items.remove(&key));
            }
            self.warnings.extend(warnings);
        }
        let parents = layers.iter().filter_map(|&layer| document[layer].parent());
        self.regroup(document, parents.chain(touched.parents).collect());
        Ok(())
    }

    /// Whether [`set_transforms`](Self::set_transforms) shows all that moving `key` would do. If it doesn't, draft
    /// the edit and refresh.
    pub fn can_move_alone(&self, document: &Document, key: NodeKey) -> bool {
        self.unit_of(document, key) == key && !document.lineage(key).any(|key| self.links.is_shared(document, key))
    }

    /// The outermost layers to resolve again, or `None` if it takes the whole document.
    fn layers_to_resolve(&mut self, document: &Document, touched: &Touched) -> Option<Vec<NodeKey>> {
        let nodes: FxHashSet<NodeKey> = touched.nodes.iter().copied().collect();
        let parents: FxHashSet<NodeKey> = touched.parents.iter().copied().collect();
        let inside = nodes.iter().flat_map(|&key| document.subtree(key));
        let around = nodes.iter().chain(&parents).flat_map(|&key| document.lineage(key));
        if touched.ids || inside.chain(around).any(|key| self.links.is_shared(document, key)) {
            return None;
        }
        let is_attached = |key: &NodeKey| document.get(*key).is_some();
        for key in nodes.iter().copied().filter(is_attached) {
            self.links.add(document, key);
        }

        let needs_resolving = |&parent: &NodeKey| {
            document[parent].name() == "switch"
                || document.lineage(parent).any(|key| !self.passes_through(document, key))
        };
        let opaque_parents = parents.into_iter().filter(is_attached).filter(needs_resolving);
        let changed = nodes.into_iter().filter(is_attached).chain(opaque_parents);
        let units: FxHashSet<NodeKey> = changed.map(|key| self.unit_of(document, key)).collect();
        if self.links.entangled || units.contains(&NodeKey::ROOT) {
            return None;
        }
        let is_outermost = |key: &NodeKey| !document.lineage(*key).skip(1).any(|outer| units.contains(&outer));
        Some(units.iter().copied().filter(is_outermost).collect())
    }

    /// The smallest part of the document that holds `key` and can be resolved apart from its siblings.
    fn unit_of(&self, document: &Document, key: NodeKey) -> NodeKey {
        let opaque = document.lineage(key).skip(1).filter(|&outer| !self.passes_through(document, outer));
        // What a plain switch shows depends on each of its children, but not on what is inside them.
        let switch = document[key].parent().filter(|&parent| document[parent].name() == "switch");
        opaque.last().or(switch.map(|switch| self.unit_of(document, switch))).unwrap_or(key)
    }

    /// Whether `key` is drawn as no more than its children, each on its own, under a transform, opacity and clip.
    fn passes_through(&self, document: &Document, key: NodeKey) -> bool {
        // The element says this better than its item, from which usvg drops an effect that has no bounds to go by.
        let has = |property| document.style(key, property).is_some_and(|value| value != "none");
        let has_effect = has("filter") || has("mask") || (self.links.has_relative_clips && has("clip-path"));
        let is_drawn = match key {
            NodeKey::ROOT => wrappers(&self.root).any(|item| item.key.is_some()),
            _ => self.item(key).is_some(),
        };
        document[key].kind() == Kind::Container && is_drawn && !has_effect
    }
}
