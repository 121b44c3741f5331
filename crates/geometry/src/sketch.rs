//! Shapes without their colours, as they travel between the editor and a job that fits them.

use kurbo::{Cap, Join, Size};
use serde::{Deserialize, Serialize};

use crate::Outline;

/// Shapes that lie over a picture.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    /// The picture's size in the shapes' units. Its corner is their origin.
    pub size: Size,
    /// Lowest first.
    pub shapes: Vec<Sketched>,
}

/// One shape of a [`Sketch`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sketched {
    /// Its contours.
    pub outlines: Vec<Outline>,
    /// Whether it has a fill.
    pub is_filled: bool,
    /// Whether that follows the even-odd rule.
    pub is_even_odd: bool,
    /// Its stroke's width, ends and corners.
    pub stroke: Option<(f64, Cap, Join)>,
}
