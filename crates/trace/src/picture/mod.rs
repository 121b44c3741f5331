//! The pixels as the other stages see them: premultiplied, of bounded size, and with their noise measured.

mod noise;
mod paper;
mod softness;

use image::RgbaImage;
use inkloom_geometry::Primitive;
use kurbo::Rect;

use self::noise::{denoise, is_grainy, is_mostly_even, noise};
use crate::color::{Color, Space};
use crate::grid::Grid;

/// The most pixels that are traced. A larger picture is averaged down first.
pub(crate) const MOST_PIXELS: usize = 2048 * 2048;

/// The noise, in levels, from which a picture is treated as lossy.
const NOISY: f32 = 1.0;

/// The side, in pixels, of a picture for which prices are as stated. A larger one's details are larger too.
const USUAL_SIDE: f32 = 512.0;

/// How many times dearer shapes and nodes are at the least detail, and cheaper at the most.
const DEAREST: f32 = 12.0;

/// The error, in squared deviations, that one parameter of an outline must remove.
const PRICE: f64 = 18.0;

/// A difference in colour too small to see, in levels. It makes faint edges cheap even in a clean picture.
const UNSEEN: f32 = 3.0;

/// How far noise puts a pixel's colour off at an edge, where it is strongest, as a multiple of the picture's noise.
const NOISE_DOUBT: f32 = 1.5;

pub(crate) struct Picture {
    pub colors: Grid<Color>,
    /// How far noise moves a colour near an edge, in levels. It is zero in a picture that was never compressed.
    pub noise: f32,
    /// How many of the image's pixels one of ours is wide.
    pub scale: f64,
    /// The least deviation of an edge, in pixels. It is more than nothing where edges were blurred, drawn by hand or guessed.
    pub doubt: f64,
    /// The image's width and height in our pixels, of which the last column and row may be partial.
    pub extent: [f64; 2],
    pub space: Space,
    /// What the wish for less detail multiplies prices by.
    dearness: f32,
}

impl Picture {
    /// `image`, averaged in squares of at least `reduction` pixels, and further if its edges are soft.
    pub fn new(image: &RgbaImage, mut reduction: usize, detail: f32) -> Self {
        /// The width that edges are reduced to, in pixels.
        const SHARP: f32 = 1.45;
        /// The least that is worth reducing by, and the deviation of an edge that was soft, in pixels.
        const SOFT: (f32, f64) = (1.6, 0.08);
        let (mut colors, mut doubt) = (averaged(image, reduction, Space::CLEAN), 0.0);
        let is_grainy = is_grainy(&colors);
        let on_paper = is_grainy.then(|| paper::cleaned(&colors)).flatten();
        let is_photograph = is_grainy && on_paper.is_none() && !is_mostly_even(&colors);
        let softness = if is_photograph { 0.0 } else { softness::edge_width(&colors) / SHARP };
        let noise = if let Some(cleaned) = on_paper {
            (colors, doubt) = cleaned;
            0.0
        } else {
            if softness >= SOFT.0 {
                reduction = (reduction as f32 * softness).round() as usize;
                (colors, doubt) = (softness::sharpened(&averaged(image, reduction, Space::CLEAN)), SOFT.1);
            }
            noise(&colors)
        };
        let space = if is_photograph {
            Space::PHOTOGRAPH
        } else if noise < NOISY {
            Space::CLEAN
        } else {
            Space::NOISY
        };
        if space != Space::CLEAN {
            colors.values.iter_mut().for_each(|color| *color = color.with_chroma(space.chroma / Space::CLEAN.chroma));
        }
        if noise >= NOISY {
            denoise(&mut colors, noise);
        }
        let (scale, dearness) = (reduction as f64, DEAREST.powf(-detail.clamp(-1.0, 1.0)));
        let extent = [image.width(), image.height()].map(|side| f64::from(side) / scale);
        Self { colors, noise, scale, doubt, extent, space, dearness }
    }

