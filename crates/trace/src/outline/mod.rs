//! Turns a region's rings of pixel sides into contours.
//!
//! A ring is cut into stretches by what lies across it. A stretch that the region draws is measured and fitted in one
//! go, however many lower regions it passes, so each visible boundary is fitted once and has no kinks where others
//! end on it. The hidden stretches then join the visible ones beneath their cover.

mod measure;
mod tuck;

use inkloom_geometry::{Contour, Ends, Piece, Sample, fit};
use kurbo::{Point, Vec2};

use self::measure::{Gauge, JUNCTION, vector};
use self::tuck::Cover;
use crate::picture::Picture;
use crate::regions::{Crack, Regions};
use crate::segment::Segmentation;
use crate::stack::{Across, Stack};

/// The error, in squared deviations, that one parameter of an outline must remove.
const PRICE: f64 = 18.0;

pub(crate) struct Outliner<'a> {
    gauge: Gauge<'a>,
    stack: &'a Stack,
    price: f64,
}

/// A part of a ring with one kind of thing across it.
struct Stretch<'a> {
    across: Across,
    cracks: &'a [Crack],
    /// Where it starts, which is where the stretch before it ends.
    start: Point,
}

impl<'a> Outliner<'a> {
    pub fn new(picture: &'a Picture, segmentation: &'a Segmentation, regions: &'a Regions, stack: &'a Stack) -> Self {
        Self {
            gauge: Gauge { picture, segmentation, regions, ground: stack.ground },
            stack,
            price: PRICE * f64::from(picture.price_scale() * picture.smallness()),
        }
    }

    /// The contour for one ring of the painted region `own`.
    pub fn contour(&self, own: usize, ring: &[Crack]) -> Contour {
        let cover = Cover {
            regions: self.gauge.regions,
            stack: self.stack,
            own,
            relative_size: self.gauge.picture.relative_size(),
        };
        let kinds = self.kinds(own, ring);
        let starts_stretch = |&index: &usize| match kinds[index] {
            // Both peers must cut their boundary at the same places, so they cut it wherever another one meets it.
            Across::Peer => self.gauge.cracks_at(ring[index].start()).count() > 2,
            kind => kind != kinds[(index + ring.len() - 1) % ring.len()],
        };
        let cuts: Vec<usize> = (0..ring.len()).filter(starts_stretch).collect();
        let pieces = match cuts.first() {
            None => self.whole(kinds[0], ring, &cover),
            Some(&first) => {
                let longer = [ring, &ring[..first]].concat();
                let ends = cuts[1..].iter().copied().chain([longer.len()]);
                let stretches = cuts.iter().zip(ends).map(|(&start, end)| Stretch {
                    across: kinds[start],
                    cracks: &longer[start..end],
                    start: self.gauge.junction(ring[start].start()),
                });
                self.joined(stretches.collect(), &cover)
            }
        };
        let scale = self.gauge.picture.reduction as f64;
        Contour(pieces.into_iter().map(|piece| piece.mapped(|point| (point.to_vec2() * scale).to_point())).collect())
    }

    /// What lies across each crack. Where the region grazes the frame and isn't cut off by it, its own curve goes on.
    fn kinds(&self, own: usize, ring: &[Crack]) -> Vec<Across> {
        let across = |crack: &Crack| self.stack.across(own, self.gauge.regions.at(crack.outside()));
        let mut kinds = Vec::with_capacity(ring.len());
        for run in ring.chunk_by(|a, b| a.outward == b.outward && across(a) == across(b)) {
            let kind = across(&run[0]);
            let grazes = kind == Across::Frame && run.iter().any(|&crack| self.gauge.short_of_frame(crack) > 0.0);
            kinds.resize(kinds.len() + run.len(), if grazes { Across::Lower } else { kind });
        }
        kinds
    }

    /// A ring with the same kind of thing across all of it.
    fn whole(&self, across: Across, ring: &[Crack], cover: &Cover) -> Vec<Piece> {
        /// The length of a ring, in pixel sides, below which the price falls. A small shape is all detail.
        const SHORT: f64 = 50.0;
        let price = self.price * (ring.len() as f64 / SHORT).min(1.0);
        let closed = |samples: &[Sample]| fit(samples, Ends::Closed, price);
        match across {
            Across::Frame => self.along_frame(ring, Point::ZERO, Point::ZERO),
            Across::Lower => closed(&self.gauge.samples(ring)),
            Across::Cover => cover.beneath(&self.gauge.samples(ring), closed),
            Across::Peer => as_both_see_it(ring, |ring, _| {
                let first = (0..ring.len()).min_by_key(|&index| ring[index]).unwrap_or(0);
                closed(&self.gauge.samples(&[&ring[first..], &ring[..first]].concat()))
            }),
        }
    }

