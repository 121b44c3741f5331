//! Turns a raster into shapes.
//!
//! [`trace`] runs these stages, each in the module of its name:
//!
//! 1. `picture` premultiplies the pixels, bounds their number and measures their noise.
//! 2. `segment` finds the inks, and gives each pixel the one that covers most of it.
//! 3. `regions` follows the boundary of each connected area.
//! 4. `stack` orders the regions, which decides who draws each boundary and who runs on beneath it.
//! 5. `outline` places the boundaries between pixels and fits lines, arcs and cubics to them.
//!
//! The same pixels always give the same [`Drawing`], on any number of threads.

mod color;
mod drawing;
mod grid;
mod job;
mod outline;
mod picture;
mod regions;
mod segment;
mod stack;

use std::sync::Mutex;

use image::RgbaImage;
use inkloom_geometry::{Bend, Contour, Piece};
use kurbo::Point;
use rayon::prelude::*;

pub use drawing::{Drawing, Rgba, Shape};
pub use job::{Observer, Options, TraceError};

use job::carry_on;
use outline::Outliner;
use picture::Picture;
use regions::{Regions, USUAL_MOST_COLORS};
use segment::Segmentation;
use stack::Stack;

/// The most pixels that are traced. A larger picture is averaged down first.
const MOST_PIXELS: usize = 2048 * 2048;

/// The most shapes in a drawing. A picture that would need more is traced at a smaller size.
pub const MAX_SHAPES: usize = 3000;

/// The same for the length of all boundaries, in pixel sides counted from both regions, which bounds the nodes.
const LONGEST_BOUNDARY: usize = 700_000;

/// The share of the work that is done once the regions are known.
const REGIONS_FOUND: f32 = 0.5;

/// Traces `image`, which has straight alpha.
pub fn trace(image: &RgbaImage, options: &Options, observer: &dyn Observer) -> Result<Drawing, TraceError> {
    let (width, height) = image.dimensions();
    if width == 0 || height == 0 {
        return Err(TraceError::NoPixels);
    }
    if options.colors == Some(0) {
        return Err(TraceError::NoColors);
    }
    let (picture, segmentation, regions) = find_regions(image, options, observer)?;
    observer.progress(REGIONS_FOUND);
    let stack = Stack::new(&regions, &picture, options.remove_background);
    let outliner = Outliner::new(&picture, &segmentation, &regions, &stack);

    let finished = Mutex::new(0);
    let shape = |&(own, fill): &(usize, Rgba)| {
        let rings = regions.list[own].rings.par_iter().enumerate();
        let needed = rings.filter(|(index, ring)| *index == 0 || !stack.hides_hole(&regions, own, ring));
        let contours = needed.map(|(_, ring)| carry_on(observer).map(|()| outliner.contour(own, ring)));
        let mut contours: Vec<Contour> = contours.collect::<Result<_, _>>()?;
        contours.retain(encloses_something);
        // Reporting under the lock keeps the fractions in order.
        if let Ok(mut finished) = finished.lock() {
            *finished += 1;
            observer.progress(REGIONS_FOUND + (1.0 - REGIONS_FOUND) * *finished as f32 / stack.painted.len() as f32);
        }
        Ok(Shape { contours, fill })
    };
    let painted: Vec<Shape> = stack.painted.par_iter().map(shape).collect::<Result<_, TraceError>>()?;
    let backdrop = stack.backdrop.map(|fill| Shape { contours: vec![frame(width, height)], fill });
    let shapes = backdrop.into_iter().chain(painted).filter(|shape| !shape.contours.is_empty()).collect();
    observer.progress(1.0);
    Ok(Drawing { width, height, shapes })
}

/// Segments the image at the largest size at which its detail fits a drawing.
fn find_regions(
    image: &RgbaImage,
    options: &Options,
    observer: &dyn Observer,
) -> Result<(Picture, Segmentation, Regions), TraceError> {
    let pixels = image.width() as usize * image.height() as usize;
    let mut reduction = (pixels as f64 / MOST_PIXELS as f64).sqrt().ceil() as usize;
    // The picture shrinks by a third or more each round, and any picture of MAX_SHAPES pixels fits.
    loop {
        carry_on(observer)?;
        let mut picture = Picture::new(image, reduction);
        if let Some(segmentation) = segment::segment(&mut picture, observer)? {
            let regions = Regions::new(&segmentation, options.colors.unwrap_or(USUAL_MOST_COLORS));
            if regions.list.len() <= MAX_SHAPES && regions.boundary_length() <= LONGEST_BOUNDARY {
                return Ok((picture, segmentation, regions));
            }
        }
        reduction += reduction.div_ceil(2);
    }
}

/// A faint sliver can be fitted as one line there and back.
fn encloses_something(contour: &Contour) -> bool {
    contour.0.len() > 2 || contour.0.iter().any(|piece| piece.bend != Bend::Straight)
}

fn frame(width: u32, height: u32) -> Contour {
    let (width, height) = (f64::from(width), f64::from(height));
    let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)].map(Point::from);
    Contour(corners.windows(2).map(|pair| Piece::line(pair[0], pair[1])).collect())
}
