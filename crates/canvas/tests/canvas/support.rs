//! One device for all the tests, and ways to draw on it and compare.

use std::path::Path;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use image::{Rgba, RgbaImage};
use inkloom_canvas::{Canvas, Drawn, Frame, GuideView, Offscreen, Theme};
use inkloom_document::{Disk, Document, Scene, usvg};
use kurbo::Affine;
use resvg::tiny_skia::Pixmap;

pub const WHITE: [u8; 4] = [255; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];

pub fn offscreen() -> MutexGuard<'static, Offscreen> {
    static SHARED: LazyLock<Mutex<Offscreen>> = LazyLock::new(|| Mutex::new(Offscreen::new().unwrap()));
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A drawing of 24 by 24 units.
pub fn icon(body: &str) -> (Document, Scene) {
    drawing(24, 24, body)
}

pub fn drawing(width: u32, height: u32, body: &str) -> (Document, Scene) {
    let namespaces = format!(r#"xmlns="http://www.w3.org/2000/svg" xmlns:inkloom="{}""#, inkloom_document::NAMESPACE);
    let document =
        Document::parse(&format!(r#"<svg {namespaces} viewBox="0 0 {width} {height}">{body}</svg>"#)).unwrap();
    let scene = Scene::new(&document, &Disk::default()).unwrap();
    (document, scene)
}

/// A frame at rest, with nothing but the artwork.
pub fn frame(scene: &Scene, view: Affine, size: [u32; 2]) -> Frame<'_> {
    let (guide_view, theme) = (GuideView::default(), Theme::default());
    Frame { scene, guides: &[], guide_view, view, size, pixel_ratio: 1.0, theme, overlay: &[], at_rest: true }
}

/// Draws `frame` at rest until it is refined.
pub fn settle(offscreen: &Offscreen, canvas: &mut Canvas, frame: &Frame) -> RgbaImage {
    let mut shots = (0..100).map(|_| offscreen.capture(canvas, &Frame { at_rest: true, ..*frame }).unwrap());
    shots.find(|(_, drawn)| *drawn == Drawn::Refined).expect("refining comes to an end").0
}

/// `frame` on a canvas that has drawn nothing before.
pub fn shot(frame: &Frame) -> RgbaImage {
    let offscreen = offscreen();
    settle(&offscreen, &mut offscreen.canvas(), frame)
}

pub fn by_resvg(document: &Document, scale: f32, [width, height]: [u32; 2]) -> RgbaImage {
    let mut pixmap = Pixmap::new(width, height).unwrap();
    let (tree, _) = document.to_usvg(&Disk::default()).unwrap();
    resvg::render(&tree, usvg::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).unwrap()
}

/// The largest difference in any channel, once premultiplied.
pub fn distance(first: [u8; 4], second: [u8; 4]) -> u8 {
    let premultiplied = |[red, green, blue, alpha]: [u8; 4]| {
        [red, green, blue, 255].map(|channel| (u32::from(channel) * u32::from(alpha) / 255) as u8)
    };
    premultiplied(first).iter().zip(premultiplied(second)).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

/// How far two images may differ, out of 255.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub worst: u8,
    pub mean: f64,
}

/// On failure, saves both images and their difference side by side.
#[track_caller]
pub fn assert_alike(got: &RgbaImage, wanted: &RgbaImage, tolerance: Tolerance, context: &str) {
    assert_eq!(got.dimensions(), wanted.dimensions(), "{context}");
    let errors: Vec<_> = got.pixels().zip(wanted.pixels()).map(|(a, b)| distance(a.0, b.0)).collect();
    let worst = errors.iter().copied().max().unwrap();
    let mean = errors.iter().map(|&error| f64::from(error)).sum::<f64>() / errors.len() as f64;
    if worst > tolerance.worst || mean > tolerance.mean {
        let width = got.width();
        let sheet = RgbaImage::from_fn(width * 3, got.height(), |x, y| match x / width {
            0 => got[(x, y)],
            1 => wanted[(x % width, y)],
            _ => Rgba([errors[(y * width + x % width) as usize].saturating_mul(4), 0, 0, 255]),
        });
        let name = std::thread::current().name().unwrap_or("canvas").replace("::", "-");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name + ".png");
        sheet.save(&path).unwrap();
        panic!("{context}: off by {worst} at worst and {mean:.2} on average; see {}", path.display());
    }
}
