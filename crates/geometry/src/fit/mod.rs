//! Fits lines, arcs and cubics to noisy points along a curve.
//!
//! One cost decides everything: the samples' squared distances from the curve, each in units of its own uncertainty,
//! plus a price for each parameter. `knots` proposes places for nodes, `choose` finds the cheapest pieces between
//! them with the fits in `span`, and `settle` then moves all pieces together, so that a corner is where two pieces
//! meet and a smooth node is smooth. `primitives` weighs whole circles, rectangles and polygons by the same cost.

mod choose;
mod distance;
mod knots;
mod primitives;
mod settle;
mod span;

use kurbo::Point;

pub use self::primitives::primitives;
use crate::Piece;

/// A measured point on a curve.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sample {
    /// Where it was measured.
    pub point: Point,
    /// One over the variance of its distance from the true curve.
    pub weight: f64,
}

impl Sample {
    /// A sample whose distance from the true curve has this standard deviation, which must be above zero.
    pub fn new(point: Point, deviation: f64) -> Self {
        Self { point, weight: deviation.powi(-2) }
    }
}

/// What happens at the ends of a run of samples.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ends {
    /// The last sample is followed by the first.
    Closed,
    /// The curve runs from the first sample to the last.
    Open {
        /// Whether it passes exactly through the first and through the last. An end that isn't pinned lies on the
        /// fitted curve, beside its sample.
        pinned: [bool; 2],
    },
}

/// The cheapest chain of pieces through `samples`, where a parameter costs as much as `price` squared deviations.
///
/// The samples must be finite, in order, and about one unit apart, as along an edge in a picture: the method takes
/// a corner to be blurred over about that distance. Too few samples to make a curve (two, or three for a closed one)
/// give no pieces. Time grows in step with the number of samples. A cubic whose speed varies a great deal along it
/// can defeat the search, and then comes back as two pieces that are just as close.
pub fn fit(samples: &[Sample], ends: Ends, price: f64) -> Vec<Piece> {
    match ends {
        Ends::Open { .. } if samples.len() >= 2 => {
            let spans = choose::cheapest(samples, ends, price).0;
            settle::settle(samples, &spans, ends, price)
        }
        Ends::Closed if samples.len() >= 3 => {
            let circle = span::circle(&[samples, &samples[..1]].concat());
            if let Some((halves, _)) = circle.filter(|(halves, error)| is_plainly_on(&halves[0], *error, samples)) {
                return halves.to_vec();
            }
            let (turned, spans, cost) = choose::cheapest_loop(samples, price);
            match circle {
                Some((halves, error)) if error + span::CIRCLE_PARAMETERS * price <= cost => halves.to_vec(),
                _ => settle::settle(&turned, &spans, ends, price),
            }
        }
        _ => Vec::new(),
    }
}

/// Whether `samples` are as near the circle that `half` is half of as their noise allows, so that nothing can beat it.
fn is_plainly_on(half: &Piece, error: f64, samples: &[Sample]) -> bool {
    /// The most that one sample strays, in squared deviations, and the fewest samples that could show another shape.
    const STRAY: f64 = 9.0;
    const FEWEST: usize = 40;
    let (center, radius) = (half.from.midpoint(half.to), half.from.distance(half.to) / 2.0);
    let is_near = |sample: &Sample| sample.weight * (sample.point.distance(center) - radius).powi(2) < STRAY;
    samples.len() >= FEWEST && error < samples.len() as f64 && samples.iter().all(is_near)
}
