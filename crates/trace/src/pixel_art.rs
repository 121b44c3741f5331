//! Finds the cells of a picture that was enlarged without smoothing, and draws pixel art with its corners kept.

use image::RgbaImage;
use inkloom_geometry::{Chain, Outline};
use kurbo::{Affine, Point};
use rustc_hash::FxHashMap;

use crate::color::{Color, Space};
use crate::drawing::Shape;
use crate::grid::Grid;
use crate::job::Options;
use crate::regions::{Crack, Regions};
use crate::segment::{CLEAR, Ink, Palette, Segmentation};
use crate::stack::Stack;

/// The most cells along a side, and the most colours.
const MOST_CELLS: usize = 400;
const MOST_COLORS: usize = 96;

/// The longest side of pixel art that has not been enlarged: in two colours, and in more. A larger picture with hard
/// edges is a drawing that was not anti-aliased.
const LONGEST: [usize; 2] = [48, 128];

/// A picture as cells of one colour each.
pub(crate) struct Cells {
    pub image: RgbaImage,
    /// For x and for y, where each cell starts and where the last ends, in the picture's pixels.
    edges: [Vec<u32>; 2],
    /// The usual side of a cell.
    side: f64,
}

impl Cells {
    /// The cells of `image`, which may be its own pixels if they are few.
    pub fn find(image: &RgbaImage) -> Option<Self> {
        let rows: Vec<&[[u8; 4]]> = image.as_chunks().0.chunks(image.width() as usize).collect();
        let (mut down, mut across) = (Vec::new(), vec![false; image.width() as usize]);
        let mut is_enlarged = true;
        for (y, row) in rows.iter().enumerate().filter(|&(y, row)| y == 0 || rows[y - 1] != *row) {
            // Two changes in a row show that the cells are single pixels, which most pictures do at once.
            is_enlarged = y < 2 || down.last() != Some(&(y as u32 - 1));
            if !is_enlarged {
                break;
            }
            down.push(y as u32);
            (1..row.len()).for_each(|x| across[x] |= row[x] != row[x - 1]);
        }
        let across = (0..image.width()).filter(|&x| x == 0 || across[x as usize]).collect();
        let cuts = [(across, image.width()), (down, image.height())];
        let side = is_enlarged.then(|| cell_side(&cuts)).flatten().unwrap_or(1.0);
        let edges = cuts.map(|(cuts, length): (Vec<u32>, u32)| {
            let cuts = if side > 1.0 { cuts } else { vec![0] };
            let spans = cuts.iter().zip(cuts[1..].iter().chain([&length]));
            let divided = spans.flat_map(|(&start, &end)| {
                let count = (f64::from(end - start) / side).round().max(1.0);
                (0..count as u32).map(move |cell| start + (f64::from(cell * (end - start)) / count) as u32)
            });
            divided.take(MOST_CELLS + 1).chain([length]).collect::<Vec<u32>>()
        });
        let [columns, rows] = edges.each_ref().map(|edges| edges.len() - 1);
        let pixel = |x: u32, y: u32| image[(edges[0][x as usize], edges[1][y as usize])];
        let most = if side > 1.0 { MOST_CELLS } else { LONGEST[1] };
        (columns.max(rows) <= most).then(|| RgbaImage::from_fn(columns as u32, rows as u32, pixel)).map(|image| Self {
            image,
            edges,
            side,
        })
    }

    /// Takes the cells' points to the picture's, if the picture is an enlargement.
    pub fn enlargement(&self) -> Option<Affine> {
        let start = self.edges.each_ref().map(|edges| f64::from(edges[1]) - self.side);
        (self.side > 1.0).then(|| Affine::translate((start[0], start[1])) * Affine::scale(self.side))
    }

