//! The wasm face of the editor and the canvas: one JavaScript class, `Workbench`.
//!
//! The page sends it messages as input arrives. Once a frame it asks for a drawing, for the panels' new states, and
//! for the changes that the host's copy of the document must replay. No editing or drawing is decided here.
#![cfg(target_family = "wasm")]

mod marks;
mod screen;
mod workbench;

pub use workbench::Workbench;
