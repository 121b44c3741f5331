//! How a piece changes with its numbers, for fits that move them.
//!
//! A piece's unknowns are, in order: `from`, `to`, and then an arc's half turn or a cubic's two handles.

use kurbo::Vec2;

use crate::{Bend, Piece};

/// The most unknowns that a piece or a primitive has.
pub const UNKNOWNS: usize = 8;

/// One number for each unknown.
pub type Slopes = [f64; UNKNOWNS];

/// A length below which a direction means nothing.
pub(crate) const TINY: f64 = 1e-6;

/// The half turn at which a step stops. As it nears π the circle's size runs away.
const HALF_TURN_LIMIT: f64 = 0.9 * std::f64::consts::PI;

/// The weights of a cubic's `from`, `to`, first handle and second handle at `t`.
#[inline]
pub(crate) fn bernstein(t: f64) -> [f64; 4] {
    let s = 1.0 - t;
    [s * s * s, t * t * t, 3.0 * s * s * t, 3.0 * s * t * t]
}

impl Piece {
    /// How many unknowns it has besides its ends.
    pub fn inner_unknowns(&self) -> usize {
        match self.bend {
            Bend::Straight => 0,
            Bend::Arc(_) => 1,
            Bend::Cubic(..) => 4,
        }
    }

    /// The piece with `step` added to its unknowns.
    pub fn stepped(&self, step: &Slopes) -> Self {
        let by = |at: usize| Vec2::new(step[at], step[at + 1]);
        let bend = match self.bend {
            Bend::Straight => Bend::Straight,
            Bend::Arc(half_turn) => {
                let limit = HALF_TURN_LIMIT.max(half_turn.abs());
                Bend::Arc((half_turn + step[4]).clamp(-limit, limit))
            }
            Bend::Cubic(first, second) => Bend::Cubic(first + by(4), second + by(6)),
        };
        Self { from: self.from + by(0), to: self.to + by(2), bend }
    }

    /// How fast each unknown moves the point at `t` along `direction`.
    pub fn point_slopes(&self, t: f64, direction: Vec2) -> Slopes {
        let (by_to, by_turn) = match self.bend {
            Bend::Cubic(..) => {
                let [a, b, c, d] = bernstein(t).map(|share| share * direction);
                return [a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y];
            }
            Bend::Straight => (t * direction, 0.0),
            // The point is the chord, scaled by sin tθ / sin θ and turned by (t − 1)θ.
            Bend::Arc(half_turn) => {
                let half_turn = half_turn.abs().max(1e-4).copysign(half_turn);
                let ((sine, cosine), (part_sine, part_cosine)) = (half_turn.sin_cos(), (t * half_turn).sin_cos());
                let (scale, growth) = (part_sine / sine, (t * part_cosine * sine - part_sine * cosine) / (sine * sine));
                let unturn = Vec2::from_angle((1.0 - t) * half_turn);
                let (seen, chord) = (unturn.x * direction + unturn.y * direction.turn_90(), self.to - self.from);
                (scale * seen, growth * seen.dot(chord) + scale * (t - 1.0) * seen.dot(chord.turn_90()))
            }
        };
        [direction.x - by_to.x, direction.y - by_to.y, by_to.x, by_to.y, by_turn, 0.0, 0.0, 0.0]
    }

    /// How each of its [`headings`](Self::headings) changes with the unknowns.
    pub fn heading_slopes(&self) -> [Slopes; 2] {
        let turning = |along: Vec2| along.turn_90() / (along.length_squared() + TINY);
        if let Bend::Cubic(first, second) = self.bend {
            let (a, b) = (turning(first - self.from), turning(self.to - second));
            return [[-a.x, -a.y, 0.0, 0.0, a.x, a.y, 0.0, 0.0], [0.0, 0.0, b.x, b.y, 0.0, 0.0, -b.x, -b.y]];
        }
        let chord = turning(self.to - self.from);
        [-1.0, 1.0].map(|by_turn| [-chord.x, -chord.y, chord.x, chord.y, by_turn, 0.0, 0.0, 0.0])
    }

    /// An arc's radius, and how that changes with the unknowns.
    pub fn radius_slopes(&self) -> Option<(f64, Slopes)> {
        let (Bend::Arc(half_turn), radius) = (self.bend, self.radius()?) else { return None };
        let chord = self.to - self.from;
        let by_to = chord * radius / (chord.length_squared() + TINY);
        Some((radius, [-by_to.x, -by_to.y, by_to.x, by_to.y, -radius / half_turn.tan(), 0.0, 0.0, 0.0]))
    }
}
