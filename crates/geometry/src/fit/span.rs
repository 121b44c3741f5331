//! The best single line, arc or cubic through a span of samples.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::Vec2;

use super::Sample;
use super::distance::{Round, linearize, polyline_length};
use super::knots::average;
use crate::least_squares::Block;
use crate::slopes::{TINY, bernstein};
use crate::{Bend, Piece};

/// What a whole circle is charged for: a centre, a radius and one piece.
pub(super) const CIRCLE_PARAMETERS: f64 = Kind::Arc.parameters();

/// The largest half turn of one arc. Beyond three quarters of a circle its ends say little about its middle.
const WIDEST_HALF_TURN: f64 = 0.76 * PI;

/// The half turn that an arc is allowed for each of its samples, in radians.
const TURN_FOR_A_SAMPLE: f64 = 0.35;

/// The most Gauss-Newton steps for a cubic. Most stop after two; a strong S needs them all.
const CUBIC_STEPS: usize = 6;

/// The kinds of piece.
#[derive(Debug, Clone, Copy)]
pub(super) enum Kind {
    Line,
    Arc,
    Cubic,
}

impl Kind {
    pub fn of(piece: &Piece) -> Self {
        match piece.bend {
            Bend::Straight => Self::Line,
            Bend::Arc(_) => Self::Arc,
            Bend::Cubic(..) => Self::Cubic,
        }
    }

    /// What a piece is charged for: the numbers that it adds, and two more for being one more thing to edit.
    pub const fn parameters(self) -> f64 {
        2.0 + match self {
            Self::Line => 2.0,
            Self::Arc => 3.0,
            Self::Cubic => 6.0,
        }
    }

    /// The piece of this kind that is closest to `samples`, with its error. Its ends are beside the first and the
    /// last sample. There is none if it would skip a part of the samples, or wander where there are none. The search
    /// may stop early once it is clear that the error will be above `budget`, and may start from a `shorter` piece
    /// that fitted the first part of the samples.
    pub fn fit(self, samples: &[Sample], budget: f64, shorter: Option<Piece>) -> Option<(Piece, f64)> {
        let (piece, error) = match self {
            Self::Line if samples.len() == 2 => return Some((Piece::line(samples[0].point, samples[1].point), 0.0)),
            Self::Line => round(samples, None)?,
            Self::Arc => {
                // Any three points lie on an arc, so a wide one needs more of them to show that it is there.
                let widest = WIDEST_HALF_TURN.min(TURN_FOR_A_SAMPLE * samples.len() as f64);
                round(samples, Some(Some(half_turn(samples)).filter(|guess| guess.abs() <= widest)?))?
            }
            Self::Cubic => cubic(samples, budget, shorter)?,
        };
        (error > budget || travels_with(&piece, samples)).then_some((piece, error))
    }
}

/// Whether `piece` is about as long as the way through `samples`. Distances alone would let one line stand for both
/// sides of a hair, and let a cubic loop between two samples.
fn travels_with(piece: &Piece, samples: &[Sample]) -> bool {
    const SHARE: f64 = 0.08;
    const DEVIATIONS: f64 = 3.0;
    const BLUR: f64 = 0.7;
    let length = polyline_length(samples);
    let deviation = samples.iter().map(|sample| sample.weight).fold(f64::MAX, f64::min).sqrt().recip();
    (piece.length() - length).abs() <= SHARE * length + DEVIATIONS * deviation + BLUR
}

/// A first guess at an arc's half turn, from the inscribed angle at each sample.
fn half_turn(samples: &[Sample]) -> f64 {
    let (from, to) = (samples[0].point, samples[samples.len() - 1].point);
    let inscribed = |sample: &Sample| {
        let (a, b) = (sample.point - from, sample.point - to);
        -sample.weight * Vec2::new(a.dot(b), a.cross(b))
    };
    samples.iter().map(inscribed).fold(Vec2::ZERO, |sum, angle| sum + angle).atan2()
}

/// An arc near the guessed half turn, or a line if there is none: one linear step that moves the ends sideways.
fn round(samples: &[Sample], guess: Option<f64>) -> Option<(Piece, f64)> {
    let (from, to) = (samples[0].point, samples[samples.len() - 1].point);
    let chord = to - from;
    let half_turn = guess.unwrap_or(0.0);
    if chord.length() < TINY {
        return None;
    }
    let (along, across) = (chord / chord.length(), chord.turn_90() / chord.length());
    let (sine, cosine) = half_turn.sin_cos();
    let sideways = [cosine * across + sine * along, cosine * across - sine * along];
    let round = Round::new(from, to, half_turn);
    let (middle, reach) = (from.midpoint(to), 0.5 * chord.length() + 0.5);
    let mut block = Block::default();
    for sample in samples {
        let (distance, by_from, by_to, by_turn) = round.distance(sample.point);
        let by_turn = if guess.is_some() { by_turn } else { 0.0 };
        block.add(distance, &[by_from.dot(sideways[0]), by_to.dot(sideways[1]), by_turn], sample.weight);
        // That distance is to the whole line or circle, so a sample beyond the piece is charged for the rest.
        let offset = sample.point - middle;
        let past_ends = if cosine > 0.0 { offset.dot(along).abs() - reach } else { 0.0 };
        let behind_chord = if cosine < 0.7 { offset.dot(across) * sine.signum() } else { 0.0 };
        block.error += sample.weight * past_ends.max(behind_chord).max(0.0).powi(2);
    }
    let (step, error) = block.solve([TINY; 3])?;
    let bend = guess.map_or(Bend::Straight, |guess| Bend::Arc(guess + step[2]));
    Some((Piece { from: from + step[0] * sideways[0], to: to + step[1] * sideways[1], bend }, error))
}

