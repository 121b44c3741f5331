//! Places a boundary to a fraction of a pixel, from how much of the pixels beside it each ink covers.

use inkloom_geometry::Sample;
use kurbo::{Point, Vec2};

use crate::color::Color;
use crate::grid::{Cell, walk};
use crate::picture::Picture;
use crate::regions::{Crack, Regions};
use crate::segment::{Ink, Segmentation};

/// The deviation of a sharp, clean, strong edge, in pixels: what a rasterizer's own rounding leaves.
const FINEST: f64 = 0.05;

/// The deviation of the faintest edge in a picture of the usual size, in pixels. Beyond it, outlines would start to
/// cross their neighbours.
const COARSEST: f64 = 0.8;

/// The deviation of an edge with no anti-aliasing, in pixels. It is known only to within its pixel.
const STAIRCASE: f64 = 0.33;

/// The blending, as a share of a pixel, below which an edge counts as not anti-aliased.
const HARD: f32 = 0.06;

/// Two samples this close across their edge, in pixels, are level.
const LEVEL: f64 = 0.02;

/// The deviation of the point where three regions meet, in pixels.
pub(super) const JUNCTION: f64 = 0.5;

pub(crate) struct Gauge<'a> {
    pub picture: &'a Picture,
    pub segmentation: &'a Segmentation,
    pub regions: &'a Regions,
    /// The ink that shapes lie on at the frame.
    pub ground: Ink,
}

/// Where the boundary crosses between two pixels.
struct Crossing {
    /// How far outward of their shared side, in pixels.
    offset: f64,
    deviation: f64,
    /// Whether neither pixel is a blend.
    is_hard: bool,
}

pub(super) fn vector([x, y]: Cell) -> Vec2 {
    Vec2::new(f64::from(x), f64::from(y))
}

