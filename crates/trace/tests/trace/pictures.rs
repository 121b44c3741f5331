//! Rasters as a designer meets them, and measures of a trace. The benchmark uses these too.

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, Rgba, RgbaImage};
use inkloom_trace::{Drawing, Options, trace};
use resvg::usvg::Tree;

pub const LIGHTHOUSE: &str = include_str!("../drawings/lighthouse.svg");
pub const PADLOCK: &str = include_str!("../drawings/padlock.svg");
pub const PLUM: &str = include_str!("../drawings/plum.svg");

/// `body` on a page of 96 units.
pub fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96">{body}</svg>"#)
}

/// `svg` at `width` pixels, drawn four times as large and averaged, so that no edge has resvg's rounding in it.
pub fn draw(svg: &str, width: u32) -> RgbaImage {
    let tree = Tree::from_str(svg, &Default::default(), &Default::default()).expect("the SVG is valid");
    let large = inkloom_formats::rasterize(&tree, Some(4 * width)).expect("the size is modest");
    RgbaImage::from_fn(width, large.height() / 4, |x, y| {
        let block: [Rgba<u8>; 16] = std::array::from_fn(|at| large[(4 * x + at as u32 % 4, 4 * y + at as u32 / 4)]);
        let alpha: u32 = block.iter().map(|pixel| u32::from(pixel[3])).sum();
        let weighted = |channel: usize| block.iter().map(|p| u32::from(p[channel]) * u32::from(p[3])).sum::<u32>();
        let mean = |channel: usize| ((weighted(channel) + alpha / 2) / alpha.max(1)) as u8;
        Rgba([mean(0), mean(1), mean(2), ((alpha + 8) / 16) as u8])
    })
}

pub fn on_grey(picture: &RgbaImage, grey: u8) -> RgbaImage {
    RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture[(x, y)].0.map(u32::from);
        let over = |level: u32| ((level * alpha + u32::from(grey) * (255 - alpha) + 127) / 255) as u8;
        Rgba([over(red), over(green), over(blue), 255])
    })
}

pub fn on_white(picture: &RgbaImage) -> RgbaImage {
    on_grey(picture, 255)
}

/// `picture` on white, after saving as a JPEG of quality 60.
pub fn compressed(picture: &RgbaImage) -> RgbaImage {
    let (opaque, mut file) = (DynamicImage::from(on_white(picture)).into_rgb8(), Vec::new());
    opaque.write_with_encoder(JpegEncoder::new_with_quality(&mut file, 60)).expect("the picture is RGB");
    inkloom_formats::decode(&file).expect("the file is whole")
}

/// Noise from 0 to 7.
pub fn grain(x: u32, y: u32) -> u8 {
    (((x * 7919 + y).wrapping_mul(0x9E37_79B9) >> 15).wrapping_mul(0x85EB_CA6B) >> 29) as u8
}

/// A stand-in for a photograph: waves of colour at many scales, with grain.
pub fn texture(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let level = |phase: f32| {
            let wave = |scale: f32| (x as f32 / scale + phase + 2.0 * (y as f32 / (1.3 * scale) + phase).sin()).sin();
            (120.0 + 60.0 * wave(190.0) + 35.0 * wave(41.0) + 18.0 * wave(7.0)) as u8 + grain(x, y)
        };
        Rgba([level(0.0), level(0.9), level(2.1), 255])
    })
}

pub fn traced(picture: &RgbaImage) -> Drawing {
    trace(picture, &Options::default(), &()).expect("the picture has pixels")
}

/// The peak signal-to-noise ratio of two opaque pictures, in decibels.
pub fn psnr(a: &RgbaImage, b: &RgbaImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let error: f64 = a.iter().zip(b.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b)).powi(2)).sum();
    10.0 * (255.0 * 255.0 * 3.0 * f64::from(a.width() * a.height()) / error).log10()
}

/// How closely `drawing` matches the SVG that its picture came from, both on white at 384 pixels.
pub fn likeness(drawing: &Drawing, original: &str) -> f64 {
    psnr(&on_white(&draw(&drawing.to_svg(), 384)), &on_white(&draw(original, 384)))
}
