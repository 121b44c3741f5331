//! Moves, scales and rotates layers: into their coordinates where that looks the same, and else by one `transform`.

use std::cell::OnceCell;

use inkloom_document::{Edit, Kind, NodeKey};
use inkloom_geometry::number;
use kurbo::{Affine, Vec2};
use rustc_hash::FxHashMap;

use super::coordinates::{Rewrite, plain_length};
use super::ids::{Ids, link_of};
use super::transform::{as_rotation, even_scale, is_translation, is_upright};
use super::{Draft, style};
use crate::error::Result;
use crate::grid::scale_of;
use crate::layer;

/// What a change of size does to the weight of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strokes {
    /// They scale with the geometry, so the result is exactly what a transform would give.
    Scale,
    /// They keep their widths, and a rectangle that is resized by itself keeps its corners.
    Keep,
}

/// Applies `change`, a transform of the world, to each of `keys`.
pub(crate) fn reshape(draft: &mut Draft, keys: &[NodeKey], change: Affine, strokes: Strokes) -> Result {
    let in_parent = |&key: &NodeKey| {
        let to_world = draft.to_world(layer::parent(draft.document(), key));
        (key, to_world.inverse() * change * to_world)
    };
    let changes: Vec<_> = keys.iter().map(in_parent).collect();
    reshape_each(draft, &changes, strokes)?;
    keep_copies_in_step(draft, &changes)
}

/// Applies to each layer a transform of its parent's space.
pub(crate) fn reshape_each(draft: &mut Draft, changes: &[(NodeKey, Affine)], strokes: Strokes) -> Result {
    let mut plan = Plan { draft, strokes, ids: OnceCell::new(), edits: Vec::new() };
    for &(key, change) in changes {
        let to_world = draft.to_world(layer::parent(draft.document(), key));
        let distance = change.translation().length() * scale_of(to_world);
        let does_nothing = is_translation(change) && draft.grid().tidy(distance) == 0.0;
        if change.is_finite() && !does_nothing && !plan.absorb(key, change, to_world, true) {
            plan.set_transform(key, change, to_world);
        }
    }
    draft.apply(plan.edits).map(drop)
}

/// A `<use>` follows its original. If it was changed too, it would go twice as far, so the original's part is undone.
fn keep_copies_in_step(draft: &mut Draft, changes: &[(NodeKey, Affine)]) -> Result {
    let document = draft.document();
    let originals: FxHashMap<_, _> =
        changes.iter().filter_map(|&(key, change)| Some((document[key].attribute("id")?, change))).collect();
    if originals.is_empty() {
        return Ok(());
    }
    let correction = |key: NodeKey| {
        let copy = Some(&document[key]).filter(|element| element.name() == "use")?;
        let change = originals.get(link_of(copy)?)?;
        let [x, y] = ["x", "y"].map(|name| copy.attribute(name).and_then(plain_length).unwrap_or(0.0));
        let undone = change.inverse().pre_translate(-Vec2::new(x, y)).then_translate(Vec2::new(x, y));
        let decimals = draft.grid().decimals(draft.to_world(layer::parent(document, key)));
        undone.is_finite().then(|| draft.transform_edit(key, draft.own_transform(key) * undone, decimals))
    };
    let edits: Vec<_> = changes.iter().flat_map(|&(key, _)| document.subtree(key)).filter_map(correction).collect();
    draft.apply(edits).map(drop)
}

/// Edits that are collected first, so that those of a group can be dropped if one of its layers can't follow.
struct Plan<'a> {
    draft: &'a Draft<'a>,
    strokes: Strokes,
    ids: OnceCell<Ids>,
    edits: Vec<Edit>,
}

