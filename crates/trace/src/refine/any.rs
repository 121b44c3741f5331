//! Fits anyone's shapes to an image: a model's drawing to its guide, or a designer's sketch to a picture.

use image::RgbaImage;
use kurbo::{Affine, Size};

use super::{Easel, Firmness, Refiner, Snapping, Target};
use crate::color::{Color, Space, median};
use crate::drawing::{Paint, Rgba, Shape, Stroke};
use crate::grid::Grid;
use crate::picture::{MOST_PIXELS, Picture, averaged};
use crate::raster::{Coverage, fill_edges, stroke_edges};

/// How far from its place an edge can be and still feel it, in pixels of the picture that it is fitted to.
const CAPTURE: f64 = 1.5;

/// The fewest pixels across a shape that a picture is reduced to.
const COARSEST: f64 = 10.0;

/// How [`fit_to_image`] treats its shapes.
#[derive(Debug, Clone, Copy)]
pub struct Fitting {
    /// How far they may be from their place, in pixels.
    pub reach: f64,
    /// How far the image's own edges may be from the truth, in pixels.
    pub doubt: f64,
    /// How firmly each number stays where it is, in pixels of edge that would pull as hard.
    pub loyalty: f64,
    /// Whether each paint first becomes the colour that the image has there.
    pub recolor: bool,
    /// Whether the shapes are all that the image shows, on transparency. Otherwise its colour round them is found.
    pub is_whole: bool,
    /// Whether what is nearly level, smooth, equal or symmetric is then made so, and on what grid.
    pub tidy: Option<Snapping>,
}

/// Moves the nodes, handles, radii and stroke widths of `shapes` until they match `image`, which has straight alpha.
///
/// The shapes are in its pixels, lowest first. Their gradients come from the exact area that each covers of each pixel.
/// What is hidden, or lies where the image shows no edge, stays where it is. Without [`Fitting::tidy`], every outline
/// keeps its pieces.
pub fn fit_to_image(shapes: &mut [Shape], image: &RgbaImage, fitting: &Fitting) {
    /// Steps at the coarsest size, and at each of the others.
    const STEPS: [usize; 2] = [8, 4];
    /// How much a piece holds together while the picture is still too coarse to show its form.
    const RIGIDITY: f64 = 1.0;
    /// The error, in squared deviations, that a tidying may add.
    const PRICE: f64 = 18.0;
    let pixels = image.width() as usize * image.height() as usize;
    if pixels == 0 {
        return;
    }
    let finest = Picture::least_reduction(pixels, MOST_PIXELS);
    let coarsest = (fitting.reach / CAPTURE).min(extent(shapes) / COARSEST);
    let mut reductions: Vec<usize> =
        std::iter::successors(Some(finest), |&finer| ((finer as f64) < coarsest).then_some(2 * finer)).collect();
    let is_far = reductions.len() > 1;
    let sharpest = averaged(image, finest, Space::CLEAN);
    let mut steps = STEPS[usize::from(!is_far)];
    while let Some(reduction) = reductions.pop() {
        let scaled = |by: usize| {
            shapes.iter().map(|shape| shape.transformed(Affine::scale((by as f64).recip()))).collect::<Vec<_>>()
        };
        let mut small = scaled(finest);
        let band = CAPTURE * (reduction / finest) as f64 + 2.0;
        let ground = if fitting.is_whole { Color::default() } else { ground(&small, &sharpest, band) };
        if fitting.recolor {
            recolor(&mut small, &sharpest, ground, if is_far { band } else { 0.0 });
        }
        let mut small: Vec<_> =
            small.iter().map(|shape| shape.transformed(Affine::scale(finest as f64 / reduction as f64))).collect();

        let reduced = (reduction > finest).then(|| averaged(image, reduction, Space::CLEAN));
        let colors = reduced.as_ref().unwrap_or(&sharpest);
        let easel = Easel::new(Target {
            colors,
            extent: Size::new(image.width().into(), image.height().into()) / reduction as f64,
            space: Space::CLEAN,
            ground,
            doubt: fitting.doubt,
            noise: 3.0,
        });
        let rigidity = if reductions.is_empty() { 0.0 } else { RIGIDITY * (reductions.len() as f64 / 3.0).min(1.0) };
        let firmness = Firmness { loyalty: fitting.loyalty, rigidity };
        let mut refiner = Refiner { easel, firmness, movable: vec![true; small.len()] };
        refiner.settle(&mut small, std::mem::replace(&mut steps, STEPS[1]), f64::MAX);
        if let Some(Snapping { step, reach }) = fitting.tidy.filter(|_| reductions.is_empty()) {
            refiner.tidy(&mut small, PRICE, Snapping { step: step / finest as f64, reach });
        }
        for (shape, small) in shapes.iter_mut().zip(small) {
            *shape = small.transformed(Affine::scale(reduction as f64));
        }
    }
}

