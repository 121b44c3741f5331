//! Sample sheets: each guide beside the paths that were drawn over it. Nothing is chosen or fitted.

use inkloom_formats::{RgbaImage, encode_png};
use inkloom_library::{Drawing, Style};

use crate::{DuetError, Guide, Prompt, Sampler, Sampling};

/// What a sheet shows unless told otherwise, three to a row.
pub const SUBJECTS: [&str; 48] = [
    "umbrella",
    "house",
    "rocket",
    "cat",
    "camera",
    "bell",
    "car",
    "tree",
    "key",
    "heart",
    "coffee",
    "airplane",
    "lock",
    "bicycle",
    "fish",
    "gift",
    "scissors",
    "trophy",
    "anchor",
    "guitar",
    "apple",
    "book",
    "clock",
    "cloud",
    "dog",
    "crown",
    "flower",
    "hammer",
    "light bulb",
    "pizza",
    "robot",
    "shopping cart",
    "sun",
    "train",
    "bird",
    "cake",
    "ghost",
    "headphones",
    "leaf",
    "microphone",
    "mountain",
    "pencil",
    "ship",
    "skull",
    "tent",
    "truck",
    "wallet",
    "butterfly",
];

/// The samples of each subject.
const STYLES: [Style; 4] = [Style::Outline, Style::Outline, Style::Solid, Style::Flat];
/// Samples in a row of the sheet.
pub const ROW: usize = 3 * STYLES.len();
/// Pixels from one picture to the next.
const PITCH: usize = Guide::SIDE + 4;
/// The grey behind a guide. Paths are on white.
const GUIDE_PAPER: u8 = 232;

/// Two outlines, a solid icon and a flat one for each subject.
pub fn samples(
    sampler: &Sampler,
    subjects: &[impl AsRef<str>],
    sampling: &Sampling,
) -> Result<Vec<(Guide, Drawing)>, DuetError> {
    let prompts = subjects.iter().flat_map(|subject| STYLES.map(|style| Prompt::new(subject.as_ref(), style)));
    sampler.generate(&prompts.collect::<Vec<_>>(), sampling)
}

/// The samples as a PNG.
pub fn encode(samples: &[(Guide, Drawing)]) -> Result<Vec<u8>, DuetError> {
    let (width, height) = (2 * ROW * PITCH, samples.len().div_ceil(ROW) * PITCH);
    let mut sheet = RgbaImage::from_pixel(width as u32, height as u32, [u8::MAX; 4].into());
    let pictures =
        samples.iter().flat_map(|(guide, paths)| [(guide.clone(), GUIDE_PAPER), (Guide::of(paths), u8::MAX)]);
    for (number, (picture, paper)) in pictures.enumerate() {
        let (left, top) = (number % (2 * ROW) * PITCH, number / (2 * ROW) * PITCH);
        for (index, &[red, green, blue, alpha]) in picture.pixels().iter().enumerate() {
            let behind = (u32::from(paper) * u32::from(u8::MAX - alpha) / 255) as u8;
            let [red, green, blue] = [red, green, blue].map(|channel| channel.saturating_add(behind));
            let (x, y) = (left + index % Guide::SIDE, top + index / Guide::SIDE);
            sheet.put_pixel(x as u32, y as u32, [red, green, blue, u8::MAX].into());
        }
    }
    Ok(encode_png(&sheet)?)
}
