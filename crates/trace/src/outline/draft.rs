//! Fits the parts of a ring that its region draws.
//!
//! A ring is cut into stretches by what lies across it. A stretch that the region draws is measured and fitted in one
//! go, however many lower regions it passes, so each visible boundary is fitted once and has no kinks where others
//! end on it.

use inkloom_geometry::{Chain, Ends, Outline, Piece, Sample, fit, primitives};
use kurbo::{Point, Vec2};

use super::Outliner;
use super::measure::{JUNCTION, vector};
use super::tuck::Cover;
use crate::regions::{Crack, enclosed_area};
use crate::stack::Across;

pub(super) enum Draft {
    /// A ring with one kind of thing across all of it.
    Whole(Outline),
    Sides(Vec<Side>),
}

/// A stretch that is drawn, and the hidden one after it.
pub(super) struct Side {
    pub region: usize,
    pub across: Across,
    pub cracks: Vec<Crack>,
    pub samples: Vec<Sample>,
    pub pieces: Vec<Piece>,
    /// It is empty if the next side follows at once.
    pub gap: Vec<Crack>,
    /// The place of the next side among its fellows.
    pub next: usize,
}

/// A part of a ring with one kind of thing across it.
struct Stretch<'a> {
    across: Across,
    cracks: &'a [Crack],
    /// Where it starts, which is where the stretch before it ends.
    start: Point,
}

impl Outliner<'_> {
    /// One ring of the painted region `own`. `bare` is its outline with nothing over it, if that is known.
    pub(super) fn draft(&self, own: usize, ring: &[Crack], bare: Option<&Outline>) -> Draft {
        let (cover, kinds) = (self.cover(own), self.kinds(own, ring));
        let starts_stretch = |&index: &usize| match kinds[index] {
            // Both peers must cut their boundary at the same places, so they cut it wherever another one meets it.
            Across::Peer => self.gauge.cracks_at(ring[index].start()).count() > 2,
            kind => kind != kinds[(index + ring.len() - 1) % ring.len()],
        };
        let cuts: Vec<usize> = (0..ring.len()).filter(starts_stretch).collect();
        let Some(&first) = cuts.first() else {
            let known = bare.filter(|_| kinds[0] == Across::Lower).cloned();
            return Draft::Whole(known.unwrap_or_else(|| self.whole(kinds[0], ring, &cover)));
        };
        let longer = [ring, &ring[..first]].concat();
        let ends = cuts[1..].iter().copied().chain([longer.len()]);
        let stretches = cuts.iter().zip(ends).map(|(&start, end)| Stretch {
            across: kinds[start],
            cracks: &longer[start..end],
            start: self.gauge.junction(ring[start].start()),
        });
        Draft::Sides(self.sides(stretches.collect(), &cover))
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

    /// The outline through `samples`, which go once round beside `ring`.
    pub(super) fn closed(&self, samples: &[Sample], ring: &[Crack]) -> Outline {
        /// The length of a ring, in pixel sides, below which the price falls. A small shape is all detail.
        const SHORT: f64 = 50.0;
        let price = self.price * (ring.len() as f64 / SHORT).min(1.0);
        let pieces = fit(samples, Ends::Closed, price);
        match primitives(samples, &pieces, price).first() {
            Some(&whole) if enclosed_area(ring) > 0 => Outline::Primitive(whole),
            Some(&whole) => Outline::Hole(whole),
            None => Outline::Chain(Chain::closed(pieces)),
        }
    }

    /// A ring with the same kind of thing across all of it.
    fn whole(&self, across: Across, ring: &[Crack], cover: &Cover) -> Outline {
        match across {
            Across::Frame => Outline::Primitive(self.gauge.picture.frame()),
            Across::Lower => self.closed(&self.gauge.samples(ring), ring),
            Across::Cover => {
                let mut outline = Outline::Chain(Chain::default());
                cover.beneath(&self.gauge.samples(ring), |hidden| {
                    outline = self.closed(hidden, ring);
                    outline.to_chain().into_owned().pieces
                });
                outline
            }
            Across::Peer => {
                let (ring, is_flipped) = as_both_see_it(ring);
                let first = (0..ring.len()).min_by_key(|&index| ring[index]).unwrap_or(0);
                let outline = self.closed(&self.gauge.samples(&[&ring[first..], &ring[..first]].concat()), &ring);
                if is_flipped { outline.reversed() } else { outline }
            }
        }
    }

    /// The stretches that the region draws come first, and say where the others start and end.
    fn sides(&self, mut stretches: Vec<Stretch>, cover: &Cover) -> Vec<Side> {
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
        let mut sides = Vec::new();
        for ((index, &Stretch { across, cracks, start }), drawn) in stretches.iter().enumerate().zip(fitted) {
            let after = &stretches[(index + 1) % count];
            let pieces = match across {
                Across::Cover => continue,
                Across::Lower => drawn,
                Across::Frame => self.along_frame(cracks, start, after.start),
                Across::Peer => match as_both_see_it(cracks) {
                    (cracks, false) => self.between([start, after.start], [true; 2], &self.gauge.samples(&cracks)),
                    (cracks, true) => {
                        let pieces = self.between([after.start, start], [true; 2], &self.gauge.samples(&cracks));
                        pieces.into_iter().rev().map(Piece::reversed).collect()
                    }
                },
            };
            let pieces = if pieces.is_empty() { vec![Piece::line(start, after.start)] } else { pieces };
            let gap = if after.across == Across::Cover { after.cracks.to_vec() } else { Vec::new() };
            let (samples, next) = (self.gauge.samples(cracks), sides.len() + 1);
            sides.push(Side { region: cover.own, across, cracks: cracks.to_vec(), samples, pieces, gap, next });
        }
        sides.last_mut().into_iter().for_each(|last| last.next = 0);
        sides
    }

    /// The way from `side` to `next` just beneath what covers the gap between them, if there is one.
    pub(super) fn tucked(&self, side: &Side, next: &Side) -> Vec<Piece> {
        let ends = [side.pieces[side.pieces.len() - 1].to, next.pieces[0].from];
        let between = |hidden: &[Sample]| self.between(ends, [true; 2], hidden);
        if side.gap.is_empty() {
            Vec::new()
        } else {
            self.cover(side.region).beneath(&self.gauge.samples(&side.gap), between)
        }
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

/// A boundary in the one direction that both of its regions agree on, so that both fit the same curve, and whether
/// that is the other region's.
fn as_both_see_it(cracks: &[Crack]) -> (Vec<Crack>, bool) {
    let flipped: Vec<Crack> = cracks.iter().rev().map(|crack| crack.flipped()).collect();
    if cracks.iter().min() < flipped.iter().min() { (cracks.to_vec(), false) } else { (flipped, true) }
}
