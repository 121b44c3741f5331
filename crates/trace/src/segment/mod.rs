//! Gives every pixel the ink that covers most of it.
//!
//! `interior` finds the inks from pixels that lie wholly inside a shape: each of its `patches` is flat, has the gradient
//! that `shading` fits, or is cut into `bands`. `edges` explains every other pixel as a blend
//! of inks near it, and finds the inks of details too thin to have an interior. `hairlines` keeps lines narrower than
//! a pixel whole, and `specks` removes the regions that aren't worth a shape.

mod bands;
mod blend;
mod edges;
mod hairlines;
mod interior;
mod palette;
mod patches;
mod shading;
mod specks;
mod subpixels;

pub(crate) use palette::{CLEAR, Ink, Palette};
pub(crate) use subpixels::divided;

use crate::grid::Grid;
use crate::job::{Progress, TraceError};
use crate::picture::Picture;

/// The most pixels that may lie on edges. A picture with more is mostly texture, and is traced at a smaller size.
const MOST_EDGE_PIXELS: usize = 900_000;

pub(crate) struct Segmentation {
    pub palette: Palette,
    pub inks: Grid<Ink>,
}

/// The picture's inks and where each lies, or nothing if it has too much detail to trace at this size.
pub(crate) fn segment(
    picture: &mut Picture,
    has_gradients: bool,
    progress: &Progress,
) -> Result<Option<Segmentation>, TraceError> {
    let inside = interior::mask(&picture.colors, picture.noise);
    if inside.values.iter().filter(|&&inside| !inside).count() > MOST_EDGE_PIXELS {
        return Ok(None);
    }
    progress.carry_on()?;
    let mut segmentation = interior::find_inks(picture, &inside, has_gradients);
    progress.carry_on()?;
    let blends = edges::explain(picture, &mut segmentation);
    progress.carry_on()?;
    hairlines::keep(picture, &blends, &mut segmentation);
    specks::remove(picture, &inside, &mut segmentation);
    Ok(Some(segmentation))
}
