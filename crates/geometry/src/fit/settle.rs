//! Joins separately fitted pieces into one chain, and moves all of it to match the samples.
//!
//! Neighbours share a node, so a corner ends up where its two sides meet. Where the samples can't tell a node from a
//! smooth one, or a line from a level or upright one, it is made so.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Point, Vec2};

use super::choose::Span;
use super::distance::{add_excess, linearize, polyline_length};
use super::{Ends, Sample};
use crate::least_squares::{Block, Skyline};
use crate::slopes::TINY;
use crate::{Bend, Piece, UNKNOWNS};

/// Gauss-Newton steps in each round. The pieces start close, so this is nearly always convergence.
const STEPS: usize = 3;

/// How far a node may be expected to move from its knot, in sample spacings. Nearly parallel sides meet anywhere.
const NODE_FREEDOM: f64 = 1.5;

/// The same for a handle, as a share of its piece's length.
const HANDLE_FREEDOM: f64 = 0.05;

/// The distance from a corner within which blur pulls samples off its sides, in sample spacings.
const CORNER_BLUR: f64 = 1.0;

/// A turn, in radians, above which a node is a corner whatever the noise.
const SHARP: f64 = 0.6;

/// A turn, in radians, below which a node is smooth however exact the samples. No artist draws such a corner.
const SLIGHT: f64 = 0.04;

/// The most that a line is turned to make it level or upright, in radians.
const ASKEW: f64 = 0.15;

/// How many times harder a tidied angle is held than the samples pull on it.
const FIRMNESS: f64 = 400.0;

/// One chain through `samples` with the pieces of `spans`. A loop's last sample repeats its first.
pub(super) fn settle(samples: &[Sample], spans: &[Span], ends: Ends, price: f64) -> Vec<Piece> {
    let mut chain = Joined::new(samples, spans, ends);
    chain.relax();
    chain.find_tidy_angles(price);
    chain.relax();
    chain.relax();
    chain.drop_collapsed();
    chain.square_up();
    chain.pieces
}

/// Angles that a piece is held to, each with the weight that holds it.
#[derive(Clone, Copy, Default)]
struct Tidy {
    /// It goes on smoothly into the next piece.
    smooth: Option<f64>,
    /// It is a line along an axis.
    square: Option<f64>,
}

/// How far a piece may depart from its samples along its length in one round.
#[derive(Clone, Copy)]
struct Leeway {
    /// How far inside its samples each end may come to lie.
    slack: [f64; 2],
    longest: f64,
}

struct Joined<'a> {
    samples: &'a [Sample],
    ends: Ends,
    pieces: Vec<Piece>,
    /// Each piece's first sample, and then the end of the last piece's.
    starts: Vec<usize>,
    /// Where each piece's unknowns are among the chain's.
    places: Vec<[Option<usize>; UNKNOWNS]>,
    /// How hard each unknown resists being moved in one round.
    resistance: Vec<f64>,
    blank: Skyline,
    tidy: Vec<Tidy>,
    leeway: Vec<Leeway>,
}

