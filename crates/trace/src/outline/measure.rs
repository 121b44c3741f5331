//! Places a boundary to a fraction of a pixel, from how much of the pixels beside it each ink covers.

use inkloom_geometry::Sample;
use kurbo::{Point, Vec2};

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

/// A difference in colour too small to see, in levels. It makes faint edges cheap even in a clean picture.
const UNSEEN: f32 = 3.0;

/// The deviation of the point where three regions meet, in pixels.
pub(super) const JUNCTION: f64 = 0.5;

pub(super) struct Gauge<'a> {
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
        let least = if is_staircase(cracks, &crossings) { STAIRCASE } else { 0.0 };
        let sample = |(crack, crossing): (&Crack, &Crossing)| {
            let point = Point::new(0.5, 0.5) + vector(crack.inside) + (0.5 + crossing.offset) * vector(crack.outward);
            Sample::new(point, crossing.deviation.max(least))
        };
        cracks.iter().zip(&crossings).map(sample).collect()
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
        let (own, ground) = (palette[ink], palette[self.ground]);
        let ((gap, error), gap_behind) = (color.between(own, ground), behind.between(own, ground).0);
        let seen = gap * gap * own.error(ground);
        let is_gap = gap > LEAST[0]
            && gap_behind < 0.3 * gap
            && seen > (LEAST[1] + 4.0 * self.picture.noise).powi(2) + 16.0 * error;
        if is_gap { f64::from(gap) } else { 0.0 }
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
        let (own, other) = (palette[inks[inner]], palette[inks[outer]]);
        let (missing, inner_error) = colors[inner].between(own, other);
        let (spilt, outer_error) = colors[outer].between(other, own);

        // In a line one pixel wide, what the pixel lacks may be on either side. The line leans to the side where it
        // spills into the next pixel, so the lack is on the other.
        let lean = |pixel: usize, behind: Cell, spill: f32| {
            const EVEN: f32 = 0.02;
            let behind = inks
                .position(behind)
                .filter(|&behind| self.regions.at(inks.cell(behind)) != self.regions.at(inks.cell(pixel)))?;
            let spill_behind = colors[behind].between(palette[inks[behind]], palette[inks[pixel]]).0;
            Some((spill_behind + EVEN) / (spill_behind + spill + 2.0 * EVEN))
        };
        let inner_lean = lean(inner, walk(crack.inside, crack.outward, -1), spilt);
        let outer_lean = lean(outer, walk(crack.inside, crack.outward, 2), missing);
        let offset = spilt * outer_lean.unwrap_or(1.0) - missing * inner_lean.unwrap_or(1.0);
        let is_thin = inner_lean.or(outer_lean).is_some();
        let fall = if is_thin { 0.5 } else { (1.0 - missing - spilt).max(0.01) };
        let softness = if missing.max(spilt) <= 0.5 { (2.0 * fall).min(1.0) } else { 1.0 };

        // Colour that is no blend of the two inks is noise, or a third ink.
        let doubt = UNSEEN + self.picture.noise + 0.5 * inner_error.max(outer_error).sqrt();
        let deviation = f64::from(doubt / (own.error(other).sqrt() * (2.0 * fall).min(1.0) + f32::EPSILON));
        let deviation = (deviation * deviation + FINEST.powi(2)).sqrt().min(self.coarsest());
        Crossing { offset: f64::from(offset / softness), deviation, is_hard: missing + spilt < 0.06 }
    }
}

/// Whether the boundary climbs in one-pixel steps with no blending at them, as in a one-bit picture.
fn is_staircase(cracks: &[Crack], crossings: &[Crossing]) -> bool {
    const ENOUGH_STEPS: usize = 2;
    let is_step = |&index: &usize| {
        let [before, own, after] = [index - 1, index, index + 1].map(|index| cracks[index].outward);
        before == after && before != own
    };
    let steps: Vec<usize> = (1..cracks.len().saturating_sub(1)).filter(is_step).collect();
    let hard = steps.iter().filter(|&&index| crossings[index].is_hard).count();
    steps.len() >= ENOUGH_STEPS && 4 * hard > 3 * steps.len()
}
