//! Curves, fitting and path data, on kurbo's types. This crate knows nothing of documents or pixels.
//!
//! [`fit`] turns measured points into [`Piece`]s, which follow one another in a [`Chain`], and [`primitives`] finds
//! the [`Primitive`] that they may be. Either is an [`Outline`]. [`path_data`] and [`number`] write geometry as SVG text.

mod chain;
mod fit;
pub mod least_squares;
mod nearby;
mod nodes;
mod outline;
mod path_data;
mod piece;
mod primitive;
mod sketch;
mod slopes;

pub use chain::Chain;
pub use fit::{Ends, Sample, fit, primitives};
pub use nearby::Nearby;
pub use nodes::{Node, NodeIndex, NodePath, Side, Subpath};
pub use outline::Outline;
pub use path_data::{number, path_data};
pub use piece::{Bend, Piece, turn};
pub use primitive::{Form, Primitive, Spot};
pub use sketch::{Sketch, Sketched};
pub use slopes::{Slopes, UNKNOWNS};