/// The longest side of the box round any outline.
pub(super) fn extent(shapes: &[Shape]) -> f64 {
    let outlines = shapes.iter().flat_map(|shape| &shape.outlines);
    outlines.map(|outline| outline.to_chain().bounds().size().max_side()).fold(0.0, f64::max)
}

/// Calls `visit` with each pixel that `shape`'s fill mostly covers, or else its stroke when `margin` wider on each side.
fn visit_covered<T>(shape: &Shape, margin: Option<f64>, grid: &Grid<T>, mut visit: impl FnMut(usize)) {
    let edges = match margin {
        None => fill_edges(&shape.outlines),
        Some(margin) => {
            let width = shape.stroke.as_ref().map_or(0.0, |stroke| stroke.width) + 2.0 * margin;
            let paint = Paint::Flat(Rgba::from([0; 4]));
            stroke_edges(&shape.outlines, &Stroke { paint, width, cap: kurbo::Cap::Round, join: kurbo::Join::Round })
        }
    };
    let lines = edges.iter().map(|edge| edge.line);
    let coverage = Coverage::new(lines, [grid.width, grid.height], margin.is_none() && shape.is_even_odd);
    coverage.for_each_span(|span| span.pixels.filter(|_| span.cover > 0.6).for_each(&mut visit));
}

/// The picture's usual colour just outside `shapes`, past the `band` in which their edges may really lie.
fn ground(shapes: &[Shape], colors: &Grid<Color>, band: f64) -> Color {
    let mut is_round = colors.filled(false);
    shapes.iter().for_each(|shape| visit_covered(shape, Some(2.0 * band), colors, |at| is_round[at] = true));
    for shape in shapes {
        for margin in shape.fill.iter().map(|_| None).chain([Some(band / 2.0)]) {
            visit_covered(shape, margin, colors, |at| is_round[at] = false);
        }
    }
    let round: Vec<Color> =
        colors.values.iter().zip(is_round.values).filter_map(|(color, is_round)| is_round.then_some(*color)).collect();
    median(&round).unwrap_or_default()
}

/// Gives each flat fill the picture's usual colour where it shows. A stroke gets the colour within `band` of it that
/// stands out most from what it lies on, since a rough one is mostly beside its line.
fn recolor(shapes: &mut [Shape], colors: &Grid<Color>, ground: Color, band: f64) {
    /// The fewest pixels that a colour is taken from, and the share of a stroke's that are taken to be its line.
    const FEWEST: usize = 4;
    const LINE: usize = 8;
    let mut is_hidden = colors.filled(false);
    for shape in shapes.iter_mut().rev() {
        let mut seen = |shape: &Shape, margin: Option<f64>, hides: bool| {
            let mut seen = Vec::new();
            visit_covered(shape, margin, colors, |at| {
                seen.extend((!is_hidden[at]).then_some(colors[at]));
                is_hidden[at] |= hides;
            });
            seen
        };
        let mut along = if shape.stroke.is_some() { seen(shape, Some(band), band == 0.0) } else { Vec::new() };
        let inside = if shape.fill.is_some() { seen(shape, None, true) } else { Vec::new() };
        if band > 0.0 {
            let beneath = median(&inside).unwrap_or(ground);
            let standing = |color: &Color| color.error(ground).min(color.error(beneath));
            along.sort_by(|a, b| standing(b).total_cmp(&standing(a)));
            along.truncate(along.len() / LINE);
        }
        let stroke = shape.stroke.as_mut().map(|stroke| (&mut stroke.paint, along));
        for (paint, seen) in shape.fill.as_mut().map(|fill| (fill, inside)).into_iter().chain(stroke) {
            if let (Paint::Flat(flat), Some(found)) = (paint, median(&seen).filter(|_| seen.len() >= FEWEST)) {
                *flat = Space::CLEAN.rgba(found);
            }
        }
    }
}
