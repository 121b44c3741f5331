//! The tokens, the model and its training, on real icons.

#![allow(clippy::unwrap_used)]

mod finishing;
mod shipped;
mod tokens;
mod training;

use inkloom_duet::Guide;

/// The ink that two pictures share, as a fraction of the ink in either.
fn overlap(left: &Guide, right: &Guide) -> f32 {
    let alphas = || left.pixels().iter().zip(right.pixels()).map(|(left, right)| (left[3], right[3]));
    let total = |pick: fn(u8, u8) -> u8| alphas().map(|(left, right)| f32::from(pick(left, right))).sum::<f32>();
    total(u8::min) / total(u8::max)
}