impl Gauge<'_> {
    /// One sample of the boundary for each crack.
    pub fn samples(&self, cracks: &[Crack]) -> Vec<Sample> {
        let crossings: Vec<Crossing> = cracks.iter().map(|&crack| self.crossing(crack)).collect();
        let least = self.picture.doubt.max(if is_staircase(cracks, &crossings) { STAIRCASE } else { 0.0 });
        let sample = |(index, (crack, crossing)): (usize, (&Crack, &Crossing))| {
            let is_level = |other: usize| {
                cracks.get(other).is_some_and(|other| other.outward == crack.outward)
                    && (crossings[other].offset - crossing.offset).abs() < LEVEL
            };
            let sureness = if is_level(index.wrapping_sub(1)) && is_level(index + 1) { self.sureness() } else { 1.0 };
            let point = Point::new(0.5, 0.5) + vector(crack.inside) + (0.5 + crossing.offset) * vector(crack.outward);
            let point = Point::new(point.x.min(self.picture.extent[0]), point.y.min(self.picture.extent[1]));
            Sample::new(point, (crossing.deviation / sureness).max(least))
        };
        cracks.iter().zip(&crossings).enumerate().map(sample).collect()
    }

    /// How many times surer a sample is for being level with both neighbours. In a small icon a straight side has so
    /// few samples that a curve could otherwise swing between them; in a large picture their number is enough.
    fn sureness(&self) -> f64 {
        const SUREST: f64 = 3.0;
        f64::from(self.picture.smallness().recip()).min(SUREST)
    }

    /// The sides that meet at a pixel corner and have a different region on each side.
    pub fn cracks_at(&self, corner: Cell) -> impl Iterator<Item = Crack> {
        let sides = [([-1, -1], [1, 0]), ([-1, 0], [1, 0]), ([-1, -1], [0, 1]), ([0, -1], [0, 1])];
        let cracks = sides.into_iter().map(move |(step, outward)| Crack { inside: walk(corner, step, 1), outward });
        cracks.filter(|crack| self.regions.at(crack.inside) != self.regions.at(crack.outside()))
    }

    /// Where the boundaries at a pixel corner meet. It is the same point for each region there.
    pub fn junction(&self, corner: Cell) -> Point {
        let [x, y] = std::array::from_fn(|axis| {
            let is_inside =
                |crack: &Crack| self.regions.at(crack.inside).and(self.regions.at(crack.outside())).is_some();
            let along_axis = self.cracks_at(corner).filter(|crack| crack.outward[axis] != 0 && is_inside(crack));
            let (sum, count) =
                along_axis.fold((0.0, 0.0), |(sum, count), crack| (sum + self.crossing(crack).offset, count + 1.0));
            (f64::from(corner[axis]) + sum / f64::max(count, 1.0)).clamp(0.0, self.picture.extent[axis])
        });
        Point::new(x, y)
    }

    /// How far short of the frame a region stops at one of its cracks there, as where a circle touches the frame.
    pub fn short_of_frame(&self, crack: Crack) -> f64 {
        /// The least gap that isn't noise, in pixels and in levels.
        const LEAST: [f32; 2] = [0.05, 8.0];
        let (colors, Segmentation { palette, inks }) = (&self.picture.colors, self.segmentation);
        let behind = walk(crack.inside, crack.outward, -1);
        let (Some(ink), Some(color), Some(behind)) =
            (inks.get(crack.inside), colors.get(crack.inside), colors.get(behind))
        else {
            return 0.0;
        };
        let (own, ground) = (palette.at(ink, crack.inside), palette.at(self.ground, crack.inside));
        let ((gap, error), gap_behind) = (color.between(own, ground), behind.between(own, ground).0);
        let seen = gap * gap * own.error(ground);
        let is_gap = gap > LEAST[0]
            && gap_behind < 0.3 * gap
            && seen > (LEAST[1] + 4.0 * self.picture.noise).powi(2) + 16.0 * error;
        if is_gap { f64::from(gap) } else { 0.0 }
    }

    /// The deviation of the picture's strongest edges, in pixels.
    pub fn doubt(&self) -> f64 {
        let rings = self.regions.list.iter().flat_map(|region| &region.rings).filter(|ring| ring.len() > 8);
        let stride = self.regions.boundary_length() / 4000 + 1;
        let samples = rings.step_by(stride).flat_map(|ring| {
            let inner: Vec<Crack> =
                ring.iter().filter(|crack| self.regions.at(crack.outside()).is_some()).take(400).copied().collect();
            self.samples(&inner)
        });
        let mut weights: Vec<f64> = samples.map(|sample| sample.weight).collect();
        weights.sort_by(f64::total_cmp);
        weights.get(weights.len() * 2 / 3).map_or(FINEST, |weight| weight.sqrt().recip().max(FINEST))
    }

    fn coarsest(&self) -> f64 {
        COARSEST * f64::from(self.picture.relative_size()).sqrt()
    }

    /// A sharp edge crosses at most two pixels of a row, so their coverages add up to its place. A soft one is where
    /// coverage passes a half. One formula gives both, as they agree when coverage falls by a half in one pixel.
    fn crossing(&self, crack: Crack) -> Crossing {
        let (colors, Segmentation { palette, inks }) = (&self.picture.colors, self.segmentation);
        let (Some(inner), Some(outer)) = (inks.position(crack.inside), inks.position(crack.outside())) else {
            return Crossing { offset: -self.short_of_frame(crack), deviation: FINEST, is_hard: false };
        };
        let [[own, across], [behind, other]] =
            [crack.inside, crack.outside()].map(|cell| [inner, outer].map(|pixel| palette.at(inks[pixel], cell)));
        let (missing, inner_error) = colors[inner].between(own, across);
        let (spilt, outer_error) = colors[outer].between(other, behind);

        // In a line one pixel wide, what the pixel lacks may be on either side. The line leans to the side where it
        // spills into the next pixel, so the lack is on the other.
        let lean = |side: Crack, ink: Color, spill: f32| {
            const EVEN: f32 = 0.02;
            let behind = walk(side.inside, side.outward, -1);
            let behind = inks.position(behind).filter(|_| self.regions.at(behind) != self.regions.at(side.inside))?;
            let spill_behind = colors[behind].between(palette.at(inks[behind], side.inside), ink).0;
            Some((spill_behind + EVEN) / (spill_behind + spill + 2.0 * EVEN))
        };
        let (inner_lean, outer_lean) = (lean(crack, own, spilt), lean(crack.flipped(), other, missing));
        let offset = spilt * outer_lean.unwrap_or(1.0) - missing * inner_lean.unwrap_or(1.0);
        let is_thin = inner_lean.or(outer_lean).is_some();
        let fall = if is_thin { 0.5 } else { (1.0 - missing - spilt).max(0.01) };
        let sharpness = (2.0 * fall).min(1.0);
        let offset = if missing.max(spilt) <= 0.5 { offset / sharpness } else { offset };

        // Colour that is no blend of the two inks is noise, or a third ink.
        let doubt = self.picture.color_doubt() + 0.5 * inner_error.max(outer_error).sqrt();
        let by_colour = f64::from(doubt / (own.error(other).sqrt() + f32::EPSILON));
        let deviation = ((by_colour * by_colour + FINEST * FINEST).sqrt() / f64::from(sharpness)).min(self.coarsest());
        Crossing { offset: f64::from(offset), deviation, is_hard: missing + spilt < HARD }
    }
}

/// Whether the boundary climbs in one-pixel steps and is nowhere blended, as in a one-bit picture.
fn is_staircase(cracks: &[Crack], crossings: &[Crossing]) -> bool {
    const ENOUGH_STEPS: usize = 2;
    /// One crack in this many may be blended all the same, by noise.
    const STRAYS: usize = 20;
    let is_step = |[before, own, after]: &&[Crack; 3]| before.outward == after.outward && before.outward != own.outward;
    let blended = crossings.iter().filter(|crossing| !crossing.is_hard).count();
    let steps = cracks.array_windows().filter(is_step).count();
    steps >= ENOUGH_STEPS && blended * STRAYS <= cracks.len() && 2 * blended < steps
}
