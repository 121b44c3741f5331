//! Carries a shape on beneath the ones that cover it, far enough to leave no seam and loosely enough to need few
//! nodes.

use inkloom_geometry::{Nearby, Piece, Sample};
use kurbo::{Line, Point, Vec2};

use crate::raster::Coverage;
use crate::regions::{Crack, Regions, corner_points};
use crate::stack::{Across, Stack};

/// The deepest that a shape goes beneath its cover in a picture of the usual size, in pixels.
const DEEPEST: f64 = 8.0;

/// The least overlap that hides a seam, in pixels. The deviations of the boundary above come on top.
const SHALLOWEST: f64 = 0.6;

/// How many of its own deviations a hidden outline keeps from showing, on both sides.
const MARGIN: f64 = 4.0;

/// How fast the depth may change along an outline. A sudden change would need a node.
const TAPER: f64 = 0.5;

/// How often a hidden outline is fitted before it is taken as it is.
const ATTEMPTS: usize = 4;

/// The share of its depth and of its tolerance that it keeps near a fault, from one attempt to the next.
const RETREAT: f64 = 0.55;

/// How a hidden outline can go wrong at a point, from least to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    /// It is so near the boundary that a seam may show.
    Grazes,
    /// It is inside the region, which leaves a gap.
    CutsIn,
    /// It has come out from beneath the cover.
    Shows,
}

/// What covers one region.
pub(super) struct Cover<'a> {
    pub regions: &'a Regions,
    pub stack: &'a Stack,
    pub own: usize,
    pub relative_size: f32,
}

