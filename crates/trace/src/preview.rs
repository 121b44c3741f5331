//! A quick first look at the trace of a large picture.

use image::RgbaImage;
use kurbo::Affine;

use crate::color::{Color, Space};
use crate::{Drawing, Options, Shape, trace};

/// The longer side of what is traced, in pixels.
const SIDE: u32 = 160;

/// A picture with fewer pixels than this is soon traced whole.
const QUICK: u32 = 500 * 500;

/// A rough trace of `image` from a few of its pixels, in a time that hardly depends on its size. A small image has none.
pub fn preview(image: &RgbaImage, options: &Options) -> Option<Drawing> {
    const SAMPLES: u32 = 3;
    let (width, height) = Some(image.dimensions()).filter(|(width, height)| width.saturating_mul(*height) > QUICK)?;
    let step = width.max(height).div_ceil(SIDE);
    let small = RgbaImage::from_fn(width.div_ceil(step), height.div_ceil(step), |x, y| {
        let at =
            |cell: u32, sample: u32, side: u32| (cell * step + (2 * sample + 1) * step / (2 * SAMPLES)).min(side - 1);
        let samples = (0..SAMPLES * SAMPLES)
            .map(|sample| image[(at(x, sample % SAMPLES, width), at(y, sample / SAMPLES, height))]);
        let sum = samples.fold(Color::default(), |sum, pixel| sum + Space::CLEAN.color(pixel.0));
        <[u8; 4]>::from(Space::CLEAN.rgba(sum * ((SAMPLES * SAMPLES) as f32).recip())).into()
    });
    let rough = trace(&small, &Options { detail: options.detail - 0.5, ..options.clone() }, &()).ok()?;
    let enlarged = |shape: &Shape| shape.transformed(Affine::scale(step.into()));
    Some(Drawing { width, height, shapes: rough.shapes.iter().map(enlarged).collect(), is_crisp: false })
}
