//! Draws a scene, its guides and overlays with wgpu and lyon, within WebGL2's limits.
//!
//! [`Canvas::draw`] takes a whole [`Frame`] each time and works out what has changed. The artwork stays in a texture of
//! tiles. Comparing the scene with the last one, by the identity of its `Arc`s, gives the patches that are out of date;
//! only those are drawn again, from cached meshes. The page, the guides, the artwork and the overlay are then put
//! together in the target. While the designer is at rest, further calls refine the artwork a few tiles at a time.
//!
//! `artwork` turns a scene into pixels, `window` draws what surrounds it, and `gpu` batches the triangles of both.
//! Natively, `Offscreen` runs the same code with no window.

mod artwork;
mod canvas;
mod error;
mod flatten;
mod frame;
mod gpu;
#[cfg(not(target_family = "wasm"))]
mod offscreen;
mod window;

pub use canvas::Canvas;
pub use error::{CanvasError, MAX_PIXELS};
pub use frame::{Color, Drawn, Figure, Frame, GuideView, Mark, Pen, Theme};
#[cfg(not(target_family = "wasm"))]
pub use offscreen::Offscreen;