    /// One shape for each colour, if the cells are pixel art: few colours, which are not mere anti-aliasing, in steps.
    pub fn crisp(&self, options: &Options) -> Option<Vec<Shape>> {
        let mut colors: FxHashMap<[u8; 4], Ink> = FxHashMap::from_iter([([0; 4], CLEAR)]);
        let mut inks = Grid::new(self.image.width() as usize, self.image.height() as usize, CLEAR);
        let mut palette = Vec::new();
        for (ink, pixel) in inks.values.iter_mut().zip(self.image.pixels()).filter(|(_, pixel)| pixel[3] > 0) {
            *ink = *colors.entry(pixel.0).or_insert_with(|| {
                palette.push(Space::CLEAN.color(pixel.0));
                palette.len() as Ink
            });
            if palette.len() > MOST_COLORS {
                return None;
            }
        }
        let is_small = inks.width.max(inks.height) <= LONGEST[usize::from(palette.len() > 2)];
        let segmentation = Segmentation { palette: Palette::new(palette.into_iter()), inks };
        if (self.side < 3.0 && !is_small) || is_anti_aliased(&segmentation) {
            return None;
        }
        let regions = Regions::new(
            &segmentation,
            Space::CLEAN,
            &Options { colors: options.colors.or(Some(MOST_COLORS)), ..options.clone() },
        );
        let is_step =
            |[before, own, after]: &&[Crack; 3]| before.outward == after.outward && before.outward != own.outward;
        let steps =
            regions.list.iter().flat_map(|region| &region.rings).flat_map(|ring| ring.array_windows().filter(is_step));
        /// The fewest steps, counted from both sides. Boxes alone are better traced as what they are.
        const STEPS: usize = 8;
        (steps.count() >= STEPS).then(|| self.shapes(&regions, options))
    }

    fn shapes(&self, regions: &Regions, options: &Options) -> Vec<Shape> {
        let stack = Stack::new(regions, &Options { cut_out: true, ..options.clone() });
        let outline = |ring: &Vec<Crack>| {
            let turns =
                ring.iter().zip(ring.iter().cycle().skip(1)).filter(|(before, after)| before.outward != after.outward);
            let corner =
                |[x, y]: [i32; 2]| Point::new(self.edges[0][x as usize].into(), self.edges[1][y as usize].into());
            Outline::Chain(Chain::polygon(&turns.map(|(_, after)| corner(after.start())).collect::<Vec<_>>()))
        };
        let mut shapes: Vec<Shape> = Vec::new();
        for region in stack.painted.iter().map(|&region| &regions.list[region]) {
            let outlines = region.rings.iter().map(outline);
            match shapes.iter_mut().find(|shape| shape.fill.as_ref() == Some(&region.paint)) {
                Some(shape) => shape.outlines.extend(outlines),
                None => shapes.push(Shape::filled(outlines.collect(), region.paint.clone())),
            }
        }
        shapes
    }
}

/// The side of the cells that all `cuts` lie between, if they are many and regular. Each list has its axis's length.
fn cell_side(cuts: &[(Vec<u32>, u32); 2]) -> Option<f64> {
    /// The fewest gaps of a single cell.
    const FEWEST: usize = 8;
    let gaps = cuts
        .iter()
        .flat_map(|(cuts, _)| cuts.get(1..).unwrap_or_default().array_windows().map(|[from, to]| f64::from(to - from)));
    let least = gaps.clone().reduce(f64::min).filter(|&least| least >= 2.0)?;
    let single: Vec<f64> = gaps.clone().filter(|&gap| gap <= least + 1.0).collect();
    let side = single.iter().sum::<f64>() / single.len() as f64;
    let is_whole = |gap: f64| (gap - (gap / side).round() * side).abs() <= 1.0 + 0.02 * gap;
    (single.len() >= FEWEST && gaps.clone().all(is_whole)).then_some(side)
}

/// Whether many of the colours appear only as a blend of the two cells on either side. An artist's shades also fill areas.
fn is_anti_aliased(Segmentation { palette, inks }: &Segmentation) -> bool {
    /// How far from a blend such a colour may be, in levels.
    const BLENDED: f32 = 6.0;
    let (mut changes, mut blends) = (0, 0);
    let mut is_broad = [false; 256];
    let at = |cell| inks.get(cell);
    for (position, &ink) in inks.values.iter().enumerate() {
        let [x, y] = inks.cell(position);
        is_broad[usize::from(ink)] |=
            [[x + 1, y], [x, y + 1], [x + 1, y + 1]].into_iter().all(|cell| at(cell) == Some(ink));
    }
    for (position, &ink) in inks.values.iter().enumerate() {
        let [x, y] = inks.cell(position);
        for sides in [[[x - 1, y], [x + 1, y]], [[x, y - 1], [x, y + 1]]] {
            let [Some(before), Some(after)] = sides.map(at) else { continue };
            let is_blend = |colors: [Color; 2]| palette[ink].between(colors[0], colors[1]).1 < BLENDED * BLENDED;
            changes += usize::from(ink != before);
            blends += usize::from(
                ink != before
                    && ink != after
                    && !is_broad[usize::from(ink)]
                    && is_blend([palette[before], palette[after]]),
            );
        }
    }
    12 * blends > changes
}
