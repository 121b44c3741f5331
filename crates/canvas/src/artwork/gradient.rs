//! Gradients as entries in the paint table, laid out as `gradient` in `paint.wgsl` reads them.

use inkloom_document::scene::to_affine;
use inkloom_document::usvg::{BaseGradient, ColorInterpolation, LinearGradient, RadialGradient, SpreadMethod, Stop};
use kurbo::{Affine, Point};

use crate::gpu::{Ink, Recorder};

/// In place of the circles of a radial gradient.
const ALONG_X: [f32; 4] = [0.0, 0.0, 0.0, -1.0];

/// The width given to a radial gradient that has none, in radii: too little to see, and enough for `f32`.
const STEP_WIDTH: f32 = 1e-4;

/// The ink of `gradient` on a shape whose space `transform` takes to the plane.
pub fn linear(recorder: &mut Recorder, gradient: &LinearGradient, transform: Affine) -> Option<Ink> {
    let start = point(gradient.x1(), gradient.y1());
    let along = point(gradient.x2(), gradient.y2()) - start;
    let unit = Affine::new([along.x, along.y, -along.y, along.x, start.x, start.y]);
    if along.hypot2() == 0.0 {
        // SVG paints a gradient of no length with its last stop.
        let last = gradient.stops().last()?;
        return Some(Ink::solid([last.color().red, last.color().green, last.color().blue, last.opacity().to_u8()]));
    }
    ink(recorder, gradient, transform, unit, ALONG_X)
}

/// The ink of `gradient` on a shape whose space `transform` takes to the plane.
pub fn radial(recorder: &mut Recorder, gradient: &RadialGradient, transform: Affine) -> Option<Ink> {
    let (focus, radius) = (point(gradient.fx(), gradient.fy()), gradient.r().get());
    let unit = Affine::scale(radius.into()).then_translate(focus.to_vec2());
    let centre = unit.inverse() * point(gradient.cx(), gradient.cy());
    // Between two equal circles there is only a step from the first colour to the last.
    let is_step = centre == Point::ZERO && gradient.fr().get() == radius;
    let focal_radius = if is_step { 1.0 - STEP_WIDTH } else { gradient.fr().get() / radius };
    ink(recorder, gradient, transform, unit, [centre.x as f32, centre.y as f32, focal_radius, 1.0])
}

/// `unit` leads from the space in which the shader works to the gradient's own.
fn ink(
    recorder: &mut Recorder,
    gradient: &BaseGradient,
    transform: Affine,
    unit: Affine,
    circles: [f32; 4],
) -> Option<Ink> {
    let to_paint = Some((transform * to_affine(gradient.transform()) * unit).inverse()).filter(Affine::is_finite)?;
    let spread = match gradient.spread_method() {
        SpreadMethod::Pad => 0.0,
        SpreadMethod::Reflect => 1.0,
        SpreadMethod::Repeat => 2.0,
    };
    let is_linear = gradient.color_interpolation() == ColorInterpolation::LinearRGB;
    let stops = gradient.stops().iter().flat_map(|stop| [[stop.offset().get(); 4], stop_color(stop, is_linear)]);
    let entries = [circles, [gradient.stops().len() as f32; 4]].into_iter().chain(stops);
    Some(recorder.ink(to_paint, [spread, is_linear.into()], entries))
}

fn stop_color(stop: &Stop, is_linear: bool) -> [f32; 4] {
    let channel = |value: u8| match f32::from(value) / 255.0 {
        encoded if !is_linear => encoded,
        dark @ ..=0.04045 => dark / 12.92,
        encoded => ((encoded + 0.055) / 1.055).powf(2.4),
    };
    [channel(stop.color().red), channel(stop.color().green), channel(stop.color().blue), stop.opacity().get()]
}

fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}
