//! The tracer's drawing of a picture, which the pen's must beat.

use inkloom_formats::RgbaImage;
use inkloom_library::Drawing;
use inkloom_trace::{Options, TraceError, trace};
use kurbo::{Affine, Size};

use super::SIDE;
use super::shapes::from_traced;

/// Decimal places of the result.
const DECIMALS: u8 = 2;

/// The most colours in a flat icon.
const COLORS: usize = 12;

/// The trace of a square picture, on a square of [`SIDE`] units. With `is_ink`, it is all opaque black.
pub fn traced(picture: &RgbaImage, is_ink: bool) -> Result<Drawing, TraceError> {
    let options = Options { colors: Some(if is_ink { 1 } else { COLORS }), ..Options::default() };
    let scale = Affine::scale(SIDE / f64::from(picture.width()));
    let shape = |shape: &inkloom_trace::Shape| from_traced(&shape.transformed(scale), 0.1f64.powi(DECIMALS.into()));
    let mut shapes: Vec<_> = trace(picture, &options, &())?.shapes.iter().map(shape).collect();
    shapes.iter_mut().filter(|_| is_ink).for_each(|shape| shape.paint.opacity = 100);
    Ok(Drawing { size: Size::new(SIDE, SIDE), decimals: DECIMALS, shapes })
}
