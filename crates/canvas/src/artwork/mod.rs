//! From a scene to pixels.
//!
//! The *plane* is the world at the current zoom, in device pixels, with the page's corner at its origin. Panning moves
//! the window over the plane and changes nothing on it.

mod cache;
mod coverage;
mod damage;
mod demand;
mod display;
mod gradient;

mod painter;
mod rasters;
mod shapes;
mod tessellate;
mod tiles;

use kurbo::Rect;

pub use self::painter::Painter;
#[cfg(not(target_family = "wasm"))]
pub use self::painter::{Patch, Subject};
pub use self::tiles::{Shown, Tiles};

/// The side of a tile in pixels. Supersampled, it is well within the smallest texture limit.
pub const TILE: f64 = 256.0;

/// How much time is spent on a patch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quality {
    /// Four samples to the pixel, and whatever meshes and pictures are at hand.
    Rough,
    /// Supersampled, with meshes and pictures made for this very zoom.
    Refined,
}

/// The squares of a grid with a corner at the origin that `area` touches, row by row.
pub fn squares(area: Rect, side: f64) -> impl Iterator<Item = Rect> {
    let span = area.scale_from_origin(side.recip()).expand();
    let [columns, rows] = [span.width(), span.height()].map(|count| if area.is_zero_area() { 0 } else { count as u32 });
    (0..rows).flat_map(move |row| {
        let corner = move |column: u32| ((span.x0 + f64::from(column)) * side, (span.y0 + f64::from(row)) * side);
        (0..columns).map(move |column| Rect::from_origin_size(corner(column), (side, side)))
    })
}
