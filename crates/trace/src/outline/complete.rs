//! Closes the visible sides of one ink's regions into whole contours.
//!
//! Regions that something lies across are joined where their edges carry on into each other. Each contour is then a
//! primitive if one fits and stays hidden; or else each gap gets the likeliest bridge that stays hidden; and a gap
//! with none is tucked just beneath its cover.

use inkloom_geometry::{Bend, Chain, Ends, Form, Outline, Piece, Primitive, Sample, fit, primitives};
use kurbo::Point;

use super::Outliner;
use super::bridge::Gap;
use super::draft::Side;
use super::tuck::Cover;
use crate::regions::{Crack, corner_points};
use crate::stack::Across;

/// The deviation of a bridge's points when a contour is fitted again, in pixels.
const GUESSED: f64 = 0.25;

/// The least share of a circle, and of any other primitive, that must show for the rest to be guessed.
const LEAST_SHOWN: [f64; 2] = [0.2, 0.35];

/// The sides of one ink, each linked to the next of its contour.
pub(super) struct Contours<'a> {
    outliner: &'a Outliner<'a>,
    sides: Vec<Side>,
    /// What joins a side to the next, if that is of another ring.
    joints: Vec<Option<Vec<Piece>>>,
    /// For each region, the lowest of those that it is joined to.
    pub chiefs: Vec<usize>,
}

impl<'a> Contours<'a> {
    pub fn new(outliner: &'a Outliner, rings: Vec<Vec<Side>>) -> Self {
        let mut sides = Vec::new();
        for ring in rings {
            let first = sides.len();
            sides.extend(ring.into_iter().map(|side| Side { next: first + side.next, ..side }));
        }
        Self { outliner, joints: vec![None; sides.len()], sides, chiefs: (0..outliner.regions().list.len()).collect() }
    }

    fn gap(&self, from: usize, to: usize) -> Option<Gap> {
        Some(Gap(*self.sides[from].pieces.last()?, *self.sides[to].pieces.first()?))
    }

    fn members(&self, chief: usize) -> Vec<usize> {
        (0..self.chiefs.len()).filter(|&region| self.chiefs[region] == chief).collect()
    }

    /// Joins pairs of gaps that face each other across a cover, surest first.
    pub fn join(&mut self) {
        let gaps: Vec<usize> = (0..self.sides.len()).filter(|&side| !self.sides[side].gap.is_empty()).collect();
        let onto = |from: usize, other: usize| self.gap(from, self.sides[other].next)?.continuation();
        let pairs =
            gaps.iter().enumerate().flat_map(|(at, &first)| gaps[at + 1..].iter().map(move |&second| [first, second]));
        let mut offers: Vec<_> = pairs
            .filter_map(|[first, second]| Some(([first, second], [onto(first, second)?, onto(second, first)?])))
            .collect();
        offers.sort_by(|a, b| (a.1[0].0 + a.1[1].0).total_cmp(&(b.1[0].0 + b.1[1].0)));

        let (regions, stack) = (self.outliner.regions(), self.outliner.stack);
        for (pair @ [first, second], [(_, there), (_, back)]) in offers {
            let mut chiefs = pair.map(|side| self.chiefs[self.sides[side].region]);
            chiefs.sort_by_key(|&chief| stack.height(chief));
            // The upper one comes down to the lower, and must stay over whatever runs on beneath it.
            let raised = self.members(chiefs[1]);
            let stays_over = |&region: &usize| {
                regions.list[region]
                    .neighbours
                    .iter()
                    .all(|&other| stack.across(region, Some(other)) == stack.across(chiefs[0], Some(other)))
            };
            if pair.iter().any(|&side| self.joints[side].is_some()) || !raised.iter().all(stays_over) {
                continue;
            }
            let members = [self.members(chiefs[0]), raised].concat();
            let between =
                [spaced(&there), backwards(&self.sides[second].gap), spaced(&back), backwards(&self.sides[first].gap)];
            if self.outliner.cover(chiefs[0]).hides_area(&[&between.concat()], &members) {
                members.iter().for_each(|&region| self.chiefs[region] = chiefs[0]);
                (self.sides[first].next, self.sides[second].next) = (self.sides[second].next, self.sides[first].next);
                (self.joints[first], self.joints[second]) = (Some(there), Some(back));
            }
        }
    }

    /// The sides of each contour, in order.
    pub fn loops(&self) -> Vec<Vec<usize>> {
        let mut is_used = vec![false; self.sides.len()];
        let from = |first: usize| {
            let sides = std::iter::successors(Some(first), |&side| Some(self.sides[side].next));
            sides.take_while(|&side| !std::mem::replace(&mut is_used[side], true)).collect::<Vec<_>>()
        };
        (0..self.sides.len()).map(from).filter(|sides| !sides.is_empty()).collect()
    }

