//! Circles, ellipses, rectangles and regular polygons.
//!
//! A primitive's unknowns are, in order: its centre, its two half sides, its corners' radius and its angle.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use kurbo::{Affine, Point, Vec2};
use serde::{Deserialize, Serialize};

use crate::slopes::TINY;
use crate::{Bend, Chain, Piece, Slopes};

/// The kinds of [`Primitive`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Form {
    /// A circle. Both half sides are its radius.
    Circle,
    /// An ellipse.
    Ellipse,
    /// A rectangle whose corners have this radius.
    Rectangle(f64),
    /// A regular polygon with this many corners, the first on its x axis. Both half sides are their distance.
    Polygon(u8),
}

/// A closed outline that SVG has an element for. It runs from +x towards +y.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Primitive {
    /// What it is.
    pub form: Form,
    /// Its middle.
    pub center: Point,
    /// Half of its width and height, before it is turned.
    pub half: Vec2,
    /// How far it is turned about its centre, in radians.
    pub angle: f64,
}

/// A point of a primitive, before it is turned: its shares of the half sides and of the corners' radius.
#[derive(Debug, Clone, Copy)]
pub struct Spot {
    sides: Vec2,
    corner: Vec2,
}

impl Spot {
    fn plain(sides: Vec2) -> Self {
        Self { sides, corner: Vec2::ZERO }
    }

    /// The point of a rectangle's corner, on the side of `signs`, that faces `direction`.
    fn on_corner(signs: Vec2, direction: Vec2) -> Self {
        Self { sides: signs, corner: direction - signs }
    }

    fn lerp(self, other: Self, t: f64) -> Self {
        Self { sides: self.sides.lerp(other.sides, t), corner: self.corner.lerp(other.corner, t) }
    }
}

impl Primitive {
    /// The circle round `center`.
    pub fn circle(center: Point, radius: f64) -> Self {
        Self { form: Form::Circle, center, half: Vec2::splat(radius), angle: 0.0 }
    }

    /// The upright rectangle `rect`, with corners of `radius`.
    pub fn rectangle(rect: kurbo::Rect, radius: f64) -> Self {
        Self { form: Form::Rectangle(radius), center: rect.center(), half: rect.size().to_vec2() / 2.0, angle: 0.0 }
    }

    /// The radius of a rectangle's corners, and otherwise zero.
    pub fn corner_radius(&self) -> f64 {
        if let Form::Rectangle(radius) = self.form { radius } else { 0.0 }
    }

    /// How many smooth stretches its outline has.
    pub fn stretches(&self) -> usize {
        match self.form {
            Form::Rectangle(radius) if radius > 0.0 => 8,
            Form::Circle | Form::Ellipse | Form::Rectangle(_) => 4,
            Form::Polygon(corners) => corners.into(),
        }
    }

