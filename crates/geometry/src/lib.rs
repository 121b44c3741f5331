//! Curves, fitting and path data, on kurbo's types. This crate knows nothing of documents or pixels.
//!
//! [`fit`] turns measured points into [`Piece`]s, and a closed chain of those is a [`Contour`]. [`path_data`] and
//! [`number`] write geometry as SVG text.

mod fit;
pub mod least_squares;
mod nodes;
mod path_data;
mod piece;

pub use fit::{Ends, Sample, fit};
pub use nodes::{Node, NodeIndex, NodePath, Side, Subpath};
pub use path_data::{number, path_data};
pub use piece::{Bend, Contour, Piece};
