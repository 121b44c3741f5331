//! The pixels as the other stages see them: premultiplied, of bounded size, and with their noise measured.

use image::RgbaImage;

use crate::color::Color;
use crate::grid::Grid;

/// Chroma's weight beside lightness in a clean picture, where distances should be close to those in RGB.
const CLEAN_CHROMA: f32 = 0.55;

/// Chroma's weight in a noisy one. Lossy formats keep chroma at half the size, so it bleeds across edges.
const NOISY_CHROMA: f32 = 0.3;

/// The noise, in levels, from which a picture is treated as lossy.
const NOISY: f32 = 1.0;

/// The side, in pixels, of a picture for which prices are as stated. A larger one's details are larger too.
const USUAL_SIDE: f32 = 512.0;

pub(crate) struct Picture {
    pub colors: Grid<Color>,
    /// How far noise moves a colour near an edge, in levels. It is zero in a picture that was never compressed.
    pub noise: f32,
    /// How many of the image's pixels one of ours is wide.
    pub reduction: usize,
    /// The image's width and height in our pixels, of which the last column and row may be partial.
    pub extent: [f64; 2],
    chroma: f32,
}

impl Picture {
    /// `image`, averaged in squares of `reduction` pixels. Averaging keeps each ink's coverage, and so each edge.
    pub fn new(image: &RgbaImage, reduction: usize) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let pixels: &[[u8; 4]] = image.as_chunks().0;
        let source_row = |y: usize| &pixels[y * width..][..width];
        let average = |y: usize, row: &mut [Color]| {
            if reduction == 1 {
                return row.iter_mut().zip(source_row(y)).for_each(|(color, &rgba)| *color = Color::from_rgba(rgba));
            }
            let rows = y * reduction..height.min((y + 1) * reduction);
            for source in rows.clone().map(source_row) {
                for (color, group) in row.iter_mut().zip(source.chunks(reduction)) {
                    let sum = group.iter().fold(Color::default(), |sum, &rgba| sum + Color::from_rgba(rgba));
                    *color += sum * ((group.len() * rows.len()) as f32).recip();
                }
            }
        };
        let mut colors = Grid::new(width.div_ceil(reduction), height.div_ceil(reduction), Color::default());
        colors.fill_rows(average);
        let noise = noise(&colors);
        let chroma = if noise < NOISY { CLEAN_CHROMA } else { NOISY_CHROMA };
        colors.values.iter_mut().for_each(|color| *color = color.with_chroma(chroma));
        if noise >= NOISY {
            denoise(&mut colors, noise);
        }
        Self { colors, noise, reduction, extent: [width, height].map(|side| side as f64 / reduction as f64), chroma }
    }

    /// The straight-alpha pixel for one of this picture's colours.
    pub fn rgba(&self, color: Color) -> [u8; 4] {
        color.with_chroma(self.chroma.recip()).to_rgba()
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

    /// How many times dearer a shape or a node is here than in a picture of the usual size.
    pub fn price_scale(&self) -> f32 {
        self.relative_size().max(1.0)
    }
}

/// Averages each pixel with those near it that differ by no more than noise, along rows and then along columns.
fn denoise(colors: &mut Grid<Color>, noise: f32) {
    /// The difference, as a multiple of the noise, beyond which a neighbour is across an edge.
    const EDGE: f32 = 5.0;
    let limit = (EDGE * noise).powi(2);
    let average = |own: Color, others: [Color; 4]| {
        let (mut sum, mut count) = (own, 1.0);
        for other in others {
            let share = f32::from(other.error(own) <= limit);
            sum += other * share;
            count += share;
        }
        sum * count.recip()
    };
    let around = |at: usize, length: usize| [-2, -1, 1, 2].map(|step| at.saturating_add_signed(step).min(length - 1));
    let mut rows = colors.filled(Color::default());
    rows.fill_rows(|y, row| {
        let source = colors.row(y);
        for (x, color) in row.iter_mut().enumerate() {
            *color = average(source[x], around(x, source.len()).map(|x| source[x]));
        }
    });
    colors.fill_rows(|y, row| {
        let (source, others) = (rows.row(y), around(y, rows.height).map(|y| rows.row(y)));
        for (x, color) in row.iter_mut().enumerate() {
            *color = average(source[x], others.map(|other| other[x]));
        }
    });
}

/// Measures noise by zigzags: lightness that goes up, down and up again by a little, along a row or a column.
/// Edges, lines and gradients never do that, and ringing, grain and dither all do. Blocks where nothing changes are
/// left out, so that wide margins don't hide the ringing round the artwork.
fn noise(colors: &Grid<Color>) -> f32 {
    /// The side of a block, in pixels. It is JPEG's.
    const BLOCK: usize = 8;
    /// The most blocks looked at.
    const ENOUGH: usize = 1200;
    /// A zigzag higher than this, in levels, is fine detail and not noise.
    const DETAIL: f32 = 24.0;
    /// A zigzag as low as this, in levels, is rounding.
    const ROUNDING: f32 = 1.0;
    /// Noise over the mean height of zigzags, as found on JPEGs of drawings.
    const CALIBRATION: f32 = 6.0;

    let (columns, rows) = (colors.width / BLOCK, colors.height / BLOCK);
    let (mut height, mut places) = (0.0, 0);
    for block in (0..columns * rows).step_by((columns * rows / ENOUGH) | 1) {
        let corner = (block / columns * colors.width + block % columns) * BLOCK;
        let (mut block_height, mut steepest) = (0.0, 0f32);
        for (along, across) in [(1, colors.width), (colors.width, 1)] {
            for line in 0..BLOCK {
                let at = |step: usize| colors[corner + line * across + step * along].lightness();
                let rises: [f32; BLOCK - 1] = std::array::from_fn(|step| at(step + 1) - at(step));
                for &[a, b, c] in rises.array_windows() {
                    steepest = steepest.max(b.abs());
                    if a * b < 0.0 && b * c < 0.0 && a.abs().max(b.abs()).max(c.abs()) < DETAIL {
                        block_height += (b.abs() - ROUNDING).max(0.0);
                    }
                }
            }
        }
        if steepest > 2.0 * ROUNDING {
            height += block_height;
            places += 2 * BLOCK * (BLOCK - 3);
        }
    }
    CALIBRATION * height / places.max(1) as f32
}
