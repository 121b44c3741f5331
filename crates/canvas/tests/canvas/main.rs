//! The canvas on a real device, against resvg and against exact geometry.

#![allow(clippy::unwrap_used)]

mod artwork;
mod redraw;
mod support;
mod window;
mod zoom;
