//! Decides what is painted and in what order, so that each boundary is drawn by one shape and the other runs on
//! beneath it. Shapes that only met edge to edge would let the background through between them.

use crate::drawing::Rgba;
use crate::grid::walk;
use crate::picture::Picture;
use crate::regions::{Crack, Regions};
use crate::segment::{CLEAR, Ink};

/// The alpha from which a paint counts as opaque, and below which by as much it counts as clear.
const OPAQUE: u8 = 251;

/// What lies across a part of a region's boundary.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Across {
    /// The edge of the picture.
    Frame,
    /// Something beneath the region, or nothing: the region draws this boundary.
    Lower,
    /// An opaque region painted later, which hides where this one ends.
    Cover,
    /// Another translucent region. Neither can hide the other, so both draw the very same curve.
    Peer,
}

pub(crate) struct Stack {
    /// The colour of a rectangle beneath everything, if the picture is opaque and keeps its background.
    pub backdrop: Option<Rgba>,
    /// What a shape lies on where it comes close to the frame: transparency, or else the background.
    pub ground: Ink,
    /// The regions that are painted, lowest first, with their colours.
    pub painted: Vec<(usize, Rgba)>,
    /// Each region's place in `painted`.
    heights: Vec<Option<usize>>,
}

impl Stack {
    /// Translucent regions go lowest. Then larger outlines go beneath smaller ones, and so beneath all they enclose.
    pub fn new(regions: &Regions, picture: &Picture, remove_background: bool) -> Self {
        let paint = |region: usize| {
            let [red, green, blue, alpha] = picture.rgba(regions.list[region].color);
            Rgba { red, green, blue, alpha: if alpha >= OPAQUE { u8::MAX } else { alpha } }
        };
        let mut order: Vec<usize> = (0..regions.list.len()).collect();
        order.sort_by_cached_key(|&region| (paint(region).is_opaque(), -enclosed_area(&regions.list[region].rings[0])));

        let background = background(regions);
        let has_backdrop = !remove_background && order.iter().all(|&region| paint(region).is_opaque());
        let ground = if regions.list.iter().any(|region| region.ink == CLEAR) { CLEAR } else { background };
        let mut stack = Self { backdrop: None, ground, painted: Vec::new(), heights: vec![None; order.len()] };
        for region in order {
            let is_background = regions.list[region].ink == background;
            if is_background && has_backdrop && stack.shows_backdrop(regions, region) {
                stack.backdrop = Some(paint(region));
            } else if paint(region).alpha > u8::MAX - OPAQUE && !(is_background && remove_background) {
                stack.heights[region] = Some(stack.painted.len());
                stack.painted.push((region, paint(region)));
            }
        }
        stack
    }

    /// Whether a region of the background's colour is the background showing: it reaches the frame, or is a hole in
    /// one shape that stands alone, as in a letter. Anywhere else, as in the white of an eye, it is paint.
    fn shows_backdrop(&self, regions: &Regions, region: usize) -> bool {
        let outer = |region: usize| &regions.list[region].rings[0];
        if outer(region).iter().any(|crack| regions.at(crack.outside()).is_none()) {
            return true;
        }
        let is_bare =
            |other: &usize| self.heights[*other].is_none() && regions.list[*other].ink == regions.list[region].ink;
        matches!(regions.across(outer(region))[..], [shape] if regions.across(outer(shape)).iter().all(is_bare))
    }

    /// Whether a region is opaque, if it is painted at all.
    pub fn is_opaque(&self, region: usize) -> Option<bool> {
        self.heights[region].map(|height| self.painted[height].1.is_opaque())
    }

    /// What `other`, or the frame if there is none, is to the painted region `own`.
    #[inline]
    pub fn across(&self, own: usize, other: Option<usize>) -> Across {
        let Some(other) = other else { return Across::Frame };
        match (self.is_opaque(own), self.is_opaque(other)) {
            (Some(false), Some(false)) => Across::Peer,
            (_, Some(true)) if self.heights[other] > self.heights[own] => Across::Cover,
            _ => Across::Lower,
        }
    }

    /// Whether everything inside a hole of `own` covers it, so that the hole needn't be cut.
    pub fn hides_hole(&self, regions: &Regions, own: usize, hole: &[Crack]) -> bool {
        let mut seen = rustc_hash::FxHashSet::from_iter([own]);
        let mut pending = regions.across(hole);
        while let Some(other) = pending.pop() {
            if seen.insert(other) {
                if self.across(own, Some(other)) != Across::Cover {
                    return false;
                }
                pending.extend(&regions.list[other].neighbours);
            }
        }
        true
    }
}

/// The area inside an outer ring, in pixels.
fn enclosed_area(ring: &[Crack]) -> i64 {
    ring.iter().map(|crack| i64::from(crack.start()[0] * crack.outward[0])).sum()
}

/// The ink in most of the picture's corners, and then along most of its frame. Artwork often fills a picture's
/// sides and seldom its corners.
fn background(regions: &Regions) -> Ink {
    let mut claims = [(0, 0); 256];
    for region in &regions.list {
        let on_frame = region.rings[0].iter().filter(|crack| regions.at(crack.outside()).is_none());
        let corners = on_frame.clone().filter(|crack| regions.at(walk(crack.inside, crack.onward(), 1)).is_none());
        let claim = &mut claims[usize::from(region.ink)];
        *claim = (claim.0 + corners.count(), claim.1 + on_frame.count());
    }
    (0..=Ink::MAX).max_by_key(|&ink| claims[usize::from(ink)]).unwrap_or(CLEAR)
}
