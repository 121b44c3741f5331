//! What the window shows around the artwork. Everything here is in the window's device pixels.

pub mod guides;
pub mod overlay;
pub mod page;

use kurbo::{Affine, Rect};

use crate::Color;
use crate::gpu::{Ink, Recorder, Style};

/// Fills an upright rectangle.
fn fill(recorder: &mut Recorder, rect: Rect, color: Color) {
    recorder.rect(Style::default(), Ink::solid(color), Affine::IDENTITY, rect);
}

/// Fills what is inside `outer` but not inside `inner`.
fn fill_between(recorder: &mut Recorder, outer: Rect, inner: Rect, color: Color) {
    if inner.width() <= 0.0 || inner.height() <= 0.0 {
        return fill(recorder, outer, color);
    }
    fill(recorder, Rect { y1: inner.y0, ..outer }, color);
    fill(recorder, Rect { y0: inner.y1, ..outer }, color);
    fill(recorder, Rect { x0: outer.x0, x1: inner.x0, ..inner }, color);
    fill(recorder, Rect { x0: inner.x1, x1: outer.x1, ..inner }, color);
}

/// A width in CSS pixels as a whole number of device pixels.
fn device_width(width: f64, pixel_ratio: f64) -> f64 {
    (width * pixel_ratio).round().max(1.0)
}
