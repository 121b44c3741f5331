//! The small picture that the model paints and then draws.

use inkloom_formats::RgbaImage;
use inkloom_library::Drawing;

use crate::tokens::CELLS;

/// Pixels along a side of a patch, which fills one cell.
pub(crate) const PATCH_SIDE: usize = 4;
pub(crate) const PATCH_PIXELS: usize = PATCH_SIDE * PATCH_SIDE;
/// Patches in a guide.
pub(crate) const PATCHES: usize = CELLS * CELLS;

/// A patch's pixels as four planes: alpha, then premultiplied red, green and blue. Black ink is only in the first.
pub(crate) type Patch = [u8; 4 * PATCH_PIXELS];

/// The channel of a pixel that each plane of a patch holds.
const PLANES: [usize; 4] = [3, 0, 1, 2];

/// A square picture in premultiplied RGBA.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guide(Vec<[u8; 4]>);

impl Guide {
    /// Pixels along a side: two to each unit of the usual 24-unit icon grid.
    pub const SIDE: usize = CELLS * PATCH_SIDE;

    /// The picture of `drawing`.
    pub fn of(drawing: &Drawing) -> Self {
        Self(drawing.render(drawing.size.to_rect(), Self::SIDE))
    }

    /// Paper with nothing on it.
    pub fn blank() -> Self {
        Self(vec![[0; 4]; Self::SIDE * Self::SIDE])
    }

    /// The pixels, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.0
    }

    /// The picture with straight alpha.
    pub fn to_image(&self) -> RgbaImage {
        straight(&self.0)
    }

    /// The sum of the squared differences of all channels, with full ink as one.
    pub fn pixel_distance(&self, other: &Self) -> f32 {
        squared_distance(self.0.as_flattened(), other.0.as_flattened())
    }

    /// The same for how steeply the pictures change. An outline that is right is then nearer than none, even while it
    /// lacks its holes or its colour.
    pub fn edge_distance(&self, other: &Self) -> f32 {
        squared_distance(&self.edges(), &other.edges())
    }

    /// A picture from the colour at each column and row.
    pub(crate) fn from_fn(pixel: impl Fn(usize, usize) -> [u8; 4]) -> Self {
        Self((0..Self::SIDE * Self::SIDE).map(|index| pixel(index % Self::SIDE, index / Self::SIDE)).collect())
    }

    /// A picture from its first patches, row by row. The rest is blank.
    pub(crate) fn from_patches<'a>(patches: impl Iterator<Item = &'a Patch>) -> Self {
        let Self(mut pixels) = Self::blank();
        for (cell, patch) in patches.enumerate() {
            for (index, &value) in patch.iter().enumerate() {
                pixels[pixel_of(cell, index % PATCH_PIXELS)][PLANES[index / PATCH_PIXELS]] = value;
            }
        }
        Self(pixels)
    }

    pub(crate) fn patches(&self) -> impl Iterator<Item = Patch> {
        (0..PATCHES).map(|cell| {
            std::array::from_fn(|index| self.0[pixel_of(cell, index % PATCH_PIXELS)][PLANES[index / PATCH_PIXELS]])
        })
    }

    /// How steeply the picture changes at each pixel, in the channel that changes most. Both sides of a sharp edge
    /// between paper and ink get 255.
    pub(crate) fn edges(&self) -> Vec<u8> {
        let at = |x: usize, y: usize| if x.max(y) < Self::SIDE { self.0[y * Self::SIDE + x] } else { [0; 4] };
        let step =
            |from: [u8; 4], to: [u8; 4]| (0..4).map(|channel| from[channel].abs_diff(to[channel])).fold(0, u8::max);
        let edge = |index: usize| {
            let (x, y) = (index % Self::SIDE, index / Self::SIDE);
            let across = f32::from(step(at(x.wrapping_sub(1), y), at(x + 1, y)));
            let down = f32::from(step(at(x, y.wrapping_sub(1)), at(x, y + 1)));
            (across * across + down * down).sqrt() as u8
        };
        (0..self.0.len()).map(edge).collect()
    }
}

/// A square of premultiplied pixels as an image with straight alpha.
pub(crate) fn straight(pixels: &[[u8; 4]]) -> RgbaImage {
    let side = pixels.len().isqrt() as u32;
    RgbaImage::from_fn(side, side, |x, y| {
        let [red, green, blue, alpha] = pixels[(y * side + x) as usize];
        let [red, green, blue] =
            [red, green, blue].map(|level| (f32::from(level) * 255.0 / f32::from(alpha)).round() as u8);
        [red, green, blue, alpha].into()
    })
}

fn squared_distance(left: &[u8], right: &[u8]) -> f32 {
    left.iter().zip(right).map(|(left, right)| u32::from(left.abs_diff(*right)).pow(2)).sum::<u32>() as f32
        / 255f32.powi(2)
}

fn pixel_of(cell: usize, pixel: usize) -> usize {
    (cell / CELLS * PATCH_SIDE + pixel / PATCH_SIDE) * Guide::SIDE + cell % CELLS * PATCH_SIDE + pixel % PATCH_SIDE
}
