//! Signed distances from samples to a piece, and how they change as the piece does.

use kurbo::{Point, Vec2};

use super::Sample;
use crate::least_squares::Block;
use crate::slopes::{TINY, bernstein};
use crate::{Bend, Piece, UNKNOWNS};

/// A line or an arc in implicit form. With `a` and `b` the vectors from its ends to a point, and `θ` its half turn,
/// `(a·b sin θ − a×b cos θ) / chord` is that point's distance to first order, and a line is simply `θ = 0`.
pub(super) struct Round {
    from: Point,
    to: Point,
    sine: f64,
    cosine: f64,
}

impl Round {
    pub fn new(from: Point, to: Point, half_turn: f64) -> Self {
        let chord = (to - from).length().max(TINY);
        let (sine, cosine) = half_turn.sin_cos();
        Self { from, to, sine: sine / chord, cosine: cosine / chord }
    }

    /// The distance of `point`, and its gradients with respect to `from`, `to` and the half turn.
    #[inline]
    pub fn distance(&self, point: Point) -> (f64, Vec2, Vec2, f64) {
        let (a, b) = (point - self.from, point - self.to);
        let by_from = -(self.sine * b + self.cosine * b.turn_90());
        let by_to = self.cosine * a.turn_90() - self.sine * a;
        let (dot, cross) = (a.dot(b), a.cross(b));
        (self.sine * dot - self.cosine * cross, by_from, by_to, self.cosine * dot + self.sine * cross)
    }
}

/// The length of the polyline through `samples`.
pub(super) fn polyline_length(samples: &[Sample]) -> f64 {
    samples.iter().zip(samples.iter().skip(1)).fold(0.0, |sum, (a, b)| sum + (b.point - a.point).length())
}

/// The normal equations for moving `piece` towards `samples`, which run along it in order. A sample may lie past
/// each end by that end's `slack` before that counts as a distance.
pub(super) fn linearize(piece: &Piece, samples: &[Sample], slack: [f64; 2]) -> Block<UNKNOWNS> {
    let half_turn = match piece.bend {
        Bend::Straight => 0.0,
        Bend::Arc(half_turn) => half_turn,
        Bend::Cubic(first, second) => return linearize_cubic([piece.from, first, second, piece.to], samples, slack),
    };
    let round = Round::new(piece.from, piece.to, half_turn);
    let mut block = Block::default();
    for sample in samples {
        let (distance, from, to, turn) = round.distance(sample.point);
        block.add(distance, &[from.x, from.y, to.x, to.y, turn, 0.0, 0.0, 0.0], sample.weight);
    }
    add_overhang(&mut block, piece, samples, slack);
    block
}

/// Only the distance across the curve counts, which lets points slide along it and converges in a few steps
/// (Wang, Pottmann and Liu, "Fitting B-spline curves to point clouds", 2006).
fn linearize_cubic([p0, p1, p2, p3]: [Point; 4], samples: &[Sample], slack: [f64; 2]) -> Block<UNKNOWNS> {
    /// The chords by which the cubic's length is shared out among values of `t`.
    const CHORDS: usize = 8;
    /// Steps from there towards a sample's nearest point, and the most that each changes `t`. Short steps keep a
    /// sample on its own leg of a U.
    const PROJECTIONS: [f64; 2] = [0.12, 0.06];

    let linear = 3.0 * (p1 - p0);
    let square = 3.0 * (p2 - p1) - linear;
    let cube = (p3 - p0) - linear - square;
    let at = |t: f64| p0 + ((cube * t + square) * t + linear) * t;
    let velocity = |t: f64| (cube * (3.0 * t) + 2.0 * square) * t + linear;

    // Each sample starts as far along the cubic as it is along the samples.
    let mut ts = Vec::with_capacity(samples.len());
    let (mut travelled, mut previous) = (0.0, p0);
    ts.extend(samples.iter().map(|sample| {
        travelled += (sample.point - std::mem::replace(&mut previous, sample.point)).length();
        travelled
    }));
    let marks: [Point; CHORDS + 1] = std::array::from_fn(|mark| at(mark as f64 / CHORDS as f64));
    let chords: [f64; CHORDS] = std::array::from_fn(|chord| (marks[chord + 1] - marks[chord]).length() + TINY);
    let scale = chords.iter().sum::<f64>() / (travelled + (p3 - previous).length() + TINY);
    let (mut chord, mut passed) = (0, 0.0);
    for t in &mut ts {
        while chord + 1 < CHORDS && *t * scale > passed + chords[chord] {
            passed += chords[chord];
            chord += 1;
        }
        *t = (chord as f64 + (*t * scale - passed) / chords[chord]) / CHORDS as f64;
    }
    for longest in PROJECTIONS {
        for (t, sample) in ts.iter_mut().zip(samples) {
            let along = velocity(*t);
            let step = (at(*t) - sample.point).dot(along) / (along.length_squared() + TINY);
            *t = (*t - step.clamp(-longest, longest)).clamp(0.0, 1.0);
        }
    }

    let mut block = Block::default();
    for (&t, sample) in ts.iter().zip(samples) {
        let gradient = |direction: Vec2| {
            let [a, b, c, d] = bernstein(t).map(|share| share * direction);
            [a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y]
        };
        let (offset, along) = (at(t) - sample.point, velocity(t) / (velocity(t).length() + TINY));
        block.add(offset.dot(along.turn_90()), &gradient(along.turn_90()), sample.weight);
        let (lag, slack) = (offset.dot(along), slack[usize::from(t > 0.5)].max(1.0));
        if lag.abs() > slack {
            block.add(lag - slack.copysign(lag), &gradient(along), sample.weight);
        }
    }
    block
}

/// Adds how far `samples` lie past each end of `piece`, less that end's `slack`. Distances across a curve can't
/// tell that it has shrunk away from its samples.
fn add_overhang(block: &mut Block<UNKNOWNS>, piece: &Piece, samples: &[Sample], slack: [f64; 2]) {
    let [start, end] = piece.headings().map(Vec2::from_angle);
    let mut add = |samples: &mut dyn Iterator<Item = &Sample>, node: Point, outward: Vec2, end: usize| {
        let mut gradient = [0.0; UNKNOWNS];
        (gradient[2 * end], gradient[2 * end + 1]) = (-outward.x, -outward.y);
        let overhangs = samples.map(|sample| ((sample.point - node).dot(outward) - slack[end], sample.weight));
        for (overhang, weight) in overhangs.take_while(|&(overhang, _)| overhang > 0.0) {
            block.add(overhang, &gradient, weight);
        }
    };
    add(&mut samples.iter(), piece.from, -start, 0);
    add(&mut samples.iter().rev(), piece.to, end, 1);
}

/// Adds how much longer than `longest` the piece is. Distances can't tell that it has swung out between samples.
pub(super) fn add_excess(block: &mut Block<UNKNOWNS>, piece: &Piece, longest: f64, weight: f64) {
    const NUDGE: f64 = 1e-4;
    let length = piece.length();
    if length > longest {
        let nudged = |unknown: usize| piece.stepped(&std::array::from_fn(|other| f64::from(other == unknown) * NUDGE));
        block.add(
            length - longest,
            &std::array::from_fn(|unknown| (nudged(unknown).length() - length) / NUDGE),
            weight,
        );
    }
}