fn cubic(samples: &[Sample], budget: f64, shorter: Option<Piece>) -> Option<(Piece, f64)> {
    /// How many times the budget the first step, and a later one, may expect to leave before the search gives up.
    const HOPELESS: [f64; 2] = [6.0, 2.0];
    /// How close to the last sample a shorter cubic must come, when it is carried on, to be a good start.
    const NEAR: f64 = 2.5;
    /// How hard ends and handles resist a step, as shares of the samples' total weight. Sliding along the curve
    /// changes no distance, so without resistance it would be unbounded.
    const RESISTANCE: [f64; 2] = [2e-3, 2e-6];

    let weight: f64 = samples.iter().map(|sample| sample.weight).sum();
    let stiffness = std::array::from_fn(|unknown| weight * RESISTANCE[unknown / 4]);
    let end = samples[samples.len() - 1].point;
    let carried_on = shorter.map(|shorter| shorter.extended(shorter.to.distance(end)));
    let mut piece =
        carried_on.filter(|piece| piece.to.distance(end) < NEAR).or_else(|| cubic_by_chord_length(samples))?;
    let mut best: Option<(Piece, f64)> = None;
    for step in 0..=CUBIC_STEPS {
        let block = linearize(&piece, samples, [0.0; 2]);
        let error = block.error;
        if handles_lead(&piece, samples) && best.is_none_or(|(_, least)| error < least) {
            best = Some((piece, error));
        }
        if step == CUBIC_STEPS {
            break;
        }
        let (change, expected) = block.solve(stiffness)?;
        let at_best = expected / HOPELESS[step.min(1)];
        if at_best > budget {
            return Some((piece, at_best));
        }
        if expected > 0.9 * error - 2.0 {
            break;
        }
        piece = piece.stepped(&change);
    }
    best
}

/// Whether both handles point the way that the samples go. One that points backwards hides a hook at its end.
fn handles_lead(piece: &Piece, samples: &[Sample]) -> bool {
    let Bend::Cubic(first, second) = piece.bend else { return true };
    let (near, last) = (samples.len().div_ceil(8), samples.len() - 1);
    (first - piece.from).dot(samples[near].point - samples[0].point) > 0.0
        && (second - piece.to).dot(samples[last - near].point - samples[last].point) > 0.0
}

/// The cubic between the end samples that is closest when each sample's `t` is its share of the way.
fn cubic_by_chord_length(samples: &[Sample]) -> Option<Piece> {
    if samples.len() < 5 {
        return None;
    }
    let (from, to) = (samples[0].point, samples[samples.len() - 1].point);
    let length = polyline_length(samples).max(TINY);
    let (mut x, mut y, mut travelled) = (Block::default(), Block::default(), 0.0);
    for pair in samples.windows(2) {
        travelled += (pair[1].point - pair[0].point).length();
        let [_, end, first, second] = bernstein(travelled / length);
        let miss = end * (to - from) - (pair[1].point - from);
        x.add(miss.x, &[first, second], pair[1].weight);
        y.add(miss.y, &[first, second], pair[1].weight);
    }
    let (x, y) = (x.solve([0.0; 2])?.0, y.solve([0.0; 2])?.0);
    let bend = Bend::Cubic(from + Vec2::new(x[0], y[0]), from + Vec2::new(x[1], y[1]));
    Some(Piece { from, to, bend })
}

/// The circle through a loop of samples by Kåsa's fit, as two halves that turn as the loop does, with its error.
pub(super) fn circle(samples: &[Sample]) -> Option<([Piece; 2], f64)> {
    let mean = average(samples).point;
    let mut block = Block::default();
    for sample in samples {
        let offset = sample.point - mean;
        block.add(offset.length_squared(), &[-2.0 * offset.x, -2.0 * offset.y, -1.0], sample.weight);
    }
    let ([x, y, rest], _) = block.solve([0.0; 3])?;
    let (centre, radius) = (mean + Vec2::new(x, y), (rest + x * x + y * y).sqrt());
    let error = samples.iter().map(|sample| sample.weight * ((sample.point - centre).length() - radius).powi(2)).sum();
    let area: f64 = samples.windows(2).map(|pair| 0.5 * (pair[0].point - centre).cross(pair[1].point - centre)).sum();
    let (left, right) = (centre - Vec2::new(radius, 0.0), centre + Vec2::new(radius, 0.0));
    let bend = Bend::Arc(FRAC_PI_2.copysign(area));
    // The two sides of a hair also lie on a circle, but they enclose little of it.
    (area.abs() > 0.6 * PI * radius * radius)
        .then_some(([Piece { from: left, to: right, bend }, Piece { from: right, to: left, bend }], error))
}
