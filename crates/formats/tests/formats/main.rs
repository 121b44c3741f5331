//! Files as other programs write them, and files that must be refused.

mod decoding;
mod refusing;
mod writing;

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

const RED: [u8; 4] = [200, 40, 40, 255];
const BLUE: [u8; 4] = [30, 90, 220, 255];

/// Red on the left and blue on the right, like the pictures in `tests/files`.
fn flag() -> RgbaImage {
    RgbaImage::from_fn(32, 16, |x, _| Rgba(if x < 16 { RED } else { BLUE }))
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).expect("the test's picture suits its format");
    bytes.into_inner()
}

#[track_caller]
fn assert_near(found: &Rgba<u8>, wanted: [u8; 4], levels: u8) {
    assert!(found.0.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= levels), "{found:?} is not {wanted:?}");
}