    /// The region whose shape a contour belongs to, and its outline.
    pub fn close(&self, sides: &[usize], guesses: bool) -> (usize, Outline) {
        let (chief, price) = (self.chiefs[self.sides[sides[0]].region], self.outliner.price);
        let (cover, members) = (self.outliner.cover(chief), self.members(chief));
        let round = |&side: &usize| {
            let Side { cracks, gap, .. } = &self.sides[side];
            corner_points(cracks)
                .chain(self.joints[side].as_deref().map_or_else(|| corner_points(gap).collect(), spaced))
        };
        let seen: Vec<Point> = sides.iter().flat_map(round).collect();
        let hidden = sides.iter().filter(|&&side| self.joints[side].is_none()).flat_map(|&side| &self.sides[side].gap);
        let hidden: Vec<Crack> = hidden.copied().collect();
        let is_hidden = |outline: &Outline| {
            let points: Vec<Point> = outline.to_chain().points(1.5).collect();
            cover.hides_area(&[&seen, &points], &members) && !cover.leaves_seam(&points, &hidden)
        };
        let is_hole = Chain::polygon(&seen).area() < 0.0;
        let own = || sides.iter().map(|&side| &self.sides[side]);
        let shown: Vec<Point> = own().flat_map(|side| &side.samples).map(|sample| sample.point).collect();
        let is_likely = |whole: &Primitive| {
            let chain = whole.to_chain();
            let is_guessed = |corner: &Point| shown.iter().all(|point| point.distance(*corner) > 2.0);
            let least = LEAST_SHOWN[usize::from(whole.form != Form::Circle)] * chain.length();
            let mut corners = chain.pieces.iter().filter(|piece| piece.bend == Bend::Straight).map(|side| side.to);
            shown.len() as f64 > least && corners.all(|corner| !is_guessed(&corner) || cover.hides_corner(corner))
        };
        let whole = |samples: &[Sample], pieces: &[Piece]| {
            let found = primitives(samples, pieces, price).into_iter().filter(is_likely);
            found.map(if is_hole { Outline::Hole } else { Outline::Primitive }).find(is_hidden)
        };
        let guesses = guesses && own().all(|side| side.across != Across::Peer);
        if guesses {
            let (samples, pieces): (Vec<_>, Vec<_>) = own().map(|side| (&side.samples[..], &side.pieces[..])).unzip();
            if let Some(outline) = whole(&samples.concat(), &pieces.concat()) {
                return (chief, outline);
            }
        }

        let (mut pieces, mut samples, mut is_bridged) = (Vec::new(), Vec::new(), false);
        for (&number, side) in sides.iter().zip(own()) {
            let bridge = self.joints[number]
                .clone()
                .or_else(|| guesses.then(|| self.bridge(number, &cover, &members)).flatten());
            is_bridged |= bridge.is_some();
            let deviation = if bridge.is_some() { GUESSED } else { GUESSED / 2.0 };
            let onward = bridge.unwrap_or_else(|| self.outliner.tucked(side, &self.sides[side.next]));
            samples.extend(
                side.samples
                    .iter()
                    .copied()
                    .chain(spaced(&onward).into_iter().map(|point| Sample::new(point, deviation))),
            );
            pieces.extend(side.pieces.iter().copied().chain(onward));
        }
        // Fitting it all again makes one piece of an edge and its bridge.
        let again =
            (is_bridged && own().all(|side| side.across == Across::Lower)).then(|| fit(&samples, Ends::Closed, price));
        let simpler = again.filter(|again| again.len() <= pieces.len()).and_then(|again| {
            whole(&samples, &again).or_else(|| Some(Outline::Chain(Chain::closed(again))).filter(is_hidden))
        });
        (chief, simpler.unwrap_or(Outline::Chain(Chain::closed(pieces))))
    }

    /// The likeliest way on from a side that stays hidden.
    fn bridge(&self, side: usize, cover: &Cover, members: &[usize]) -> Option<Vec<Piece>> {
        let Side { gap, next, .. } = Some(&self.sides[side]).filter(|side| !side.gap.is_empty())?;
        self.gap(side, *next)?.bridges().find(|bridge| {
            let points = spaced(bridge);
            bridge[1..].iter().all(|piece| cover.hides_corner(piece.from))
                && cover.hides_area(&[&[points.clone(), backwards(gap)].concat()], members)
                && !cover.leaves_seam(&points, gap)
        })
    }
}

/// Points a pixel apart along `pieces`.
fn spaced(pieces: &[Piece]) -> Vec<Point> {
    pieces.iter().flat_map(|piece| piece.points(1.0)).chain(pieces.last().map(|last| last.to)).collect()
}

fn backwards(cracks: &[Crack]) -> Vec<Point> {
    corner_points(&cracks.iter().rev().map(|crack| crack.flipped()).collect::<Vec<_>>()).collect()
}
