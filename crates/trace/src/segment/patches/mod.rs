//! Explains each connected patch of interior pixels: as one colour, as one gradient, as several of those with faint
//! edges between them, or failing all that as bands.

mod divide;
mod share;

use kurbo::Point;
use rayon::prelude::*;

use super::bands;
use super::shading::{self, Dab, ROUNDING};
use crate::color::{Color, Tally};
use crate::grid::{Cell, Grid, Part, SIDES, walk};
use crate::picture::Picture;
use crate::ramp::Ramp;

/// The most pixels that decide a gradient.
const DABS: usize = 400;

/// The fewest pixels that show one.
const FEWEST: usize = 24;

/// The most patches that are tried as gradients, largest first. A drawing has fewer, and a photograph gains little.
const MOST_SHADED: usize = 80;

/// The root mean square error, in levels, up to which one gradient is better than bands. They leave about as much.
const TOLERABLE: f32 = 3.5;

/// The squared error, in levels, that a patch must have beyond its noise to be divided.
const DIVIDING_PRICE: f32 = 12_000.0;

/// Pixels from one patch that one ink paints.
pub(super) struct Swatch {
    pub tally: Tally,
    pub pixels: Vec<u32>,
    pub ramp: Option<Ramp<Color>>,
}

/// What is made of some pixels.
enum Reading {
    Painted(Swatch),
    Banded(Vec<u32>),
}

/// A gradient, and its mean squared error.
type Fit = (Ramp<Color>, f32);

/// The swatches of all patches. Those that are cut into bands are first smoothed in the picture.
pub(super) fn swatches(picture: &mut Picture, inside: &Grid<bool>, has_gradients: bool) -> Vec<Swatch> {
    /// The area, in pixels for each level of noise, below which a patch may be just a lull in the noise.
    const LULL: f32 = 4.0;
    /// How far shading is averaged in a picture of the usual size, in pixels: when clean, and for each level of noise.
    const SMOOTHING: [f32; 2] = [4.0, 3.0];
    let noise = picture.noise;
    let mut patches = inside.parts(|inside| inside);
    patches.retain(|patch| patch.area as f32 >= LULL * noise);
    patches.sort_by_key(|patch| std::cmp::Reverse(patch.area));
    let reader = Reader { colors: &picture.colors, inside, noise, floor: ROUNDING + 0.15 * noise * noise };
    let read = |(rank, patch): (usize, &Part)| {
        reader.read(pixels_of(patch), (has_gradients && rank < MOST_SHADED).then_some(0))
    };
    let mut readings: Vec<Reading> = patches.par_iter().enumerate().flat_map_iter(read).collect();
    reader.share_gradients(&mut readings);

    let reach = (SMOOTHING[0] + SMOOTHING[1] * noise.min(2.0)) * picture.relative_size().sqrt();
    let mut swatches = Vec::new();
    for reading in readings {
        match reading {
            Reading::Painted(swatch) => swatches.extend(Some(swatch).filter(|swatch| !swatch.pixels.is_empty())),
            Reading::Banded(pixels) => {
                bands::smooth(&mut picture.colors, inside, &pixels, reach.round() as usize);
                bands::cut(&picture.colors, pixels, noise, &mut swatches);
            }
        }
    }
    swatches
}

fn pixels_of(part: &Part) -> Vec<u32> {
    let mut pixels = Vec::with_capacity(part.area);
    part.runs.iter().for_each(|run| pixels.extend(run.start as u32..run.end as u32));
    pixels
}

fn mean_error(dabs: &[Dab], paint: impl Fn(Point) -> Color) -> f32 {
    dabs.iter().map(|&(point, color)| paint(point).error(color)).sum::<f32>() / dabs.len().max(1) as f32
}

struct Reader<'a> {
    colors: &'a Grid<Color>,
    inside: &'a Grid<bool>,
    noise: f32,
    /// The mean squared error that even the right paint leaves.
    floor: f32,
}

