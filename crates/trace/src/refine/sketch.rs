//! Settles a designer's rough shapes onto the picture beneath them, whatever colours they are drawn in.

use std::borrow::Cow;

use image::RgbaImage;
use image::imageops::{FilterType, resize};
use inkloom_geometry::{Form, Outline, Sketch, Sketched};
use kurbo::{Affine, Point};

use super::PIXEL_GRID;
use super::any::{Fitting, extent, fit_to_image};
use crate::color::{Color, Space, median};
use crate::drawing::{Paint, Rgba, Shape, Stroke};

/// How far off a sketch may be: as a share of its largest shape, and at least in pixels.
const REACH: [f64; 2] = [0.07, 2.0];

/// A rectangle's corner with a smaller radius than this, in pixels, is sharp.
const SHARP: f64 = 0.8;

/// `sketch` with its outlines and stroke widths fitted to `image`. A rectangle may gain round corners.
///
/// A line with no fill follows a line of the picture, or else an edge between two colours, and then keeps its width.
pub fn fit_sketch(sketch: &Sketch, image: &RgbaImage) -> Sketch {
    let scale = f64::from(image.width()) / sketch.size.width;
    // A guide may have been stretched.
    let height = (sketch.size.height * scale).round().clamp(1.0, 8.0 * f64::from(image.height())) as u32;
    if !scale.is_normal() || image.is_empty() {
        return sketch.clone();
    }
    let image = if height == image.height() {
        Cow::Borrowed(image)
    } else {
        Cow::Owned(resize(image, image.width(), height, FilterType::Triangle))
    };

    let paint = Paint::Flat(Rgba::from([0, 0, 0, u8::MAX]));
    let shape = |&Sketched { ref outlines, is_filled, is_even_odd, stroke }: &Sketched| {
        let stroke = stroke.map(|(width, cap, join)| Stroke { paint: paint.clone(), width, cap, join });
        Shape { outlines: outlines.clone(), fill: is_filled.then(|| paint.clone()), is_even_odd, stroke, group: 0 }
            .transformed(Affine::scale(scale))
    };
    let mut shapes: Vec<Shape> = sketch.shapes.iter().map(shape).collect();
    let reach = (REACH[0] * extent(&shapes)).max(REACH[1]);
    for shape in &mut shapes {
        if shape.fill.is_none() && is_on_an_edge(shape, &image, reach) {
            (shape.fill, shape.stroke) = (Some(paint.clone()), None);
        }
        // A sharp corner would not feel that it should be round.
        change_radius(shape, |radius| radius.max(reach));
    }
    let fitting = Fitting { reach, doubt: 0.08, loyalty: 0.02, recolor: true, is_whole: false, tidy: Some(PIXEL_GRID) };
    fit_to_image(&mut shapes, &image, &fitting);

    let fitted = |(before, mut shape): (&Sketched, Shape)| {
        change_radius(&mut shape, |radius| if radius < SHARP { 0.0 } else { radius });
        let Shape { outlines, stroke, .. } = shape.transformed(Affine::scale(scale.recip()));
        Sketched {
            outlines,
            stroke: stroke.map(|stroke| (stroke.width, stroke.cap, stroke.join)).or(before.stroke),
            ..*before
        }
    };
    Sketch { size: sketch.size, shapes: sketch.shapes.iter().zip(shapes).map(fitted).collect() }
}

fn change_radius(shape: &mut Shape, change: impl Fn(f64) -> f64) {
    if let [Outline::Primitive(whole)] = &mut shape.outlines[..]
        && let Form::Rectangle(radius) = &mut whole.form
    {
        *radius = change(*radius).min(whole.half.x.min(whole.half.y));
    }
}

/// Whether the picture has different colours on the two sides of an outline, beyond any line that runs along it.
fn is_on_an_edge(shape: &Shape, image: &RgbaImage, reach: f64) -> bool {
    /// In levels.
    const DIFFERENT: f32 = 24.0;
    let beside = |side: f64| {
        let chains = shape.outlines.iter().map(|outline| outline.to_chain().points(reach / 2.0).collect::<Vec<_>>());
        let offset =
            |&[from, to]: &[Point; 2]| from.midpoint(to) + (to - from).normalize().turn_90() * side * 1.8 * reach;
        let points = chains.flat_map(|points| points.array_windows().map(offset).collect::<Vec<_>>());
        let pixels = points
            .filter(|at| at.x.min(at.y) >= 0.0)
            .filter_map(|at| image.get_pixel_checked(at.x as u32, at.y as u32));
        median(&pixels.map(|pixel| Space::CLEAN.color(pixel.0)).collect::<Vec<Color>>())
    };
    beside(-1.0).zip(beside(1.0)).is_some_and(|(left, right)| left.error(right) > DIFFERENT * DIFFERENT)
}