impl Cover<'_> {
    /// A hidden outline beside `boundary`, which the cover draws. `fit` makes pieces from samples. Wherever those
    /// would show, or cut into the region, they are made again with less freedom.
    pub fn beneath(&self, boundary: &[Sample], mut fit: impl FnMut(&[Sample]) -> Vec<Piece>) -> Vec<Piece> {
        let outward: Vec<Vec2> = (0..boundary.len()).map(|index| outward(boundary, index)).collect();
        let mut depths: Vec<f64> =
            boundary.iter().zip(&outward).map(|(&at, &outward)| self.depth(at, outward)).collect();
        let mut looseness = vec![1.0; boundary.len()];
        let mut pieces = Vec::new();
        for _ in 0..ATTEMPTS {
            taper(&mut depths);
            let hidden = |(index, &depth): (usize, &f64)| {
                let point = boundary[index].point + depth * outward[index];
                // Inside a bend the offset crosses itself, and points past the crossing are too near the other side.
                let reach = 3 * depth as usize + 1;
                let near = &boundary[index.saturating_sub(reach)..boundary.len().min(index + reach + 1)];
                let is_clear = near.iter().all(|sample| sample.point.distance_squared(point) >= 0.6 * depth * depth);
                let deviation = (depth / MARGIN).max(boundary[index].weight.sqrt().recip());
                is_clear.then(|| Sample::new(point, deviation * looseness[index]))
            };
            pieces = fit(&depths.iter().enumerate().filter_map(hidden).collect::<Vec<_>>());
            let faults = self.faults(&pieces);
            let mut has_changed = false;
            for (index, sample) in boundary.iter().enumerate() {
                let reach = 2.0 * depths[index] + 4.0;
                let right = &faults[faults.partition_point(|fault| fault.0.x < sample.point.x - reach)..];
                let near = right.iter().take_while(|fault| fault.0.x < sample.point.x + reach);
                match near
                    .filter(|fault| fault.0.distance_squared(sample.point) < reach * reach)
                    .map(|fault| fault.1)
                    .max()
                {
                    None => continue,
                    // Beneath a cover this thin, there is nowhere else to go.
                    Some(Fault::Grazes) if depths[index] < 1.0 => continue,
                    Some(Fault::Grazes | Fault::CutsIn) => {}
                    Some(Fault::Shows) => depths[index] *= RETREAT,
                }
                looseness[index] *= RETREAT;
                has_changed = true;
            }
            if !has_changed {
                break;
            }
        }
        pieces
    }

    /// Whether covers hide the area that is inside an odd number of `polygons`, so that the shape of `members` may gain
    /// or lose it. Another region of their ink hides it as well as any.
    pub fn hides_area(&self, polygons: &[&[Point]], members: &[usize]) -> bool {
        /// The share of a pixel that counts. An outline along a boundary takes up to a half of those beyond it.
        const TAKEN: f32 = 0.85;
        /// One pixel may show for this many points, as the tips of corners do.
        const POINTS_A_FAULT: usize = 200;
        let [width, height] = self.regions.size();
        let frame = kurbo::Rect::new(-1.0, -1.0, width as f64 + 1.0, height as f64 + 1.0);
        let points = || polygons.iter().copied().flatten();
        if !points().all(|&point| frame.contains(point)) {
            return false;
        }
        let lines = polygons.iter().flat_map(|points| {
            points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| Line::new(from, to))
        });
        let mut is_hidden = vec![None; self.regions.list.len()];
        let hides = |other: usize| {
            let is_same = self.regions.list[other].ink == self.regions.list[self.own].ink
                && self.stack.is_opaque(other) == Some(true);
            !members.contains(&other) && (is_same || self.covers(other))
        };
        let mut faults = 0;
        Coverage::new(lines, [width, height], true).for_each_span(|span| {
            let owners = self.regions.owners(span.pixels).filter(|_| span.cover > TAKEN);
            faults += owners.filter(|&other| !*is_hidden[other].get_or_insert_with(|| hides(other))).count();
        });
        faults <= 1 + points().count() / POINTS_A_FAULT
    }

    /// Whether a guessed corner at `point` is well out of sight. A tip that pokes out covers no whole pixel.
    pub fn hides_corner(&self, point: Point) -> bool {
        const MARGIN: f64 = 0.6;
        let around = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|to| point + MARGIN * Vec2::from(to));
        around.into_iter().all(|at| self.region_at(at).is_some_and(|other| other == self.own || self.covers(other)))
    }

    /// Whether an outline through `points` runs so close along the `hidden` boundary that the ground would show.
    pub fn leaves_seam(&self, points: &[Point], hidden: &[Crack]) -> bool {
        /// The pixel sides that may be close all the same, where the outline goes under: always, and as a share.
        const CLOSE: [usize; 2] = [5, 4];
        let outline = Nearby::along(points, false, 4.0);
        corner_points(hidden).filter(|&point| outline.around(point, SHALLOWEST + 0.2).next().is_some()).count()
            > CLOSE[0] + hidden.len() / CLOSE[1]
    }

    /// The points at which `pieces` go wrong, from left to right. Their ends are on the boundary, and don't count.
    fn faults(&self, pieces: &[Piece]) -> Vec<(Point, Fault)> {
        /// How far a boundary can be from the pixel sides that stand for it, in pixels.
        const ROUNDING: f64 = 0.4;
        /// The distances from an end within which a point isn't looked at, and within which it may graze, in pixels.
        const EXEMPT: [f64; 2] = [1.2, 2.5];
        let (Some(first), Some(last)) = (pieces.first(), pieces.last()) else { return Vec::new() };
        let fault = |point: Point| {
            let around =
                [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|to| point + ROUNDING * Vec2::from(to));
            let touches_own = around.iter().any(|&at| self.region_at(at) == Some(self.own));
            let fault = match (around.iter().any(|&at| self.hides(at)), touches_own) {
                (true, false) => return None,
                (true, true) => Fault::Grazes,
                (false, true) => Fault::CutsIn,
                (false, false) => Fault::Shows,
            };
            let from_end = point.distance(first.from).min(point.distance(last.to));
            (from_end > EXEMPT[usize::from(fault == Fault::Grazes)]).then_some((point, fault))
        };
        let mut faults: Vec<_> =
            pieces.iter().flat_map(|piece| piece.points(2.0 * ROUNDING)).filter_map(fault).collect();
        faults.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        faults
    }

    /// `piece`, which meets the cover at `junction`, carried on past it if it stays hidden there. `inward` is 1 if the region
    /// is on the side that the piece would turn to clockwise, and -1 otherwise.
    pub fn carry_on(&self, piece: Piece, junction: Point, inward: f64, boundary: Sample) -> Piece {
        let stays_hidden = |longer: &Piece| {
            let beside = 0.5 * inward * Vec2::from_angle(longer.headings()[1]).turn_90();
            self.hides(longer.to + beside)
        };
        let overlap = least_overlap(boundary);
        let short = (junction - piece.to).dot(Vec2::from_angle(piece.headings()[1])).max(0.0);
        [overlap, overlap / 2.0]
            .into_iter()
            .map(|length| piece.extended(short + length))
            .find(stays_hidden)
            .unwrap_or(piece)
    }

    /// How far to go outward from a point of the boundary: half way to where the shape would show again.
    fn depth(&self, boundary: Sample, outward: Vec2) -> f64 {
        let deepest = DEEPEST * f64::from(self.relative_size.sqrt());
        let room = |direction: Vec2, is_lenient: bool| {
            let is_hidden = |steps: &u8| {
                let region = self.region_at(boundary.point + f64::from(*steps) * direction);
                region.is_some_and(|other| self.covers(other) || ((is_lenient || *steps == 1) && self.is_alike(other)))
            };
            (1..=(2.0 * deepest).max(3.0) as u8).take_while(is_hidden).count() as f64 + 0.5
        };
        let ahead = room(outward, false);
        let aslant = [-0.5, 0.5].map(|side| room(0.87 * outward + side * outward.turn_90(), true));
        (ahead / 2.0).min(aslant[0].min(aslant[1]) * 0.6).max(least_overlap(boundary).min(0.7 * room(outward, true)))
    }

    /// Whether an outline at `point` is outside the region and goes unseen.
    fn hides(&self, point: Point) -> bool {
        self.region_at(point).is_some_and(|other| other != self.own && (self.covers(other) || self.is_alike(other)))
    }

    fn region_at(&self, point: Point) -> Option<usize> {
        self.regions.at([point.x as i32, point.y as i32]).filter(|_| point.x >= 0.0 && point.y >= 0.0)
    }

    /// Whether the shape could stray onto `other` unnoticed, as onto the next band of a gradient. A gap would show.
    fn is_alike(&self, other: usize) -> bool {
        /// A difference of about two bands, in levels.
        const ALIKE: f32 = 24.0;
        let [own_color, other_color] = [self.own, other].map(|region| self.regions.list[region].color);
        other == self.own || (self.stack.is_opaque(other) == Some(true) && own_color.error(other_color) < ALIKE * ALIKE)
    }

    fn covers(&self, other: usize) -> bool {
        self.stack.across(self.own, Some(other)) == Across::Cover
    }
}

fn least_overlap(boundary: Sample) -> f64 {
    /// How many deviations the cover's own outline may be from the boundary.
    const DEVIATIONS: f64 = 2.5;
    SHALLOWEST + DEVIATIONS / boundary.weight.sqrt()
}

/// The direction away from the region at one sample of its boundary.
fn outward(boundary: &[Sample], index: usize) -> Vec2 {
    /// The samples on each side that give the boundary's direction.
    const SPAN: usize = 2;
    let along = boundary[(index + SPAN).min(boundary.len() - 1)].point - boundary[index.saturating_sub(SPAN)].point;
    -along.turn_90() / (along.length() + f64::EPSILON)
}

fn taper(depths: &mut [f64]) {
    for index in 1..depths.len() {
        depths[index] = depths[index].min(depths[index - 1] + TAPER);
    }
    for index in (1..depths.len()).rev() {
        depths[index - 1] = depths[index - 1].min(depths[index] + TAPER);
    }
}