    /// The point at `t` along one of its [`stretches`](Self::stretches).
    pub fn spot(&self, stretch: usize, t: f64) -> Spot {
        let corner = |corner: usize, turned: f64| {
            let signs = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)][corner % 4].into();
            Spot::on_corner(signs, Vec2::from_angle(FRAC_PI_2 * (corner as f64 + turned)))
        };
        match self.form {
            Form::Circle | Form::Ellipse => Spot::plain(Vec2::from_angle(FRAC_PI_2 * (stretch as f64 + t))),
            Form::Rectangle(radius) if radius <= 0.0 => corner(stretch, 1.0).lerp(corner(stretch + 1, 0.0), t),
            Form::Rectangle(_) if stretch.is_multiple_of(2) => corner(stretch / 2, t),
            Form::Rectangle(_) => corner(stretch / 2, 1.0).lerp(corner(stretch / 2 + 1, 0.0), t),
            Form::Polygon(corners) => {
                let [from, to] =
                    [stretch, stretch + 1].map(|at| Vec2::from_angle(TAU * at as f64 / f64::from(corners)));
                Spot::plain(from.lerp(to, t))
            }
        }
    }

    /// Where `spot` is.
    pub fn point(&self, spot: Spot) -> Point {
        self.center + turned(self.offset(spot), self.angle)
    }

    fn offset(&self, Spot { sides, corner }: Spot) -> Vec2 {
        Vec2::new(sides.x * self.half.x, sides.y * self.half.y) + corner * self.corner_radius()
    }

    /// The spot across from `point`, and the outward direction there. Far from an ellipse it is only near the nearest.
    pub fn across_from(&self, point: Point) -> (Spot, Vec2) {
        let (local, half) = (turned(point - self.center, -self.angle), self.half);
        let unit = |vector: Vec2| vector / (vector.length() + TINY);
        let (spot, normal) = match self.form {
            Form::Circle | Form::Ellipse => {
                let sides = unit(Vec2::new(local.x / half.x, local.y / half.y));
                (Spot::plain(sides), unit(Vec2::new(sides.x / half.x, sides.y / half.y)))
            }
            Form::Rectangle(radius) => {
                let signs = Vec2::new(local.x.signum(), local.y.signum());
                let past = Vec2::new(local.x.abs(), local.y.abs()) - half + Vec2::splat(radius);
                if past.x.min(past.y) > 0.0 {
                    let normal = unit(Vec2::new(signs.x * past.x, signs.y * past.y));
                    (Spot::on_corner(signs, normal), normal)
                } else if past.x > past.y {
                    (Spot::plain(Vec2::new(signs.x, local.y / half.y)), Vec2::new(signs.x, 0.0))
                } else {
                    (Spot::plain(Vec2::new(local.x / half.x, signs.y)), Vec2::new(0.0, signs.y))
                }
            }
            Form::Polygon(corners) => {
                let sector = TAU / f64::from(corners);
                let normal = Vec2::from_angle(((local.atan2() / sector).floor() + 0.5) * sector);
                let along = normal.turn_90() * local.dot(normal.turn_90()) / half.x;
                (Spot::plain(normal * (sector / 2.0).cos() + along), normal)
            }
        };
        (spot, turned(normal, self.angle))
    }

    /// How fast each unknown moves `spot` along `direction`.
    pub fn point_slopes(&self, spot: Spot, direction: Vec2) -> Slopes {
        let seen = turned(direction, -self.angle);
        let (by_radius, by_angle) = (seen.dot(spot.corner), seen.dot(self.offset(spot).turn_90()));
        let by_half = [seen.x * spot.sides.x, seen.y * spot.sides.y];
        [direction.x, direction.y, by_half[0], by_half[1], by_radius, by_angle, 0.0, 0.0]
    }

    /// For each unknown, its place among the numbers that say which one of its kind this is. Sharp corners stay sharp,
    /// and what is upright stays upright.
    pub fn places(&self) -> [Option<usize>; crate::UNKNOWNS] {
        let is_even = matches!(self.form, Form::Circle | Form::Polygon(_));
        let height = if is_even { 2 } else { 3 };
        let radius = (self.corner_radius() > 0.0).then_some(height + 1);
        let turns = self.angle != 0.0 || matches!(self.form, Form::Polygon(_));
        let angle = turns.then_some(radius.unwrap_or(height) + 1);
        [Some(0), Some(1), Some(2), Some(height), radius, angle, None, None]
    }

    /// How many numbers say which one of its kind this is.
    pub fn numbers(&self) -> usize {
        self.places().into_iter().flatten().max().map_or(0, |last| last + 1)
    }

    /// The primitive with `step` added to its unknowns.
    pub fn stepped(&self, step: &Slopes) -> Self {
        let half = Vec2::new((self.half.x + step[2]).max(TINY), (self.half.y + step[3]).max(TINY));
        let form = match self.form {
            Form::Rectangle(radius) if radius > 0.0 => {
                Form::Rectangle((radius + step[4]).max(TINY).min(half.x.min(half.y)))
            }
            form => form,
        };
        Self { form, center: self.center + Vec2::new(step[0], step[1]), half, angle: self.angle + step[5] }
    }

    /// The primitive under `transform`, which must keep angles. It may mirror.
    pub fn transformed(&self, transform: Affine) -> Self {
        let scale = transform.determinant().abs().sqrt();
        let form = if let Form::Rectangle(radius) = self.form { Form::Rectangle(radius * scale) } else { self.form };
        let center = transform * self.center;
        let angle = (transform * (self.center + Vec2::from_angle(self.angle)) - center).atan2();
        Self { form, center, half: self.half * scale, angle }.least_turned()
    }

    /// The same outline, with the smallest angle that gives it.
    pub fn least_turned(self) -> Self {
        let sector = if let Form::Polygon(corners) = self.form { TAU / f64::from(corners) } else { FRAC_PI_2 };
        let sectors = (self.angle / sector).round();
        let half = if sectors % 2.0 == 0.0 { self.half } else { Vec2::new(self.half.y, self.half.x) };
        let angle = self.angle - sectors * sector;
        Self { half, angle: if self.form == Form::Circle || angle.abs() < TINY { 0.0 } else { angle }, ..self }
    }

    /// Its outline. An ellipse's is four cubics, which stray by 0.03% of its size.
    pub fn to_chain(&self) -> Chain {
        let at = |stretch: usize| self.point(self.spot(stretch % self.stretches(), 0.0));
        let piece = |stretch: usize| {
            let (from, to) = (at(stretch), at(stretch + 1));
            let bend = match self.form {
                Form::Circle => Bend::Arc(FRAC_PI_4),
                Form::Rectangle(radius) if radius > 0.0 && stretch.is_multiple_of(2) => Bend::Arc(FRAC_PI_4),
                Form::Ellipse => {
                    const HANDLE: f64 = 0.552_284_75;
                    Bend::Cubic(from + HANDLE * (to - self.center), to + HANDLE * (from - self.center))
                }
                Form::Rectangle(_) | Form::Polygon(_) => Bend::Straight,
            };
            Piece { from, to, bend }
        };
        Chain::closed((0..self.stretches()).map(piece).filter(|piece| piece.from.distance(piece.to) > TINY).collect())
    }
}

fn turned(vector: Vec2, angle: f64) -> Vec2 {
    if angle == 0.0 {
        return vector;
    }
    let (sine, cosine) = angle.sin_cos();
    cosine * vector + sine * vector.turn_90()
}
