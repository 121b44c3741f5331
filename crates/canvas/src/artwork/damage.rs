//! Where two versions of a scene differ. What they share is the same `Arc`, and is never looked into.

use std::sync::Arc;

use inkloom_document::scene::{Content, Group, Item};
use kurbo::{Affine, Rect};

use super::display::reach;

/// Calls `damage` with areas that cover every pixel in which `old` and `new` may differ.
/// `to_plane` starts from the space that they are in.
pub fn compare(old: &Arc<Item>, new: &Arc<Item>, to_plane: Affine, damage: &mut impl FnMut(Rect)) {
    if Arc::ptr_eq(old, new) || (Arc::ptr_eq(&old.content, &new.content) && old.transform == new.transform) {
        return;
    }
    match (old.group(), new.group()) {
        (Some(before), Some(after)) if old.transform == new.transform && treat_children_alike(before, after) => {
            compare_children(&before.children, &after.children, to_plane * new.transform, damage);
        }
        _ => cover([old, new], to_plane, damage),
    }
}

fn compare_children(old: &[Arc<Item>], new: &[Arc<Item>], to_plane: Affine, damage: &mut impl FnMut(Rect)) {
    let is_shared = |(old, new): &(&Arc<Item>, &Arc<Item>)| Arc::ptr_eq(old, new);
    let start = old.iter().zip(new).take_while(is_shared).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(is_shared).count();
    let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);
    if old.len() == new.len() {
        old.iter().zip(new).for_each(|(old, new)| compare(old, new, to_plane, damage));
    } else {
        cover(old.iter().chain(new), to_plane, damage);
    }
}

fn cover<'a>(items: impl IntoIterator<Item = &'a Arc<Item>>, to_plane: Affine, damage: &mut impl FnMut(Rect)) {
    let artwork = items.into_iter().filter(|item| !matches!(*item.content, Content::Guide { .. }));
    artwork.filter_map(|item| reach(item, to_plane)).for_each(damage);
}

/// Whether each pixel of both groups depends, in the same way, on that pixel of their children alone.
fn treat_children_alike(old: &Group, new: &Group) -> bool {
    let traits = |group: &Group| (group.opacity, group.blend_mode, group.isolate, group.clip.as_ref().map(Arc::as_ptr));
    old.effect.is_none() && new.effect.is_none() && traits(old) == traits(new)
}
