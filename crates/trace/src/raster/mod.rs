//! How much of each pixel a shape covers, exactly, and which part of its outline decides that.
//!
//! `edges` flattens fills and strokes into short lines that remember where they came from, and `coverage` cuts those
//! at the pixels' sides.

mod coverage;
mod edges;

pub(crate) use coverage::Coverage;
pub(crate) use edges::{Edge, Source, fill_edges, stroke_edges};
