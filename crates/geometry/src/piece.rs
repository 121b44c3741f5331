//! The lines, circular arcs and cubics that fitted outlines are made of.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Affine, CubicBez, ParamCurve, Point, SvgArc, Vec2};
use serde::{Deserialize, Serialize};

/// How a [`Piece`] gets from one end to the other.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Bend {
    /// A line.
    Straight,
    /// A circular arc, given by half the angle that it turns through, in radians. Positive turns from +x towards +y.
    Arc(f64),
    /// A cubic Bézier, given by its two handles.
    Cubic(Point, Point),
}

/// One segment of an outline.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// Its shape in between.
    pub bend: Bend,
}

impl Piece {
    /// The line between two points.
    pub fn line(from: Point, to: Point) -> Self {
        Self { from, to, bend: Bend::Straight }
    }

    /// The same curve, travelled the other way.
    pub fn reversed(self) -> Self {
        let bend = match self.bend {
            Bend::Straight => Bend::Straight,
            Bend::Arc(half_turn) => Bend::Arc(-half_turn),
            Bend::Cubic(first, second) => Bend::Cubic(second, first),
        };
        Self { from: self.to, to: self.from, bend }
    }

    /// The same curve with every point passed through `map`, which must keep angles: a shift or an even scale.
    pub fn mapped(self, map: impl Fn(Point) -> Point) -> Self {
        let bend = match self.bend {
            Bend::Cubic(first, second) => Bend::Cubic(map(first), map(second)),
            round => round,
        };
        Self { from: map(self.from), to: map(self.to), bend }
    }

    /// The piece under `transform`, which must keep angles. It may mirror.
    pub fn transformed(self, transform: Affine) -> Self {
        let bend = match self.bend {
            Bend::Arc(half_turn) => Bend::Arc(half_turn * transform.determinant().signum()),
            other => other,
        };
        Self { bend, ..self }.mapped(|point| transform * point)
    }

    /// The part between two values of `t`.
    pub fn part(self, start: f64, end: f64) -> Self {
        let bend = match self.bend {
            Bend::Straight => Bend::Straight,
            Bend::Arc(half_turn) => Bend::Arc(half_turn * (end - start)),
            Bend::Cubic(first, second) => {
                let part = CubicBez::new(self.from, first, second, self.to).subsegment(start..end);
                Bend::Cubic(part.p1, part.p2)
            }
        };
        Self { from: self.point(start), to: self.point(end), bend }
    }

    /// The cubic that leaves `from` and reaches `to` with these headings, as near an arc as they allow.
    pub fn smooth(from: Point, to: Point, [start, end]: [f64; 2]) -> Self {
        let chord = to - from;
        let bent = (turn(start, chord.atan2()).abs() + turn(chord.atan2(), end).abs()) / 4.0;
        let handle = chord.length() / (3.0 * bent.cos().powi(2).max(0.2));
        Self {
            from,
            to,
            bend: Bend::Cubic(from + handle * Vec2::from_angle(start), to - handle * Vec2::from_angle(end)),
        }
    }

    /// The same curve, carried on past its end by about `distance`, which should be short beside its length.
    pub fn extended(self, distance: f64) -> Self {
        /// The most that a curve grows, as a share of itself. Further out, an extrapolated bend soon goes astray.
        const MOST: f64 = 0.2;
        let onward = |turn: f64| Vec2::from_angle(self.headings()[1] + turn);
        match self.bend {
            Bend::Straight => Self { to: self.to + distance * onward(0.0), ..self },
            Bend::Arc(half_turn) => {
                let share = (distance / self.length()).min(MOST);
                let to = self.to + share * self.length() * onward(share * half_turn);
                Self { to, bend: Bend::Arc(half_turn * (1.0 + share)), ..self }
            }
            Bend::Cubic(first, second) => {
                // Past a short handle the curve speeds up, so the speed at the end alone would overshoot.
                let speed = f64::max(3.0 * second.distance(self.to), self.length());
                let share = (distance / speed).min(MOST);
                let longer = CubicBez::new(self.from, first, second, self.to).subsegment(0.0..1.0 + share);
                Self { to: longer.p3, bend: Bend::Cubic(longer.p1, longer.p2), ..self }
            }
        }
    }

    /// The directions of travel at the start and at the end, in radians.
    pub fn headings(&self) -> [f64; 2] {
        let chord = || (self.to - self.from).atan2();
        match self.bend {
            Bend::Straight => [chord(); 2],
            Bend::Arc(half_turn) => [chord() - half_turn, chord() + half_turn],
            // A handle that lies on its node leaves the direction to the other one.
            Bend::Cubic(first, second) => {
                let (lead, trail) =
                    (if first == self.from { second } else { first }, if second == self.to { first } else { second });
                [(lead - self.from).atan2(), (self.to - trail).atan2()]
            }
        }
    }

    /// The turn from its end into the start of `next`, in radians.
    pub fn kink(&self, next: &Self) -> f64 {
        turn(self.headings()[1], next.headings()[0])
    }

    /// The radius of an arc.
    pub fn radius(&self) -> Option<f64> {
        let Bend::Arc(half_turn) = self.bend else { return None };
        Some(self.from.distance(self.to) / (2.0 * half_turn.sin().abs())).filter(|radius| radius.is_finite())
    }

    /// The point at `t`, from 0 at the start to 1 at the end.
    pub fn point(&self, t: f64) -> Point {
        match self.bend {
            Bend::Arc(half_turn) if half_turn != 0.0 => {
                let chord = (self.to - self.from) * ((t * half_turn).sin() / half_turn.sin());
                let (sine, cosine) = ((t - 1.0) * half_turn).sin_cos();
                self.from + cosine * chord + sine * chord.turn_90()
            }
            Bend::Cubic(first, second) => CubicBez::new(self.from, first, second, self.to).eval(t),
            _ => self.from.lerp(self.to, t),
        }
    }

    /// Points along the curve, `spacing` apart on average, from its start to just short of its end.
    pub fn points(self, spacing: f64) -> impl Iterator<Item = Point> {
        /// Bounds the work on a curve that a fit has flung far away.
        const MOST: f64 = 50_000.0;
        let count = (self.length() / spacing).ceil().min(MOST);
        (0..count as usize).map(move |step| self.point(step as f64 / count))
    }

    /// The length along the curve: exact for lines and arcs, and to a few percent for a cubic without loops.
    pub fn length(&self) -> f64 {
        let chord = (self.to - self.from).length();
        match self.bend {
            Bend::Arc(half_turn) if half_turn != 0.0 => chord * half_turn / half_turn.sin(),
            Bend::Cubic(..) => {
                let points: [Point; 9] = std::array::from_fn(|step| self.point(step as f64 / 8.0));
                points.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum()
            }
            _ => chord,
        }
    }

    /// The arc between the ends that turns through twice `half_turn`, as SVG states it.
    pub fn svg_arc(&self, half_turn: f64) -> SvgArc {
        SvgArc {
            from: self.from,
            to: self.to,
            radii: Vec2::splat(self.from.distance(self.to) / (2.0 * half_turn.sin().abs())),
            x_rotation: 0.0,
            large_arc: half_turn.abs() > FRAC_PI_2,
            sweep: half_turn > 0.0,
        }
    }
}

/// The turn from one heading to another, from minus to plus a half turn.
pub fn turn(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}
