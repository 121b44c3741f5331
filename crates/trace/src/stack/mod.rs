//! Decides what is painted and in what order, so that each boundary is drawn by one shape and the other runs on
//! beneath it. Shapes that only met edge to edge would let the background through between them.

mod junctions;
mod order;

pub(crate) use self::junctions::Junctions;
use crate::color::OPAQUE;
use crate::drawing::Paint;
use crate::job::Options;
use crate::regions::{Crack, Regions, enclosed_area};
use crate::segment::{CLEAR, Ink};

/// What lies across a part of a region's boundary.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Across {
    /// The edge of the picture.
    Frame,
    /// Something beneath the region, or nothing: the region draws this boundary.
    Lower,
    /// An opaque region painted later, which hides where this one ends.
    Cover,
    /// A region that can't hide this one, nor be hidden by it. Both draw the very same curve.
    Peer,
}

pub(crate) struct Stack {
    /// The paint of a rectangle beneath everything, if the picture is opaque and keeps its background.
    pub backdrop: Option<Paint>,
    /// What a shape lies on where it comes close to the frame: transparency, or else the background.
    pub ground: Ink,
    /// The regions that are painted, lowest first.
    pub painted: Vec<usize>,
    /// Each region's place in `painted`, and its paint.
    layers: Vec<Option<(usize, Paint)>>,
    is_cut_out: bool,
}

impl Stack {
    /// Translucent regions go lowest. Then larger outlines go beneath smaller ones, and so beneath all they enclose.
    pub fn new(regions: &Regions, options: &Options) -> Self {
        let paint = |region: usize| &regions.list[region].paint;
        let mut order: Vec<usize> = (0..regions.list.len()).collect();
        order.sort_by_cached_key(|&region| (paint(region).is_opaque(), -enclosed_area(&regions.list[region].rings[0])));

        let (background, &Options { remove_background, cut_out, .. }) = (regions.background, options);
        let has_backdrop = !remove_background && !cut_out && order.iter().all(|&region| paint(region).is_opaque());
        let ground = if regions.list.iter().any(|region| region.ink == CLEAR) { CLEAR } else { background };
        let mut stack =
            Self { backdrop: None, ground, painted: Vec::new(), layers: vec![None; order.len()], is_cut_out: cut_out };
        for region in order {
            let is_background = regions.list[region].ink == background;
            let is_clear = matches!(paint(region), Paint::Flat(color) if color.alpha <= u8::MAX - OPAQUE);
            if is_background && has_backdrop && stack.shows_backdrop(regions, region) {
                stack.backdrop = Some(paint(region).clone());
            } else if !(is_clear || is_background && remove_background) {
                stack.layers[region] = Some((stack.painted.len(), paint(region).clone()));
                stack.painted.push(region);
            }
        }
        stack
    }

    /// Orders the regions as their boundaries suggest, with strokes over what they touch. Gives each region's group.
    pub fn infer_order(
        &mut self,
        regions: &Regions,
        junctions: &Junctions,
        is_stroke: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut order = order::inferred(self, regions, junctions, is_stroke);
        let groups = self.groups(regions, &order);
        order.sort_by_key(|&region| groups[region]);
        for (height, &region) in order.iter().enumerate() {
            self.layers[region].iter_mut().for_each(|layer| layer.0 = height);
        }
        self.painted = order;
        groups
    }

    /// Numbers the objects: regions that touch one another. What everything else lies on, such as a tile or a face,
    /// is in none, so that the things on it are each their own.
    fn groups(&self, regions: &Regions, order: &[usize]) -> Vec<usize> {
        let objects = |members: &[usize]| {
            let (mut groups, mut count) = (vec![0; regions.list.len()], 0);
            for &first in members {
                count += usize::from(groups[first] == 0);
                let mut pending = vec![first];
                while let Some(region) = pending.pop() {
                    if groups[region] == 0 && members.contains(&region) {
                        groups[region] = count;
                        pending.extend(&regions.list[region].neighbours);
                    }
                }
            }
            (groups, count)
        };
        /// The most regions that are taken for the ground of the rest.
        const DEEPEST: usize = 3;
        let apart = (0..order.len().min(DEEPEST)).map(|ground| objects(&order[ground..])).find(|(_, count)| *count > 1);
        apart.map_or_else(|| vec![0; regions.list.len()], |(groups, _)| groups)
    }

    /// Whether a region of the background's colour is the background showing: it reaches the frame, or is a hole in
    /// one shape that stands alone, as in a letter. Anywhere else, as in the white of an eye, it is paint.
    fn shows_backdrop(&self, regions: &Regions, region: usize) -> bool {
        let outer = |region: usize| &regions.list[region].rings[0];
        if outer(region).iter().any(|crack| regions.at(crack.outside()).is_none()) {
            return true;
        }
        let is_bare =
            |other: &usize| self.layers[*other].is_none() && regions.list[*other].ink == regions.list[region].ink;
        matches!(regions.across(outer(region))[..], [shape] if regions.across(outer(shape)).iter().all(is_bare))
    }

    /// A region's paint, if it is painted.
    pub fn paint(&self, region: usize) -> Option<&Paint> {
        self.layers[region].as_ref().map(|layer| &layer.1)
    }

    /// A region's place among the painted ones.
    pub fn height(&self, region: usize) -> Option<usize> {
        self.layers[region].as_ref().map(|layer| layer.0)
    }

    /// Whether a region is opaque, if it is painted at all.
    pub fn is_opaque(&self, region: usize) -> Option<bool> {
        self.paint(region).map(Paint::is_opaque)
    }

    /// What `other`, or the frame if there is none, is to the painted region `own`.
    #[inline]
    pub fn across(&self, own: usize, other: Option<usize>) -> Across {
        let Some(other) = other else { return Across::Frame };
        match (self.is_opaque(own), self.is_opaque(other)) {
            (_, Some(_)) if self.is_cut_out => Across::Peer,
            (Some(false), Some(false)) => Across::Peer,
            (_, Some(true)) if self.height(other) > self.height(own) => Across::Cover,
            _ => Across::Lower,
        }
    }

    /// Whether everything inside a hole of `own` covers it, so that the hole needn't be cut.
    pub fn hides_hole(&self, regions: &Regions, own: usize, hole: &[Crack]) -> bool {
        let mut seen = rustc_hash::FxHashSet::from_iter(hole.iter().filter_map(|crack| regions.at(crack.inside)));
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
