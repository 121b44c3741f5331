//! Colours as vectors, in a space where a pixel that two inks share lies on the line between them.

use std::ops::{Add, AddAssign, Mul, Sub};

use crate::drawing::Rgba;

/// A premultiplied colour: lightness, two chroma axes and alpha, in levels. Black is 255 from white, and each is 255
/// from transparency, which is zero.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(16))]
pub(crate) struct Color(pub [f32; 4]);

/// The shares of red, green and blue in lightness. They are JPEG's, whose lightness is sharper than its chroma.
const LUMA: [f32; 3] = [0.299, 0.587, 0.114];

/// The scale of alpha that puts opaque black and white as far from transparency as from each other.
const ALPHA_SCALE: f32 = 0.866;

/// The alpha from which a paint counts as opaque, and below which by as much it counts as clear.
pub(crate) const OPAQUE: u8 = 251;

impl Color {
    /// The colour of a straight-alpha pixel.
    #[inline]
    fn from_rgba(rgba: [u8; 4]) -> Self {
        let [red, green, blue, alpha] = rgba.map(f32::from);
        let luma = LUMA[0] * red + LUMA[1] * green + LUMA[2] * blue;
        Self([luma - 127.5, blue - luma, red - luma, 255.0 * ALPHA_SCALE]) * (alpha / 255.0)
    }

    /// The straight-alpha pixel nearest to this colour.
    fn to_rgba(self) -> [u8; 4] {
        let alpha = self.0[3] / ALPHA_SCALE;
        let [lightness, blueness, redness, _] = (self * (255.0 / alpha.max(f32::EPSILON))).0;
        let luma = lightness + 127.5;
        let green = luma - (LUMA[0] * redness + LUMA[2] * blueness) / LUMA[1];
        [luma + redness, green, luma + blueness, alpha].map(|level| level.round() as u8)
    }

    /// From 0 to 1.
    #[inline]
    pub fn opacity(self) -> f32 {
        self.0[3] / (255.0 * ALPHA_SCALE)
    }

    pub fn lightness(self) -> f32 {
        self.0[0]
    }

    /// This colour with its chroma multiplied by `scale`.
    #[inline]
    pub fn with_chroma(self, scale: f32) -> Self {
        self.zip(Self([1.0, scale, scale, 1.0]), f32::mul)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        let [a, b, c, d] = self.zip(other, f32::mul).0;
        (a + c) + (b + d)
    }

    /// The squared distance to `other`.
    #[inline]
    pub fn error(self, other: Self) -> f32 {
        (self - other).dot(self - other)
    }

    /// How much of `to` a blend with `from` needs to come closest to this colour, and the error that is left.
    #[inline]
    pub fn between(self, from: Self, to: Self) -> (f32, f32) {
        let axis = to - from;
        let share = ((self - from).dot(axis) / (axis.dot(axis) + f32::EPSILON)).clamp(0.0, 1.0);
        (share, self.error(from + axis * share))
    }

    #[inline]
    pub fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(std::array::from_fn(|axis| combine(self.0[axis], other.0[axis])))
    }
}

impl Add for Color {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, f32::add)
    }
}

impl AddAssign for Color {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Color {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, f32::sub)
    }
}

impl Mul<f32> for Color {
    type Output = Self;
    #[inline]
    fn mul(self, scale: f32) -> Self {
        Self(self.0.map(|level| level * scale))
    }
}

/// How much chroma counts beside lightness in one picture's colours.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Space {
    pub chroma: f32,
}

impl Space {
    /// For a clean picture, where distances should be close to those in RGB.
    pub const CLEAN: Self = Self { chroma: 0.55 };

    /// For a noisy one. Lossy formats keep chroma at half the size, so it bleeds across edges.
    pub const NOISY: Self = Self { chroma: 0.3 };

    /// For a photograph, whose few inks must keep its hues.
    pub const PHOTOGRAPH: Self = Self { chroma: 0.9 };

    #[inline]
    pub fn color(self, rgba: impl Into<[u8; 4]>) -> Color {
        Color::from_rgba(rgba.into()).with_chroma(self.chroma)
    }

    /// The nearest paint. One that is all but opaque is made so.
    pub fn rgba(self, color: Color) -> Rgba {
        let rgba = Rgba::from(color.with_chroma(self.chroma.recip()).to_rgba());
        Rgba { alpha: if rgba.alpha >= OPAQUE { u8::MAX } else { rgba.alpha }, ..rgba }
    }
}

/// The middle level on each axis. Unlike the mean, it is the ink itself even if ringing or blur tints some pixels.
pub(crate) fn median(sample: &[Color]) -> Option<Color> {
    let middle = |axis: usize| {
        let mut levels: Vec<f32> = sample.iter().map(|color| color.0[axis]).collect();
        *levels.select_nth_unstable_by(sample.len() / 2, f32::total_cmp).1
    };
    (!sample.is_empty()).then(|| Color(std::array::from_fn(middle)))
}

/// The unit direction in which `offsets` from their mean spread most, by power iteration from the furthest.
pub(crate) fn main_axis(offsets: impl Iterator<Item = Color> + Clone) -> Color {
    const STEPS: usize = 3;
    let furthest = offsets.clone().max_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b))).unwrap_or_default();
    (0..STEPS).fold(furthest, |axis, _| {
        let axis = offsets.clone().fold(Color::default(), |sum, offset| sum + offset * offset.dot(axis));
        axis * (axis.dot(axis).sqrt() + f32::MIN_POSITIVE).recip()
    })
}

/// A running mean of colours, in double precision because it may be over millions of pixels.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Tally {
    sum: [f64; 4],
    pub count: f64,
}

impl Tally {
    /// `count` pixels of one colour.
    pub fn of(color: Color, count: f64) -> Self {
        Self { sum: color.0.map(|level| f64::from(level) * count), count }
    }

    #[inline]
    pub fn add(&mut self, color: Color, count: f64) {
        for (sum, level) in self.sum.iter_mut().zip(color.0) {
            *sum += f64::from(level) * count;
        }
        self.count += count;
    }

    pub fn mean(&self) -> Color {
        Color(self.sum.map(|sum| (sum / self.count.max(f64::EPSILON)) as f32))
    }

    /// The squared error that painting both tallies' pixels in one colour would add (Ward's criterion).
    pub fn merging_error(&self, other: &Self) -> f64 {
        self.count * other.count / (self.count + other.count) * f64::from(self.mean().error(other.mean()))
    }
}

impl FromIterator<Color> for Tally {
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        let mut tally = Self::default();
        colors.into_iter().for_each(|color| tally.add(color, 1.0));
        tally
    }
}
