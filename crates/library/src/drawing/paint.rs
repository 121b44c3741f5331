//! How a shape is filled and stroked.

use kurbo::Point;
use serde::{Deserialize, Serialize};

use crate::Color;

/// The fill and stroke of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paint {
    /// The colour inside.
    pub fill: Option<Color>,
    /// Whether the inside follows the even-odd rule and not the non-zero one.
    pub even_odd: bool,
    /// The line along the outline.
    pub stroke: Option<Stroke>,
    /// Opacity in per cent.
    pub opacity: u8,
    /// What the fill's colour turns into. Packs and corpora do not store it.
    #[serde(skip)]
    pub gradient: Option<Gradient>,
}

/// A line along an outline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    /// Its colour.
    pub color: Color,
    /// Its width in user units.
    pub width: f32,
    /// How it ends.
    pub cap: kurbo::Cap,
    /// How it turns corners.
    pub join: kurbo::Join,
}

/// A blend from a fill's own colour to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    /// Whether it spreads in circles around its first end, and not along the line to its second.
    pub is_radial: bool,
    /// Where the fill has its own colour, and where it has the last.
    pub ends: [Point; 2],
    /// The colour at the second end, and beyond.
    pub last: Color,
}

impl Paint {
    /// Opaque, with neither a fill nor a stroke yet.
    pub const NONE: Self = Self { fill: None, even_odd: false, stroke: None, opacity: 100, gradient: None };

    /// An opaque fill.
    pub const fn filled(color: Color) -> Self {
        Self { fill: Some(color), ..Self::NONE }
    }

    /// The colours of the fill, the stroke and the gradient's end, as far as there are such.
    pub fn colors(mut self) -> impl Iterator<Item = Color> {
        self.inks().map(|ink| ink.copied()).into_iter().flatten()
    }

    /// The same, to change.
    pub fn colors_mut(&mut self) -> impl Iterator<Item = &mut Color> {
        self.inks().into_iter().flatten()
    }

    fn inks(&mut self) -> [Option<&mut Color>; 3] {
        let Self { fill, stroke, gradient, .. } = self;
        [fill.as_mut(), stroke.as_mut().map(|line| &mut line.color), gradient.as_mut().map(|blend| &mut blend.last)]
    }
}