    /// Into how many parts each side of a pixel should be divided, if half of all edges are on details no more than
    /// `thickness` pixels across. A large picture would cost too much, and has little to gain.
    pub fn parts(&self, thickness: f64) -> usize {
        /// The sides up to which an icon's pixels are divided in four and in three.
        const TINY: [usize; 2] = [36, 64];
        /// The thicknesses at which any picture's are, and the most pixels that it may then have. A hairline would wobble.
        const THIN: (std::ops::Range<f64>, usize) = (1.6..4.6, 1_500_000);
        match self.colors.width.max(self.colors.height) {
            side if side <= TINY[0] => 4,
            side if side <= TINY[1] => 3,
            _ if THIN.0.contains(&thickness) && self.noise < NOISY => {
                (THIN.1 / self.colors.values.len()).isqrt().clamp(1, 3)
            }
            _ => 1,
        }
    }

    /// The same picture as `colors`, which divide each of its pixels.
    pub fn divided(&self, colors: Grid<Color>) -> Self {
        /// The deviation of an edge that was placed so, in the pixels that were divided.
        const DOUBT: f64 = 0.03;
        let parts = (colors.width / self.colors.width) as f64;
        let (doubt, extent) = (DOUBT.max(self.doubt) * parts, self.extent.map(|side| side * parts));
        Self { colors, noise: 0.0, scale: self.scale / parts, doubt, extent, ..*self }
    }

    /// The least reduction that leaves about `most` of so many `pixels`.
    pub fn least_reduction(pixels: usize, most: usize) -> usize {
        (pixels as f64 / most as f64).sqrt().ceil() as usize
    }

    /// The rectangle that the image fills.
    pub fn frame(&self) -> Primitive {
        Primitive::rectangle(Rect::new(0.0, 0.0, self.extent[0], self.extent[1]), 0.0)
    }

    /// The picture's side as a multiple of the usual one.
    pub fn relative_size(&self) -> f32 {
        (self.colors.values.len() as f32).sqrt() / USUAL_SIDE
    }

    /// One, or less in an icon so small that a few pixels make a whole feature: its side over the least that isn't.
    pub fn smallness(&self) -> f32 {
        const SMALL_SIDE: f32 = 96.0;
        (self.relative_size() * USUAL_SIDE / SMALL_SIDE).min(1.0)
    }

    /// How far a pixel's colour may be off, in levels.
    pub fn color_doubt(&self) -> f32 {
        UNSEEN + NOISE_DOUBT * self.noise
    }

    /// The error, in squared deviations, that one parameter of an outline must remove here.
    pub fn price(&self) -> f64 {
        PRICE * f64::from(self.price_scale() * self.smallness())
    }

    /// How many times dearer a shape or a node is here than in a picture of the usual size.
    pub fn price_scale(&self) -> f32 {
        self.relative_size().max(1.0) * self.dearness
    }
}

/// The colours of `image` in squares of `reduction` pixels. Averaging keeps each ink's coverage, and so each edge.
pub(crate) fn averaged(image: &RgbaImage, reduction: usize, space: Space) -> Grid<Color> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let pixels: &[[u8; 4]] = image.as_chunks().0;
    let source_row = |y: usize| &pixels[y * width..][..width];
    let mut colors = Grid::new(width.div_ceil(reduction), height.div_ceil(reduction), Color::default());
    colors.fill_rows(|y, row| {
        if reduction == 1 {
            return row.iter_mut().zip(source_row(y)).for_each(|(color, &rgba)| *color = space.color(rgba));
        }
        let rows = y * reduction..height.min((y + 1) * reduction);
        for source in rows.clone().map(source_row) {
            for (color, group) in row.iter_mut().zip(source.chunks(reduction)) {
                let sum = group.iter().fold(Color::default(), |sum, &rgba| sum + space.color(rgba));
                *color += sum * ((group.len() * rows.len()) as f32).recip();
            }
        }
    });
    colors
}
