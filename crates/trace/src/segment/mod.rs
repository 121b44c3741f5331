//! Gives every pixel the ink that covers most of it.
//!
//! `interior` finds the inks from pixels that lie wholly inside a shape. `edges` explains every other pixel as a blend
//! of inks near it, and finds the inks of details too thin to have an interior. `hairlines` keeps lines narrower than
//! a pixel whole, and `specks` removes the regions that aren't worth a shape.

mod blend;
mod edges;
mod hairlines;
mod interior;
mod palette;
mod specks;

pub(crate) use palette::{CLEAR, Ink, Palette};

use crate::grid::Grid;
use crate::job::{Observer, TraceError, carry_on};
use crate::picture::Picture;

/// The most pixels that may lie on edges. A picture with more is mostly texture, and is traced at a smaller size.
const MOST_EDGE_PIXELS: usize = 900_000;

pub(crate) struct Segmentation {
    pub palette: Palette,
    pub inks: Grid<Ink>,
}

/// The picture's inks and where each lies, or nothing if it has too much detail to trace at this size.
pub(crate) fn segment(picture: &mut Picture, observer: &dyn Observer) -> Result<Option<Segmentation>, TraceError> {
    let inside = interior::mask(&picture.colors, picture.noise);
    if inside.values.iter().filter(|&&inside| !inside).count() > MOST_EDGE_PIXELS {
        return Ok(None);
    }
    carry_on(observer)?;
    let mut segmentation = interior::find_inks(picture, &inside);
    carry_on(observer)?;
    let blends = edges::explain(picture, &mut segmentation);
    carry_on(observer)?;
    hairlines::keep(picture, &blends, &mut segmentation);
    specks::remove(picture, &inside, &mut segmentation);
    Ok(Some(segmentation))
}
