//! The layers' tree: deleting, copying, grouping and ordering. Each function takes its layers back to front.

use inkloom_document::{Document, Edit, Kind, NodeKey, referenced_ids};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ids::{self, Ids};
use super::reshape::{Strokes, reshape_each};
use super::style::{self, Inheritance};
use super::{Draft, paint};
use crate::error::{EditorError, Result};
use crate::layer;

/// A place in the tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub parent: NodeKey,
    /// The child to go behind. `None` is on top.
    pub before: Option<NodeKey>,
}

impl Slot {
    pub fn behind(document: &Document, key: NodeKey) -> Self {
        Self { parent: layer::parent(document, key), before: Some(key) }
    }

    pub fn in_front_of(document: &Document, key: NodeKey) -> Self {
        let parent = layer::parent(document, key);
        Self { parent, before: document[parent].children().rev().take_while(|&sibling| sibling != key).last() }
    }

    /// The same place, named by a sibling that isn't one of `keys`. `None` if they are all there already.
    fn clear_of(self, document: &Document, keys: &[NodeKey]) -> Option<Self> {
        let moving: FxHashSet<_> = keys.iter().copied().collect();
        let siblings = || document[self.parent].children();
        let before = siblings().skip_while(|&key| Some(key) != self.before).find(|key| !moving.contains(key));
        let behind =
            siblings().rev().skip_while(|&key| before.is_some() && Some(key) != before).skip(before.iter().len());
        (behind.take_while(|key| moving.contains(key)).count() < keys.len()).then_some(Self { before, ..self })
    }

    fn moving(self, node: NodeKey) -> Edit {
        Edit::Move { node, parent: self.parent, before: self.before }
    }
}

/// Deletes layers. Definitions in them that others still use move to the root.
pub(crate) fn delete(draft: &mut Draft, keys: &[NodeKey]) -> Result {
    let document = draft.document();
    let is_definition = |&key: &NodeKey| {
        document[key].kind() == Kind::Other && document[layer::parent(document, key)].kind() == Kind::Container
    };
    let mut definitions: Vec<_> = keys.iter().flat_map(|&key| document.subtree(key)).filter(is_definition).collect();
    let mut rescued = Vec::new();
    if !definitions.is_empty() {
        let deleted: FxHashSet<_> = keys.iter().flat_map(|&key| document.subtree(key)).collect();
        let kept = document.subtree(NodeKey::ROOT).filter(|key| !deleted.contains(key));
        let used: FxHashSet<_> = kept.flat_map(|key| referenced_ids(&document[key])).collect();
        let defines = |key: NodeKey| document[key].attribute("id").is_some() || document[key].name() == "style";
        definitions.retain(|&key| document.subtree(key).any(defines));
        let is_used = |key: NodeKey| document[key].attribute("id").is_none_or(|id| used.contains(id)) && defines(key);
        // They may borrow from one another, so they stay or go together.
        if definitions.iter().any(|&key| document.subtree(key).any(is_used)) {
            rescued = definitions;
        }
    }
    let root = Slot { parent: NodeKey::ROOT, before: None };
    draft.apply(rescued.into_iter().map(|key| root.moving(key)))?;
    // Front to back, so that each is taken from the end of its siblings.
    draft.apply(keys.iter().rev().map(|&node| Edit::Remove { node })).map(drop)
}

/// Copies layers to just in front of the top-most of them in each group, and returns the copies.
pub(crate) fn duplicate(draft: &mut Draft, keys: &[NodeKey]) -> Result<Vec<NodeKey>> {
    let document = draft.document();
    let existing = Ids::of(document);
    let top_most: FxHashMap<_, _> = keys.iter().map(|&key| (layer::parent(document, key), key)).collect();
    let slots: FxHashMap<_, _> =
        top_most.into_iter().map(|(parent, key)| (parent, Slot::in_front_of(document, key))).collect();
    let copy = |&node: &NodeKey| {
        let Slot { parent, before } = slots[&layer::parent(document, node)];
        Edit::Copy { node, parent, before }
    };
    let copies = draft.apply(keys.iter().map(copy).collect::<Vec<_>>())?;
    ids::make_unique(draft, &copies, &existing)?;
    Ok(copies)
}

/// Moves layers to `slot`, each keeping its place on the page and the paint that it inherited.
pub(crate) fn transfer(draft: &mut Draft, keys: &[NodeKey], slot: Slot, ids: &Ids) -> Result {
    let Some(slot) = slot.clear_of(draft.document(), keys) else { return Ok(()) };
    let (actual, from_world) =
        (Inheritance::from(draft.document(), slot.parent), draft.to_world(slot.parent).inverse());
    let mut origins = FxHashMap::default();
    let mut changes = Vec::new();
    for &key in keys {
        let parent = layer::parent(draft.document(), key);
        // A rule such as `.card rect` stops matching what leaves the card.
        let restyled: Vec<_> = if ids.has_sheets() { draft.document().subtree(key).collect() } else { Vec::new() };
        style::keeping_own(draft, &restyled, slot.moving(key))?;
        if parent != slot.parent {
            let (inheritance, to_world) = origins
                .entry(parent)
                .or_insert_with(|| (Inheritance::from(draft.document(), parent), draft.to_world(parent)));
            inheritance.keep(draft, key, &actual)?;
            changes.push((key, from_world * *to_world));
        }
    }
    reshape_each(draft, &changes, Strokes::Scale)
}

