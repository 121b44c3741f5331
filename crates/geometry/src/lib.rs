//! Curves, fitting and path data, on kurbo's types. This crate knows nothing of documents or pixels.

mod path_data;

pub use path_data::{number, path_data};
