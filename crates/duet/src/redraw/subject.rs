//! Brings any picture to the form that the pen was trained on: a square, on transparency, in black if it has one ink.

use image::imageops::{FilterType, resize};
use inkloom_formats::RgbaImage;
use inkloom_library::Color;
use kurbo::{Rect, Size};

use crate::Guide;

/// The side of the sharpest picture that paths are fitted to.
const LARGEST: usize = 8 * Guide::SIDE;
/// The most that a channel may differ between two pixels of one colour, in 255ths. It allows for JPEG's noise.
const SAME: f32 = 28.0;
/// The share of the border that one colour must fill to be the paper.
const PAPER_SHARE: f32 = 0.7;
/// The share of the inked pixels that may be off the line from paper to ink, in a picture of one ink.
const STRAY_SHARE: f32 = 0.02;
/// The share of a picture's side over which its ink is left as it is framed, and the share that it gets otherwise.
const WELL_FRAMED: f64 = 0.6;
const USUAL_FRAMING: f64 = 20.0 / 24.0;

/// Premultiplied RGBA, from 0 to 255.
type Pixel = [f32; 4];

/// What a picture shows.
pub struct Subject {
    /// A square of premultiplied RGBA, whose side is a guide's times a power of two.
    pub pixels: Vec<[u8; 4]>,
    /// Where that square lies in the picture.
    pub view: Rect,
    /// The colour that was taken from behind it.
    pub paper: Option<Color>,
    /// The colour that its black stands for, if it has one ink.
    pub ink: Option<Color>,
}

impl Subject {
    /// `None` if the picture is blank.
    pub fn of(image: &RgbaImage) -> Option<Self> {
        let paper = paper(image);
        let from_paper = |pixel| difference(premultiplied(pixel), paper);
        let inked = || image.enumerate_pixels().filter(|&(.., pixel)| largest(from_paper(pixel)) > SAME);
        let boxes = inked().map(|(x, y, _)| Rect::from_origin_size((f64::from(x), f64::from(y)), (1.0, 1.0)));
        let view = framing(boxes.reduce(|all, next| all.union(next))?, image);

        // The median of the strongest pixels, since ringing makes the very strongest stronger than the ink.
        let strength = |pixel: &Pixel| dot(*pixel, *pixel);
        let mut inks: Vec<Pixel> = inked().map(|(.., pixel)| from_paper(pixel)).collect();
        let strong = inks.len() / 10;
        let ink = *inks.select_nth_unstable_by(strong, |left, right| strength(right).total_cmp(&strength(left))).1;
        let coverage = |pixel: Pixel| dot(pixel, ink) / strength(&ink);
        let is_stray = |pixel: &&Pixel| largest(difference(**pixel, ink.map(|level| level * coverage(**pixel)))) > SAME;
        let has_one_ink = inks.iter().filter(is_stray).count() as f32 <= STRAY_SHARE * inks.len() as f32;

        let lifted = |pixel| {
            let (pixel, clear) = (from_paper(pixel), |share: f32| paper.map(|level| level * (1.0 - share)));
            if has_one_ink {
                return [0.0, 0.0, 0.0, 255.0 * coverage(pixel)];
            }
            let share = (largest(pixel) / (3.0 * SAME)).min(1.0);
            difference(std::array::from_fn(|channel| pixel[channel] + paper[channel]), clear(share))
        };
        let side = (view.width() as usize).div_ceil(Guide::SIDE).next_power_of_two() * Guide::SIDE;
        let square = RgbaImage::from_fn(view.width() as u32, view.width() as u32, |x, y| {
            let [x, y] = [view.x0 + f64::from(x), view.y0 + f64::from(y)];
            let pixel = image.get_pixel_checked(x as u32, y as u32).filter(|_| x.min(y) >= 0.0);
            pixel.map_or([0; 4], |pixel| lifted(pixel).map(|level| level.round() as u8)).into()
        });
        let side = side.min(LARGEST) as u32;
        Some(Self {
            pixels: resize(&square, side, side, FilterType::Triangle).as_chunks().0.to_vec(),
            view,
            paper: (paper[3] > 0.0).then(|| color(paper)),
            ink: has_one_ink.then(|| color(std::array::from_fn(|channel| paper[channel] + ink[channel]))),
        })
    }

    /// The square at a guide's size.
    pub fn guide(&self) -> Guide {
        let side = self.pixels.len().isqrt();
        let block = side / Guide::SIDE;
        Guide::from_fn(|x, y| {
            let pixel = |index: usize| self.pixels[(y * block + index / block) * side + x * block + index % block];
            let sum =
                |channel: usize| (0..block * block).map(|index| usize::from(pixel(index)[channel])).sum::<usize>();
            std::array::from_fn(|channel| (sum(channel) / (block * block)) as u8)
        })
    }
}

/// The opaque colour that fills most of the border, or else transparency.
fn paper(image: &RgbaImage) -> Pixel {
    let (right, bottom) = (image.width() - 1, image.height() - 1);
    let places = (0..=right).flat_map(|x| [(x, 0), (x, bottom)]).chain((0..=bottom).flat_map(|y| [(0, y), (right, y)]));
    let mut border: Vec<Pixel> = places.map(|place| premultiplied(&image[place])).collect();
    let middle = border.len() / 2;
    let median =
        *border.select_nth_unstable_by(middle, |left, right| dot(*left, *left).total_cmp(&dot(*right, *right))).1;
    let alike = border.iter().filter(|&&pixel| largest(difference(pixel, median)) <= SAME).count();
    if median[3] == 255.0 && alike as f32 >= PAPER_SHARE * border.len() as f32 { median } else { [0.0; 4] }
}

/// A square of whole pixels: around the picture if its ink fills it as an icon's does, or else around the ink.
fn framing(ink: Rect, image: &RgbaImage) -> Rect {
    let whole = Size::new(image.width().into(), image.height().into()).to_rect();
    let (center, side) = match ink.size().max_side() > WELL_FRAMED * whole.size().max_side() {
        true => (whole.center(), whole.size().max_side()),
        false => (ink.center(), (ink.size().max_side() / USUAL_FRAMING).ceil()),
    };
    Rect::from_origin_size((center - (side / 2.0, side / 2.0)).floor(), (side, side))
}

fn premultiplied(pixel: &image::Rgba<u8>) -> Pixel {
    let [red, green, blue, alpha] = pixel.0.map(f32::from);
    [red * alpha / 255.0, green * alpha / 255.0, blue * alpha / 255.0, alpha]
}

fn color([red, green, blue, alpha]: Pixel) -> Color {
    Color([red, green, blue].map(|level| (level * 255.0 / alpha).round() as u8))
}

fn difference(left: Pixel, right: Pixel) -> Pixel {
    std::array::from_fn(|channel| left[channel] - right[channel])
}

fn dot(left: Pixel, right: Pixel) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn largest(pixel: Pixel) -> f32 {
    pixel.into_iter().map(f32::abs).fold(0.0, f32::max)
}