    /// The stretches that the region draws come first, and say where the others start and end.
    fn joined(&self, mut stretches: Vec<Stretch>, cover: &Cover) -> Vec<Piece> {
        let count = stretches.len();
        let mut fitted = vec![Vec::new(); count];
        for index in 0..count {
            let (before, after) = ((index + count - 1) % count, (index + 1) % count);
            if stretches[index].across == Across::Lower {
                fitted[index] = self.drawn(&stretches[before], &stretches[index], &stretches[after], cover);
                if let (Some(first), Some(last)) = (fitted[index].first(), fitted[index].last()) {
                    (stretches[index].start, stretches[after].start) = (first.from, last.to);
                }
            }
        }
        for (index, Stretch { across, cracks, start }) in stretches.iter().enumerate() {
            let ends = [*start, stretches[(index + 1) % count].start];
            fitted[index] = match across {
                Across::Lower => continue,
                Across::Frame => self.along_frame(cracks, ends[0], ends[1]),
                Across::Cover => {
                    cover.beneath(&self.gauge.samples(cracks), |hidden| self.between(ends, [true; 2], hidden))
                }
                Across::Peer => as_both_see_it(cracks, |cracks, is_flipped| {
                    let ends = if is_flipped { [ends[1], ends[0]] } else { ends };
                    self.between(ends, [true; 2], &self.gauge.samples(cracks))
                }),
            };
        }
        fitted.concat()
    }

    /// A stretch that the region draws, with each end made to suit what follows it.
    fn drawn(&self, before: &Stretch, own: &Stretch, after: &Stretch, cover: &Cover) -> Vec<Piece> {
        let pinned = [before.across == Across::Peer, after.across == Across::Peer];
        let mut pieces = self.between([own.start, after.start], pinned, &self.gauge.samples(own.cracks));
        let finish = |piece: Piece, junction: Point, across: Across, beyond: Crack, inward: f64| match across {
            Across::Frame => self.up_to_frame(piece, beyond),
            Across::Cover => cover.carry_on(piece, junction, inward, self.gauge.samples(&[beyond])[0]),
            Across::Lower | Across::Peer => piece,
        };
        if let (Some(first), Some(&beyond)) = (pieces.first_mut(), before.cracks.last()) {
            *first = finish(first.reversed(), own.start, before.across, beyond, -1.0).reversed();
        }
        if let Some(last) = pieces.last_mut() {
            *last = finish(*last, after.start, after.across, after.cracks[0], 1.0);
        }
        pieces
    }

    /// Pieces along `samples` from one junction to another.
    fn between(&self, ends: [Point; 2], pinned: [bool; 2], samples: &[Sample]) -> Vec<Piece> {
        let [start, end] = ends.map(|point| [Sample::new(point, JUNCTION)]);
        fit(&[&start, samples, &end].concat(), Ends::Open { pinned }, self.price)
    }

    /// Lines from `start` to `end` by way of the picture's corners that `cracks` pass.
    fn along_frame(&self, cracks: &[Crack], start: Point, end: Point) -> Vec<Piece> {
        let turns = cracks.windows(2).filter(|pair| pair[0].outward != pair[1].outward);
        let corners = turns.map(|pair| self.onto_frame(self.onto_frame(Point::ZERO, pair[0]), pair[1]));
        let points: Vec<Point> = [start].into_iter().chain(corners).chain([end]).collect();
        points.windows(2).filter(|pair| pair[0] != pair[1]).map(|pair| Piece::line(pair[0], pair[1])).collect()
    }

    /// `piece` ending on the side of the frame that `crack` is part of, which it reaches along its own course unless
    /// it comes in at too flat an angle.
    fn up_to_frame(&self, piece: Piece, crack: Crack) -> Piece {
        /// The furthest that the end moves along the piece, in pixels.
        const FURTHEST: f64 = 1.5;
        let (outward, onward) = (vector(crack.outward), Vec2::from_angle(piece.headings()[1]));
        let distance = (self.onto_frame(piece.to, crack) - piece.to).dot(outward) / onward.dot(outward);
        let end = if distance.abs() < FURTHEST { piece.to + distance * onward } else { piece.to };
        Piece { to: self.onto_frame(end, crack), ..piece }
    }

    /// `point` moved onto the side of the frame that `crack` is part of.
    fn onto_frame(&self, point: Point, crack: Crack) -> Point {
        let ([width, height], outward) = (self.gauge.picture.extent, vector(crack.outward));
        match outward.x == 0.0 {
            true => Point::new(point.x, height * outward.y.max(0.0)),
            false => Point::new(width * outward.x.max(0.0), point.y),
        }
    }
}

/// Fits a boundary in the one direction that both of its regions agree on, so that both get the same curve. `fit` is
/// told whether that is the other region's direction.
fn as_both_see_it(cracks: &[Crack], fit: impl Fn(&[Crack], bool) -> Vec<Piece>) -> Vec<Piece> {
    let flipped: Vec<Crack> = cracks.iter().rev().map(|crack| crack.flipped()).collect();
    match cracks.iter().min() < flipped.iter().min() {
        true => fit(cracks, false),
        false => fit(&flipped, true).into_iter().rev().map(Piece::reversed).collect(),
    }
}
