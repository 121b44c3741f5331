//! Gradients: where each point lies along one, and the colours on the way.

use kurbo::{Affine, Point};

use crate::color::Color;

/// How a gradient's position follows from a point of its unit space.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sweep {
    /// It is the point's x.
    Linear,
    /// It is the point's distance from the origin.
    Radial,
}

/// A gradient. Before its first stop and after its last, their colours go on.
#[derive(Debug, Clone, PartialEq)]
pub struct Ramp<Stop> {
    /// Whether it is linear or radial.
    pub sweep: Sweep,
    /// Takes the drawing's points to its unit space.
    pub to_unit: Affine,
    /// Rising positions from 0 to 1, each with its colour. There are at least two.
    pub stops: Vec<(f32, Stop)>,
}

impl<Stop: Copy> Ramp<Stop> {
    #[inline]
    pub(crate) fn position(&self, point: Point) -> f32 {
        let unit = (self.to_unit * point).to_vec2();
        (if self.sweep == Sweep::Linear { unit.x } else { unit.length_squared().sqrt() }) as f32
    }

    /// The stop that `position` follows, and how far it is on the way to the next.
    #[inline]
    pub(crate) fn between(&self, position: f32) -> (usize, f32) {
        let inner = &self.stops[1..self.stops.len() - 1];
        let stop = inner.iter().take_while(|stop| stop.0 <= position).count();
        let (from, to) = (self.stops[stop].0, self.stops[stop + 1].0);
        (stop, ((position - from) / (to - from).max(f32::EPSILON)).clamp(0.0, 1.0))
    }

    pub(crate) fn map<Other>(&self, convert: impl Fn(Stop) -> Other) -> Ramp<Other> {
        let stops = self.stops.iter().map(|&(position, stop)| (position, convert(stop))).collect();
        Ramp { sweep: self.sweep, to_unit: self.to_unit, stops }
    }
}

impl Ramp<Color> {
    #[inline]
    pub(crate) fn at(&self, point: Point) -> Color {
        let (stop, share) = self.between(self.position(point));
        self.stops[stop].1 * (1.0 - share) + self.stops[stop + 1].1 * share
    }
}
