//! Turns regions into filled shapes.
//!
//! `measure` places each boundary between its pixels. `draft` fits the stretches that a region draws itself, and
//! `complete` closes those beneath what covers them, with the guesses of `absorb` and `bridge` or a plain `tuck`.

mod absorb;
mod bridge;
mod complete;
mod draft;
mod measure;
mod tuck;

use inkloom_geometry::{Bend, Outline};
use kurbo::Point;
use rayon::prelude::*;

use self::complete::Contours;
use self::draft::Draft;
pub(crate) use self::measure::Gauge;
use self::tuck::Cover;
use crate::drawing::Shape;
use crate::job::{Progress, TraceError};
use crate::regions::{Crack, Regions, corner_points, enclosed_area};
use crate::stack::{Across, Junctions, Stack};
use crate::strokes::Finding;

pub(crate) struct Outliner<'a> {
    pub gauge: &'a Gauge<'a>,
    pub stack: &'a Stack,
    /// The error, in squared deviations, that one parameter of an outline must remove.
    pub price: f64,
}

impl<'a> Outliner<'a> {
    pub fn new(gauge: &'a Gauge, stack: &'a Stack) -> Self {
        Self { gauge, stack, price: gauge.picture.price() }
    }

    pub fn regions(&self) -> &Regions {
        self.gauge.regions
    }

    fn cover(&self, own: usize) -> Cover<'_> {
        Cover { regions: self.regions(), stack: self.stack, own, relative_size: self.gauge.picture.relative_size() }
    }

    /// A region's rings as they would be drawn with nothing over them.
    pub fn bare_rings(&self, region: usize) -> Vec<Outline> {
        self.regions().list[region].rings.iter().map(|ring| self.closed(&self.gauge.samples(ring), ring)).collect()
    }

    /// For each region, the outlines of its fill. One that is joined to a lower region has none, nor has a stroke.
    /// Hidden parts are guessed only if there are `junctions`.
    pub fn fills(
        &self,
        findings: &[Finding],
        junctions: Option<&Junctions>,
        progress: &Progress,
    ) -> Result<Vec<Vec<Outline>>, TraceError> {
        let (regions, is_stroke) = (self.regions(), |region: usize| !findings[region].strokes.is_empty());
        let drafts = |&own: &usize| {
            progress.carry_on()?;
            let mut rings = junctions
                .map_or_else(|| regions.list[own].rings.clone(), |found| self.silhouette(own, found, &is_stroke));
            let known = if rings == regions.list[own].rings { &findings[own].rings[..] } else { &[] };
            let draft = |(number, ring): (usize, Vec<Crack>)| {
                let is_needed = enclosed_area(&ring) > 0 || !self.stack.hides_hole(regions, own, &ring);
                is_needed.then(|| {
                    self.within_stroke(own, &ring, findings)
                        .map_or_else(|| self.draft(own, &ring, known.get(number)), Draft::Whole)
                })
            };
            let drafts: Vec<Draft> = rings.par_drain(..).enumerate().filter_map(draft).collect();
            progress.finish_one(self.stack.painted.len());
            Ok((own, drafts))
        };
        let drafts: Vec<_> =
            self.stack.painted.par_iter().filter(|&&own| !is_stroke(own)).map(drafts).collect::<Result<_, _>>()?;

        let (mut outlines, mut by_ink) =
            (vec![Vec::new(); regions.list.len()], Vec::from_iter((0..=u8::MAX).map(|_| Vec::new())));
        for (own, draft) in
            drafts.into_iter().flat_map(|(own, drafts)| drafts.into_iter().map(move |draft| (own, draft)))
        {
            match draft {
                Draft::Whole(outline) => outlines[own].push(outline),
                Draft::Sides(sides) => by_ink[usize::from(regions.list[own].ink)].push(sides),
            }
        }
        let close = |rings| {
            let mut contours = Contours::new(self, rings);
            if junctions.is_some() {
                contours.join();
            }
            let closed: Vec<_> =
                contours.loops().par_iter().map(|sides| contours.close(sides, junctions.is_some())).collect();
            (closed, contours.chiefs)
        };
        for (closed, chiefs) in by_ink.into_par_iter().filter(|rings| !rings.is_empty()).map(close).collect::<Vec<_>>()
        {
            closed.into_iter().rev().for_each(|(chief, outline)| outlines[chief].insert(0, outline));
            for (region, chief) in chiefs.into_iter().enumerate().filter(|(region, chief)| region != chief) {
                let holes = std::mem::take(&mut outlines[region]);
                outlines[chief].extend(holes);
            }
        }
        outlines.iter_mut().for_each(|outlines| outlines.retain(encloses_something));
        Ok(outlines)
    }

    /// The closed stroke that a ring is the inside of. The artist filled that very line.
    fn within_stroke(&self, own: usize, ring: &[Crack], findings: &[Finding]) -> Option<Outline> {
        let around = self.regions().across(ring);
        if enclosed_area(ring) < 0 || around.iter().any(|&other| self.stack.across(own, Some(other)) != Across::Cover) {
            return None;
        }
        let strokes = around.iter().flat_map(|&other| &findings[other].strokes);
        let (seen, cover): (Vec<Point>, _) = (corner_points(ring).collect(), self.cover(own));
        let lines = strokes.flat_map(|shape: &Shape| &shape.outlines).filter(|outline| outline.is_closed());
        lines
            .into_iter()
            .find(|line| cover.hides_area(&[&seen, &line.to_chain().points(1.5).collect::<Vec<_>>()], &[own]))
            .cloned()
    }
}

/// A faint sliver can be fitted as one line there and back.
fn encloses_something(outline: &Outline) -> bool {
    let pieces = &outline.to_chain().pieces;
    pieces.len() > 2 || pieces.iter().any(|piece| piece.bend != Bend::Straight)
}
