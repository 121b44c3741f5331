//! The artwork in view, kept in one texture from frame to frame, and redrawn only where it is out of date.
//!
//! The plane is wrapped around the texture both ways. So a pan copies nothing: the tiles that come into view take the
//! places of those that have left.

use std::sync::Arc;

use inkloom_document::scene::Item;
use kurbo::{Affine, Point, Rect, Vec2};

use super::painter::{Painter, Patch, Subject};
use super::{Quality, TILE, damage, squares};
use crate::Drawn;
use crate::gpu::{Gpu, Picture, Target};

/// The number of calls over which a whole window is refined. Input can be handled between them.
const REFINING_STEPS: f64 = 16.0;

/// The most pixels that resvg works on for one effect, in windows. It bounds the pause at rest when zoomed into a blur.
const MAX_EFFECT_WINDOWS: f64 = 2.0;

/// The work in triangles past which drawing a whole window is too slow to follow a zoom.
const MAX_LIVE_WORK: u64 = 150_000;

/// How the texture is to be shown in the window.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub picture: &'a Picture,
    /// The part of the picture, repeated past its edges, that holds the window's artwork.
    pub part: Rect,
    /// From the picture's pixels to the window's, if the zoom has changed since they were drawn.
    pub stretch: Option<Affine>,
}

/// What one place in the texture holds.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// Its tile of the plane. Empty if it has none.
    tile: Rect,
    /// The part that no longer shows the scene.
    stale: Option<Rect>,
    /// The part that isn't refined, which includes the stale part.
    rough: Option<Rect>,
}

impl Slot {
    fn damage(&mut self, area: Rect) {
        let area = area.intersect(self.tile);
        if !area.is_zero_area() {
            for part in [&mut self.stale, &mut self.rough] {
                *part = Some(part.map_or(area, |part| part.union(area)));
            }
        }
    }
}

pub struct Tiles {
    pub picture: Picture,
    /// The part of the plane that was last brought up to date.
    window: Rect,
    /// Whether the last full redraw took more than [`MAX_LIVE_WORK`].
    is_heavy: bool,
    slots: Vec<Slot>,
    /// The root and the transform to the plane that the slots are measured against.
    drawn: Option<(Arc<Item>, Affine)>,
}

impl Tiles {
    /// The size of the texture for a window of `size`, which may straddle one more tile than it would fill.
    pub fn size_for(gpu: &Gpu, size: [u32; 2]) -> [u32; 2] {
        let tile = TILE as u32;
        size.map(|side| (side.div_ceil(tile) + 1).min(gpu.texture_limit() / tile) * tile)
    }

    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let picture = Picture::blank(gpu, size);
        Self {
            slots: vec![Slot::default(); squares(picture.area(), TILE).count()],
            picture,
            window: Rect::ZERO,
            is_heavy: false,
            drawn: None,
        }
    }

    /// Where a point of the plane is in the texture.
    fn wrap(&self, point: Point) -> Point {
        let size = self.picture.area().size();
        Point::new(point.x.rem_euclid(size.width), point.y.rem_euclid(size.height))
    }

    fn index(&self, tile: Rect) -> usize {
        let Vec2 { x, y } = self.wrap(tile.origin()).to_vec2() / TILE;
        (y * self.picture.area().width() / TILE + x) as usize
    }

    /// The window that was last brought up to date.
    pub fn shown(&self) -> Shown<'_> {
        Shown { picture: &self.picture, part: self.window.with_origin(self.wrap(self.window.origin())), stretch: None }
    }

    /// That window, stretched to stand in for `window` at another zoom, if it is too heavy to draw again just now.
    pub fn stretched(&self, root: &Arc<Item>, to_plane: Affine, window: Rect) -> Option<Shown<'_>> {
        let is_zoomed = |(old, transform): &&(Arc<Item>, Affine)| Arc::ptr_eq(old, root) && *transform != to_plane;
        let (_, to_old_plane) = self.drawn.as_ref().filter(|_| self.is_heavy).filter(is_zoomed)?;
        let shown = self.shown();
        let from_picture = to_old_plane.inverse().pre_translate(self.window.origin() - shown.part.origin());
        Some(Shown { stretch: Some(to_plane.then_translate(-window.origin().to_vec2()) * from_picture), ..shown })
    }

    /// Brings `window`, a part of the plane, up to date with `root`. At rest, also refines some of it.
    pub fn update(
        &mut self,
        painter: &mut Painter,
        root: &Arc<Item>,
        to_plane: Affine,
        window: Rect,
        at_rest: bool,
    ) -> Drawn {
        let visible: Vec<_> = squares(window, TILE).map(|tile| (self.index(tile), tile)).collect();
        self.find_damage(root, to_plane);
        self.window = window;
        let is_full = visible.iter().all(|&(index, tile)| self.slots[index].tile != tile);
        let mut budget = if at_rest { (window.area() / REFINING_STEPS).max(TILE * TILE) } else { 0.0 };
        let (mut indices, mut patches) = (Vec::new(), Vec::new());
        for &(index, tile) in &visible {
            let slot = &mut self.slots[index];
            if slot.tile != tile {
                *slot = Slot { tile, stale: Some(tile), rough: Some(tile) };
            }
            let (area, quality) = match (slot.stale.take(), slot.rough.take_if(|rough| rough.area() <= budget)) {
                (_, Some(rough)) => (rough, Quality::Refined),
                (Some(stale), None) => (stale, Quality::Rough),
                (None, None) => continue,
            };
            if quality == Quality::Refined {
                budget -= area.area();
            }
            indices.push(index);
            patches.push(Patch { area, corner: self.wrap(area.origin()), quality });
        }

        let window = visible.iter().fold(window, |all, (_, tile)| all.union(*tile));
        let subject = Subject { root, to_plane, window, max_effect_pixels: window.area() * MAX_EFFECT_WINDOWS };
        let work_before = painter.recorder.work;
        let are_empty = painter.paint(&subject, &patches, &Target::of(&self.picture));
        if is_full {
            self.is_heavy = painter.recorder.work - work_before > MAX_LIVE_WORK;
        }
        for ((index, patch), is_empty) in indices.into_iter().zip(&patches).zip(are_empty) {
            self.slots[index].rough.take_if(|rough| is_empty && *rough == patch.area);
        }
        if visible.iter().any(|&(index, _)| self.slots[index].rough.is_some()) { Drawn::Rough } else { Drawn::Refined }
    }

    fn find_damage(&mut self, root: &Arc<Item>, to_plane: Affine) {
        match self.drawn.replace((root.clone(), to_plane)) {
            Some((old, transform)) if transform == to_plane => {
                damage::compare(&old, root, to_plane, &mut |area| {
                    self.slots.iter_mut().for_each(|slot| slot.damage(area));
                });
            }
            _ => self.slots.fill(Slot::default()),
        }
    }
}
