//! The tracer's drawing of a picture, which the pen's must beat.

use inkloom_formats::RgbaImage;
use inkloom_library::drawing::{Geometry, Paint, Shape};
use inkloom_library::{Color, Drawing};
use inkloom_trace::{Options, Rgba, TraceError, trace};
use kurbo::Size;

use super::SIDE;
use super::chain::Chain;

/// Decimal places of the result.
const DECIMALS: u8 = 2;

/// The trace of a square picture, on a square of [`SIDE`] units. With `is_ink`, it is all opaque black.
pub fn traced(picture: &RgbaImage, is_ink: bool) -> Result<Drawing, TraceError> {
    let options = Options { colors: is_ink.then_some(1), remove_background: false };
    let scale = SIDE / f64::from(picture.width());
    let shape = |shape: inkloom_trace::Shape| {
        let chains = shape.contours.into_iter().map(|contour| {
            let pieces = contour.0.into_iter().map(|piece| piece.mapped(|point| (point.to_vec2() * scale).to_point()));
            Chain { pieces: pieces.collect(), is_closed: true }
        });
        let segments = chains.flat_map(|chain| chain.segments(0.1f64.powi(DECIMALS.into()))).collect();
        let Rgba { red, green, blue, alpha } = shape.fill;
        let opacity = if is_ink { 100 } else { (f32::from(alpha) / 2.55).round() as u8 };
        let paint = Paint { opacity, ..Paint::filled(Color([red, green, blue])) };
        Shape::new(Geometry::Path(segments), paint)
    };
    let shapes = trace(picture, &options, &())?.shapes.into_iter().map(shape).collect();
    Ok(Drawing { size: Size::new(SIDE, SIDE), decimals: DECIMALS, shapes })
}