/// Puts layers in a new group where the top-most of them was, and returns it.
pub(crate) fn group(draft: &mut Draft, keys: &[NodeKey]) -> Result<Vec<NodeKey>> {
    let Some(&top) = keys.last() else { return Ok(Vec::new()) };
    let Slot { parent, before } = Slot::in_front_of(draft.document(), top);
    let group = draft.add(Edit::Insert { parent, before, markup: format!("<g {}=\"Group\">\n</g>", layer::NAME) })?;
    transfer(draft, keys, Slot { parent: group, before: None }, &Ids::of(draft.document()))?;
    Ok(vec![group])
}

/// Replaces each group among `keys` with its layers, and returns those with the rest of `keys`.
pub(crate) fn ungroup(draft: &mut Draft, keys: &[NodeKey]) -> Result<Vec<NodeKey>> {
    let (ids, mut freed) = (Ids::of(draft.document()), Vec::new());
    for &key in keys {
        let document = draft.document();
        if !can_ungroup(document, key) {
            freed.push(key);
            continue;
        } else if style::has_effect(document, key) {
            return Err(EditorError::GroupHasEffect(layer::name(document, key)));
        } else if document[key].attribute("id").is_some_and(|id| ids.is_referenced(id)) {
            return Err(EditorError::GroupIsCopied(layer::name(document, key)));
        }
        let (layers, slot) = (layer::children(document, key).collect::<Vec<_>>(), Slot::behind(document, key));
        layers.iter().try_for_each(|&inner| hand_down(draft, key, inner))?;
        transfer(draft, &layers, slot, &ids)?;
        freed.extend(layers);
    }
    let emptied: Vec<_> = keys.iter().copied().filter(|&key| can_ungroup(draft.document(), key)).collect();
    delete(draft, &emptied)?;
    Ok(freed)
}

/// A `<switch>` shows only one of its children, so it isn't a group to take apart.
pub(crate) fn can_ungroup(document: &Document, key: NodeKey) -> bool {
    matches!(document[key].name(), "g" | "a")
}

/// Gives `inner` what it has from `group` by other means than inheritance.
fn hand_down(draft: &mut Draft, group: NodeKey, inner: NodeKey) -> Result {
    let [outer_opacity, own_opacity] = [group, inner].map(|key| style::opacity(draft.document(), key));
    if outer_opacity < 1.0 {
        paint::set_opacity(draft, inner, outer_opacity * own_opacity)?;
    }
    if draft.document().style(group, "display") == Some("none") {
        draft.set_style(inner, "display", "none")?;
    }
    if let [Some(mode), None] = [group, inner].map(|key| draft.document().style(key, "mix-blend-mode")) {
        // This property has no attribute of its own.
        let style = draft.document()[inner].attribute("style").unwrap_or_default();
        draft.edit(Edit::set(inner, "style", format!("mix-blend-mode:{mode};{style}")))?;
    }
    for name in ["inkloom:set", "inkloom:license"] {
        if let (Some(value), None) = (draft.document()[group].attribute(name), draft.document()[inner].attribute(name))
        {
            draft.edit(Edit::set(inner, name, value))?;
        }
    }
    Ok(())
}

/// How far layers go among their siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shift {
    ToFront,
    Forward,
    Backward,
    ToBack,
}

/// Moves layers past their other siblings. Those that can go no further stay untouched.
pub(crate) fn reorder(draft: &mut Draft, keys: &[NodeKey], shift: Shift) -> Result {
    let document = draft.document();
    let moving: FxHashSet<_> = keys.iter().copied().collect();
    let parents: FxHashSet<_> = keys.iter().map(|&key| layer::parent(document, key)).collect();
    let mut edits = Vec::new();
    for parent in parents {
        let siblings: Vec<_> = layer::children(document, parent).collect();
        let staying: Vec<_> = (0..siblings.len()).filter(|&index| !moving.contains(&siblings[index])).collect();
        let mut moves = Vec::new();
        for (index, &key) in siblings.iter().enumerate().filter(|(_, key)| moving.contains(key)) {
            let (behind, in_front) = staying.split_at(staying.partition_point(|&other| other < index));
            let before = match shift {
                Shift::ToFront => in_front.last().map(|last| last + 1),
                Shift::Forward => in_front.first().map(|next| next + 1),
                Shift::Backward => behind.last().copied(),
                Shift::ToBack => behind.first().copied(),
            };
            moves.extend(before.map(|before| Slot { parent, before: siblings.get(before).copied() }.moving(key)));
        }
        edits.extend(moves);
    }
    draft.apply(edits).map(drop)
}