impl Reader<'_> {
    /// Whether there is more noise than the rounding of a gradient makes.
    fn is_noisy(&self) -> bool {
        self.noise > 0.3
    }

    /// `depth` is how often the patch has been divided. With none, it gets no gradient.
    fn read(&self, pixels: Vec<u32>, depth: Option<usize>) -> Vec<Reading> {
        /// The share of a flat colour's error that a gradient may leave.
        const SHADED: f32 = 0.35;
        /// The most times that a patch is divided.
        const DEEPEST: usize = 4;
        let (tally, halves) = bands::survey(self.colors, &pixels, self.noise);
        let dabs = if depth.is_some() { self.dabs(&pixels) } else { Vec::new() };
        let flat_error = mean_error(&dabs, |_| tally.mean());
        let is_even = flat_error < 0.5 + 4.0 * self.floor || dabs.len() < FEWEST;
        let fitted = (!is_even).then(|| shading::fit(&dabs, self.floor)).flatten();

        // Noise hides faint edges, and a gradient can mimic the step between two flat colours.
        let is_flat_colors = |(_, error): &Fit| {
            self.is_noisy() && halves.is_some() && self.banded_error(&pixels, &dabs) < error + 0.03 * flat_error
        };
        let fitted = fitted.filter(|fit| !is_flat_colors(fit));

        if let (Some(depth @ ..DEEPEST), Some(whole)) = (depth, &fitted)
            && (whole.1 - 2.5 * self.floor) * pixels.len() as f32 > DIVIDING_PRICE * (1.0 + self.noise)
        {
            let mut parts = if depth == 0 { self.between_creases(&pixels) } else { Vec::new() };
            if parts.len() < 2 {
                parts = self.apart_from_the_main(&pixels, &dabs, whole);
            }
            if parts.len() > 1 {
                return parts.into_par_iter().flat_map_iter(|part| self.read(part, Some(depth + 1))).collect();
            }
        }
        let is_good = |(_, error): &Fit| *error < SHADED * flat_error && *error < TOLERABLE * TOLERABLE + self.floor;
        vec![match (fitted.filter(is_good), halves) {
            (None, Some(_)) => Reading::Banded(pixels),
            (fitted, _) => Reading::Painted(Swatch { tally, pixels, ramp: fitted.map(|(ramp, _)| ramp) }),
        }]
    }

    /// The mean squared error of a patch cut into bands, if they are few enough to be its true colours.
    fn banded_error(&self, pixels: &[u32], dabs: &[Dab]) -> f32 {
        const FEW: usize = 4;
        let mut bands = Vec::new();
        bands::cut(self.colors, pixels.to_vec(), self.noise, &mut bands);
        bands.sort_by_key(|band| std::cmp::Reverse(band.pixels.len()));
        let nearest =
            |dab: &Dab| bands.iter().take(FEW).map(|band| band.tally.mean().error(dab.1)).fold(f32::MAX, f32::min);
        dabs.iter().map(nearest).sum::<f32>() / dabs.len() as f32
    }

    /// A spread of the pixels, away from edges if there are enough such. Ringing and blur tint those near one.
    fn dabs(&self, pixels: &[u32]) -> Vec<Dab> {
        let depth = if self.is_noisy() { 3 } else { 1 };
        let spread = |count: usize| {
            // The golden ratio keeps the choice from falling in step with the rows.
            let offset = |at: usize| (at as f64 * 0.618_034).fract();
            let stride = (pixels.len() as f64 / count as f64).max(1.0);
            (0..count.min(pixels.len())).map(move |at| pixels[((at as f64 + offset(at)) * stride) as usize] as usize)
        };
        let is_deep = |&position: &usize| {
            SIDES.iter().all(|&side| {
                (1..=depth).all(|steps| self.inside.get(walk(self.inside.cell(position), side, steps)) != Some(false))
            })
        };
        let deep: Vec<usize> = spread(DABS).filter(is_deep).collect();
        let is_enough = 3 * deep.len() > DABS.min(pixels.len()) && deep.len() >= FEWEST;
        let chosen = if is_enough || self.is_noisy() { deep } else { spread(DABS).collect() };
        chosen.into_iter().map(|position| (center(self.colors.cell(position)), self.colors[position])).collect()
    }
}

fn center([x, y]: Cell) -> Point {
    Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}
