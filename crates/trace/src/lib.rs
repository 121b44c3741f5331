//! Turns a raster into the shapes that were drawn, and fits any shapes to an image.
//!
//! [`trace`] runs these stages, each in the module of its name:
//!
//! 1. `picture` premultiplies the pixels, bounds their number and measures their noise.
//! 2. `segment` finds the inks, flat or shaded, and gives each pixel the one that covers most of it.
//! 3. `regions` follows the boundary of each connected area.
//! 4. `strokes` finds the regions that are lines of even width, and their centre lines.
//! 5. `stack` orders the regions, which decides who draws each boundary and who runs on beneath it.
//! 6. `outline` fits primitives, lines, arcs and cubics to the boundaries, and completes what is hidden.
//! 7. `refine` moves all numbers to match the pixels, and tidies them. It is also [`fit_to_image`].
//!
//! Pixel art skips the last four, and is drawn by `pixel_art`. The same pixels always give the same [`Drawing`], on
//! any number of threads.

mod assemble;
mod color;
mod drawing;
mod grid;
mod job;
mod outline;
mod picture;
mod pixel_art;
mod preview;
mod ramp;
mod raster;
mod refine;
mod regions;
mod segment;
mod stack;
mod strokes;
mod svg;

use image::RgbaImage;
use kurbo::Affine;

pub use drawing::{Drawing, Paint, Rgba, Shape, Stroke};
pub use job::{Lines, Observer, Options, Swatch, TraceError};
pub use preview::preview;
pub use ramp::{Ramp, Sweep};
pub use refine::{Fitting, Snapping, fit_sketch, fit_to_image};

use color::Space;
use job::Progress;
use outline::{Gauge, Outliner};
use picture::{MOST_PIXELS, Picture};
use pixel_art::Cells;
use regions::Regions;
use segment::Segmentation;
use stack::{Junctions, Stack};

/// The most shapes in a drawing. A picture that would need more is traced at a smaller size.
pub const MAX_SHAPES: usize = 3000;

/// The same for the length of all boundaries, in pixel sides counted from both regions, which bounds the nodes.
const LONGEST_BOUNDARY: usize = 700_000;

/// The most regions that touch other painted ones in a drawing. A picture with more is a photograph or a painting,
/// which has no strokes or hidden shapes to recover.
const MOST_LAYERS: usize = 400;

/// Traces `image`, which has straight alpha.
pub fn trace(image: &RgbaImage, options: &Options, observer: &dyn Observer) -> Result<Drawing, TraceError> {
    let (width, height) = image.dimensions();
    if width == 0 || height == 0 {
        return Err(TraceError::NoPixels);
    }
    if options.colors == Some(0) {
        return Err(TraceError::NoColors);
    }
    let (progress, cells) = (Progress::new(observer), Cells::find(image));
    let crisp = cells.as_ref().and_then(|cells| cells.crisp(options));
    let (is_crisp, enlarged) =
        (crisp.is_some(), cells.as_ref().and_then(|cells| Some((&cells.image, cells.enlargement()?))));
    let (source, enlargement) = enlarged.unwrap_or((image, Affine::IDENTITY));
    let shapes = crisp.map_or_else(|| smooth(source, enlargement, options, &progress), Ok)?;
    observer.progress(1.0);
    Ok(Drawing { width, height, shapes, is_crisp })
}

/// The shapes of a picture that is not pixel art, under `transform`.
fn smooth(
    image: &RgbaImage,
    transform: Affine,
    options: &Options,
    progress: &Progress,
) -> Result<Vec<Shape>, TraceError> {
    let (given, segmentation, regions) = find_regions(image, options, progress)?;
    let parts = given.parts(regions.thickness());
    let mut divided = (parts > 1).then(|| given.divided(segment::divided(&given.colors, &segmentation, parts)));
    let finer = divided.as_mut().map(|divided| regions_of(divided, options, progress)).transpose()?.flatten();
    // A line that is thinner than a pixel falls apart when its pixels are divided.
    let finer = finer.filter(|(_, finer)| 2 * finer.list.len() <= 3 * regions.list.len() + 4);
    let (picture, (segmentation, regions)) = divided.as_ref().zip(finer).unwrap_or((&given, (segmentation, regions)));

    let mut stack = Stack::new(&regions, options);
    let gauge = Gauge { picture, segmentation: &segmentation, regions: &regions, ground: stack.ground };
    let is_layer =
        |&&region: &&usize| regions.list[region].neighbours.iter().any(|&other| stack.paint(other).is_some());
    let is_drawn = !options.cut_out
        && picture.space != Space::PHOTOGRAPH
        && stack.painted.iter().filter(is_layer).count() <= MOST_LAYERS;
    let findings = strokes::find(&Outliner::new(&gauge, &stack), if is_drawn { options.lines } else { Lines::Fills });
    let junctions = is_drawn.then(|| Junctions::new(&gauge));
    let is_stroke = |region: usize| !findings[region].strokes.is_empty();
    let groups = junctions.as_ref().map(|junctions| stack.infer_order(&regions, junctions, is_stroke));
    let fills = Outliner::new(&gauge, &stack).fills(&findings, junctions.as_ref(), progress)?;
    let (shapes, movable) = assemble::assemble(&regions, &stack, picture.frame(), fills, findings, groups.as_deref());

    let parts = given.scale / picture.scale;
    let mut shapes: Vec<Shape> = shapes.iter().map(|shape| shape.transformed(Affine::scale(parts.recip()))).collect();
    progress.carry_on()?;
    if is_drawn {
        // Where details are thin most pixels hold several edges, which then take longer to settle.
        let steps = if parts > 1.0 { 8 } else { 1 };
        refine::finish(
            &mut shapes,
            movable,
            &given,
            segmentation.palette[gauge.ground],
            (gauge.doubt() / parts).max(0.05),
            steps,
        );
    }
    shapes.retain(Shape::shows);
    Ok(shapes.iter().map(|shape| shape.transformed(transform * Affine::scale(given.scale))).collect())
}

/// Segments the image at the largest size at which its detail fits a drawing.
fn find_regions(
    image: &RgbaImage,
    options: &Options,
    progress: &Progress,
) -> Result<(Picture, Segmentation, Regions), TraceError> {
    let mut reduction = Picture::least_reduction(image.width() as usize * image.height() as usize, MOST_PIXELS);
    // The picture shrinks by a third or more each round, and any picture of MAX_SHAPES pixels fits.
    loop {
        progress.carry_on()?;
        let mut picture = Picture::new(image, reduction, options.detail);
        if let Some((segmentation, regions)) = regions_of(&mut picture, options, progress)? {
            return Ok((picture, segmentation, regions));
        }
        reduction = (picture.scale * 1.5).ceil() as usize;
    }
}

/// The inks and regions of a picture, unless it has too much detail for a drawing.
fn regions_of(
    picture: &mut Picture,
    options: &Options,
    progress: &Progress,
) -> Result<Option<(Segmentation, Regions)>, TraceError> {
    let has_gradients = options.colors.is_none() && !options.cut_out && picture.space != Space::PHOTOGRAPH;
    let Some(segmentation) = segment::segment(picture, has_gradients, progress)? else { return Ok(None) };
    let regions = Regions::new(&segmentation, picture.space, options);
    Ok((regions.list.len() <= MAX_SHAPES && regions.boundary_length() <= LONGEST_BOUNDARY)
        .then_some((segmentation, regions)))
}