impl Plan<'_> {
    /// Changes `key` without giving it a transform that it didn't have, if that can be done.
    fn absorb(&mut self, key: NodeKey, change: Affine, to_world: Affine, is_outermost: bool) -> bool {
        let own = self.draft.own_transform(key);
        if own == Affine::IDENTITY {
            return self.bake(key, change, to_world, is_outermost);
        }
        let (total, is_group) = (change * own, self.draft.document()[key].kind() == Kind::Container);
        let inner = own.inverse() * change * own;
        let is_resize = self.strokes == Strokes::Keep && !is_translation(change);
        if is_resize && inner.is_finite() && self.bake(key, inner, to_world * own, is_outermost) {
            return true;
        }
        // A group that was only ever moved keeps its transform, which spares all of its layers an edit.
        let left_over = if is_translation(total) && !(is_group && is_translation(own)) {
            self.bake(key, total, to_world, is_outermost).then_some(Affine::IDENTITY)
        } else if is_translation(change) && !is_group && as_rotation(own).is_some() {
            // The centre of rotation travels with the coordinates, and both stay round numbers.
            self.bake(key, change, to_world, is_outermost).then(|| total * change.inverse())
        } else {
            None
        };
        self.set_transform(key, left_over.unwrap_or(total), to_world);
        true
    }

    fn set_transform(&mut self, key: NodeKey, transform: Affine, to_world: Affine) {
        self.edits.push(self.draft.transform_edit(key, transform, self.draft.grid().decimals(to_world)));
    }

    /// Applies `map` to what is inside `key`, or does nothing and returns false.
    fn bake(&mut self, key: NodeKey, map: Affine, to_world: Affine, is_outermost: bool) -> bool {
        let document = self.draft.document();
        if (self.strokes == Strokes::Scale && even_scale(map).is_none()) || style::has_effect(document, key) {
            return false;
        }
        let planned = self.edits.len();
        let is_baked = if document[key].kind() == Kind::Container {
            layer::children(document, key)
                .all(|child| self.can_follow(child) && self.absorb(child, map, to_world, false))
        } else {
            self.bake_leaf(key, map, to_world, is_outermost).is_some()
        };
        self.edits.truncate(if is_baked { self.edits.len() } else { planned });
        is_baked
    }

    /// A layer that is copied elsewhere mustn't change with its group. Nor does a guide, so that its trace needn't.
    fn can_follow(&self, key: NodeKey) -> bool {
        let element = &self.draft.document()[key];
        element.kind() != Kind::Guide && element.attribute("id").is_none_or(|id| !self.ids().is_referenced(id))
    }

    fn bake_leaf(&mut self, key: NodeKey, map: Affine, to_world: Affine, is_outermost: bool) -> Option<()> {
        let (document, decimals) = (self.draft.document(), self.draft.grid().decimals(to_world));
        let element = &document[key];
        let is_painted = matches!(element.kind(), Kind::Shape | Kind::Text);
        if is_painted && !["fill", "stroke"].into_iter().all(|paint| self.paint_follows(key, paint, map)) {
            return None;
        }
        let keeps_corners = self.strokes == Strokes::Keep && is_outermost;
        let edits = Rewrite::new(key, element, map, decimals).edits(keeps_corners)?;
        let is_renamed = edits.iter().any(|edit| matches!(edit, Edit::Rename { .. }));
        if is_renamed && self.ids().has_sheet_that_mentions(document, element.name()) {
            return None;
        }
        self.edits.extend(edits);
        if is_painted && self.strokes == Strokes::Scale && !is_translation(map) {
            self.scale_stroke(key, even_scale(map)?, decimals)?;
        }
        Some(())
    }

    fn scale_stroke(&mut self, key: NodeKey, factor: f64, decimals: usize) -> Option<()> {
        let document = self.draft.document();
        let has = |property| style::inherited(document, key, property).is_some_and(|value| value != "none");
        // These have sizes of their own, which a stroke's width doesn't carry along.
        let details = ["stroke-dasharray", "marker", "marker-start", "marker-mid", "marker-end", "vector-effect"];
        if details.into_iter().any(has) {
            return None;
        }
        if has("stroke") {
            let width = style::inherited(document, key, "stroke-width").map_or(Some(1.0), plain_length)?;
            self.edits.push(document.style_edit(key, "stroke-width", &number(width * factor, decimals)));
        }
        Some(())
    }

    /// Whether a paint would go with new coordinates: a colour does, and a gradient if it is laid on the shape's bounds.
    fn paint_follows(&self, key: NodeKey, property: &str, map: Affine) -> bool {
        let document = self.draft.document();
        let Some(svgtypes::Paint::FuncIRI(id, _)) =
            style::inherited(document, key, property).and_then(|paint| svgtypes::Paint::from_str(paint).ok())
        else {
            return true;
        };
        let [a, _, _, d, ..] = map.as_coeffs();
        is_upright(map) && a > 0.0 && d > 0.0 && self.ids().is_gradient_on_bounds(document, id)
    }

    fn ids(&self) -> &Ids {
        self.ids.get_or_init(|| Ids::of(self.draft.document()))
    }
}