impl<'a> Joined<'a> {
    fn new(samples: &'a [Sample], spans: &[Span], ends: Ends) -> Self {
        let count = spans.len();
        let (closed, pinned) = match ends {
            Ends::Closed => (true, [false; 2]),
            Ends::Open { pinned } => (false, pinned),
        };
        let node = |index: usize| match (index == 0, index == count) {
            (true, _) if pinned[0] => samples[0].point,
            (_, true) if pinned[1] => samples[samples.len() - 1].point,
            (true, _) if !closed => spans[0].piece.from,
            (_, true) if !closed => spans[count - 1].piece.to,
            _ => spans[(index + count - 1) % count].piece.to.midpoint(spans[index % count].piece.from),
        };
        let join = |(index, span): (usize, &Span)| Piece { from: node(index), to: node(index + 1), ..span.piece };
        let pieces: Vec<Piece> = spans.iter().enumerate().map(join).collect();

        // The unknowns run node, bend, node, bend. A smooth node ties each to those of two pieces before it.
        let (mut resistance, mut first, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..count + usize::from(!closed) {
            nodes.push(resistance.len());
            resistance.extend([NODE_FREEDOM.powi(-2); 2]);
            match pieces.get(index).map(|piece| (piece.bend, piece.length())) {
                Some((Bend::Arc(_), _)) => resistance.push(1.0),
                Some((Bend::Cubic(..), length)) => resistance.extend([(HANDLE_FREEDOM * length + 0.5).powi(-2); 4]),
                _ => {}
            }
            let wraps = closed && index + 2 >= count;
            first.resize(resistance.len(), if wraps { 0 } else { nodes[index.saturating_sub(2)] });
        }
        let places_of = |index: usize| {
            let (from, to) = (nodes[index], nodes[(index + 1) % nodes.len()]);
            let bend_end = nodes.get(index + 1).copied().unwrap_or(resistance.len());
            std::array::from_fn(|unknown| match unknown {
                0 | 1 => (index > 0 || !pinned[0]).then_some(from + unknown),
                2 | 3 => (index + 1 < count || !pinned[1]).then_some(to + unknown - 2),
                _ => Some(from + unknown - 2).filter(|&place| place < bend_end),
            })
        };
        let places = (0..count).map(places_of).collect();
        let starts = spans.iter().map(|span| span.start).chain([samples.len() - usize::from(closed)]).collect();
        let tidy = vec![Tidy::default(); count];
        Self { samples, ends, pieces, starts, places, resistance, blank: Skyline::new(first), tidy, leeway: Vec::new() }
    }

    /// The piece after the one at `index`.
    fn next(&self, index: usize) -> Option<usize> {
        let next = (index + 1) % self.pieces.len();
        (next > 0 || (self.ends == Ends::Closed && index > 0)).then_some(next)
    }

    /// Hands the samples near each node to the piece on whose side of it they now lie.
    fn reassign(&mut self) {
        /// The square of the angle between two sides, in radians, below which they make a cusp.
        const CUSP: f64 = 0.2;
        for index in 1..self.pieces.len() {
            let (before, after) = (&self.pieces[index - 1], &self.pieces[index]);
            let onward = Vec2::from_angle(before.headings()[1]) + Vec2::from_angle(after.headings()[0]);
            // Further off, a side can curve back across the dividing line, and at a cusp there is no such line.
            let reach = self.slack(index - 1) + 1.0;
            let side = |sample: &Sample| match sample.point - after.from {
                offset if offset.length_squared() > reach * reach || onward.length_squared() < CUSP => 0.0,
                offset => offset.dot(onward),
            };
            let (low, start, high) = (self.starts[index - 1], self.starts[index], self.starts[index + 1]);
            let early = self.samples[low..start].iter().skip(1).rev().take_while(|&sample| side(sample) > 0.0).count();
            let late = self.samples[start..high.max(start + 1) - 1].iter().take_while(|&s| side(s) < 0.0).count();
            self.starts[index] = start + late - early;
        }
    }

    /// How far the node after a piece may slide along it. A corner or an end stays by its samples, but a gentle node
    /// needn't, since its neighbour takes them over.
    fn slack(&self, index: usize) -> f64 {
        /// How far a gentle node may slide, as a share of the shorter piece beside it.
        const SLIDE: f64 = 0.25;
        match self.next(index).map(|next| (&self.pieces[index], &self.pieces[next])) {
            Some((before, after)) if before.kink(after).abs() < SHARP => {
                1.0 + SLIDE * before.length().min(after.length())
            }
            _ => 0.3,
        }
    }

    fn find_leeway(&self, index: usize) -> Leeway {
        /// How far past its samples a piece may reach at each end, to the tip of a corner that blur has cut off.
        const REACH: f64 = 1.5;
        let slack = [self.slack((index + self.pieces.len() - 1) % self.pieces.len()), self.slack(index)];
        let with_neighbours = self.starts[index].saturating_sub(1)..self.samples.len().min(self.starts[index + 1] + 1);
        let longest = polyline_length(&self.samples[with_neighbours]) + slack[0].max(REACH) + slack[1].max(REACH);
        Leeway { slack, longest }
    }

    /// The samples with less weight where blur has rounded a corner off.
    fn trusted_samples(&self) -> Vec<Sample> {
        const LEAST_TRUST: f64 = 0.05;
        let mut samples = self.samples.to_vec();
        for (index, piece) in self.pieces.iter().enumerate() {
            let Some(next) = self.next(index) else { continue };
            if self.tidy[index].smooth.is_none() && piece.kink(&self.pieces[next]).abs() > SHARP {
                for near in [index, next].into_iter().flat_map(|side| self.starts[side]..self.starts[side + 1]) {
                    let distance = samples[near].point.distance_squared(piece.to) / (CORNER_BLUR * CORNER_BLUR);
                    samples[near].weight *= (distance * distance).clamp(LEAST_TRUST, 1.0);
                }
            }
        }
        samples
    }

    /// One round of Gauss-Newton steps. A step that makes things worse is halved, and in the end not taken.
    fn relax(&mut self) {
        self.reassign();
        self.leeway = (0..self.pieces.len()).map(|index| self.find_leeway(index)).collect();
        let samples = self.trusted_samples();
        let mut moved = vec![0.0; self.resistance.len()];
        let mut equations = self.equations(&self.pieces, &samples, &moved);
        for _ in 0..STEPS {
            let error = equations.error;
            let Some(step) = equations.solve() else { return };
            let attempt = |share: f64| {
                let change = |place: Option<usize>| place.map_or(0.0, |place| share * step[place]);
                let pieces: Vec<Piece> =
                    self.pieces.iter().zip(&self.places).map(|(piece, at)| piece.stepped(&at.map(change))).collect();
                let moved: Vec<f64> = moved.iter().zip(&step).map(|(moved, step)| moved + share * step).collect();
                let equations = self.equations(&pieces, &samples, &moved);
                (equations.error < error).then_some((pieces, moved, equations))
            };
            let Some(better) = [1.0, 0.5, 0.2, 0.05].into_iter().find_map(attempt) else { return };
            (self.pieces, moved, equations) = better;
            if error - equations.error < 1.0 {
                return;
            }
        }
    }

    fn equations(&self, pieces: &[Piece], samples: &[Sample], moved: &[f64]) -> Skyline {
        let mut equations = self.blank.clone();
        for (place, (&moved, &resistance)) in moved.iter().zip(&self.resistance).enumerate() {
            equations.add_single(place, moved, resistance);
        }
        for (index, piece) in pieces.iter().enumerate() {
            let (start, end) = (self.starts[index], self.starts[index + 1]);
            let Leeway { slack, longest } = self.leeway[index];
            let mut block = linearize(piece, &samples[start..end], slack);
            add_excess(&mut block, piece, longest, self.samples[start].weight);
            if let Some(weight) = self.tidy[index].square {
                block.add(off_axis(piece), &piece.heading_slopes()[0], weight);
            }
            equations.add(&block, &self.places[index]);
            if let (Some(weight), Some(next)) = (self.tidy[index].smooth, self.next(index)) {
                let (out, onward) = (piece.heading_slopes()[1].map(|by| -by), pieces[next].heading_slopes()[0]);
                let mut joint = Block::default();
                joint.add(piece.kink(&pieces[next]), &side_by_side(out, onward), weight);
                equations.add(&joint, &side_by_side(self.places[index], self.places[next]));
            }
        }
        equations
    }

    /// Marks each angle whose tidying would add less error than the parameter that it saves is worth.
    fn find_tidy_angles(&mut self, price: f64) {
        let variances: Vec<f64> = (0..self.pieces.len()).map(|index| self.heading_variance(index)).collect();
        let holds = |angle: f64, variance: f64, always: f64, never: f64| {
            (angle * angle < price * variance + always * always && angle.abs() < never).then_some(FIRMNESS / variance)
        };
        for (index, piece) in self.pieces.iter().enumerate() {
            let straight = piece.bend == Bend::Straight;
            let smooth = self.next(index).filter(|&next| !straight || self.pieces[next].bend != Bend::Straight);
            self.tidy[index] = Tidy {
                smooth: smooth.and_then(|next| {
                    holds(piece.kink(&self.pieces[next]), variances[index] + variances[next], SLIGHT, SHARP)
                }),
                square: holds(off_axis(piece), variances[index], 0.0, ASKEW).filter(|_| straight),
            };
        }
    }

    /// The variance of a piece's direction at its ends: that of the end slope of a fitted polynomial of its degree.
    fn heading_variance(&self, index: usize) -> f64 {
        let piece = &self.pieces[index];
        let weight: f64 = self.samples[self.starts[index]..self.starts[index + 1]].iter().map(|s| s.weight).sum();
        let by_degree = match piece.bend {
            Bend::Straight => 12.0,
            Bend::Arc(_) => 192.0,
            Bend::Cubic(..) => 1200.0,
        };
        by_degree / (weight * piece.length().powi(2) + TINY)
    }

    /// Removes the pieces that their neighbours have squeezed to nothing.
    fn drop_collapsed(&mut self) {
        const NOTHING: f64 = 0.3;
        for index in (0..self.pieces.len()).rev() {
            let gone = self.pieces[index];
            if gone.length() < NOTHING && self.pieces.len() > 1 + usize::from(self.ends == Ends::Closed) {
                self.pieces.remove(index);
                self.tidy.remove(index);
                match self.pieces.get_mut(index) {
                    Some(next) => next.from = gone.from,
                    None => self.pieces[index - 1].to = gone.to,
                }
            }
        }
    }

    /// Takes the last thousandths out of the lines that were held along an axis.
    fn square_up(&mut self) {
        const REMAINDER: f64 = 0.05;
        for index in 0..self.pieces.len() {
            let Some(next) = self.next(index).filter(|_| self.tidy[index].square.is_some()) else { continue };
            let Piece { from, to, .. } = self.pieces[index];
            let snap = |from: f64, to: f64| if (to - from).abs() < REMAINDER { from } else { to };
            let end = Point::new(snap(from.x, to.x), snap(from.y, to.y));
            (self.pieces[index].to, self.pieces[next].from) = (end, end);
        }
    }
}

fn side_by_side<T: Copy>(left: [T; UNKNOWNS], right: [T; UNKNOWNS]) -> [T; 2 * UNKNOWNS] {
    std::array::from_fn(|index| if index < UNKNOWNS { left[index] } else { right[index - UNKNOWNS] })
}

/// The angle from the nearest axis to a line, in radians.
fn off_axis(line: &Piece) -> f64 {
    let heading = line.headings()[0];
    heading - (heading / FRAC_PI_2).round() * FRAC_PI_2
}
