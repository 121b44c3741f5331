//! The result of a trace: painted shapes.

use inkloom_geometry::Outline;
use kurbo::{Affine, Cap, Join};

use crate::ramp::Ramp;

/// An sRGB colour with straight alpha.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rgba {
    /// Red, from 0 to 255.
    pub red: u8,
    /// Green, from 0 to 255.
    pub green: u8,
    /// Blue, from 0 to 255.
    pub blue: u8,
    /// Opacity, from 0 to 255.
    pub alpha: u8,
}

impl Rgba {
    /// Whether nothing shows through it.
    pub fn is_opaque(self) -> bool {
        self.alpha == u8::MAX
    }
}

impl From<[u8; 4]> for Rgba {
    fn from([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self { red, green, blue, alpha }
    }
}

impl From<Rgba> for [u8; 4] {
    fn from(Rgba { red, green, blue, alpha }: Rgba) -> Self {
        [red, green, blue, alpha]
    }
}

/// What a fill or a stroke is painted with.
#[derive(Debug, Clone, PartialEq)]
pub enum Paint {
    /// One colour.
    Flat(Rgba),
    /// A linear or radial gradient.
    Gradient(Ramp<Rgba>),
}

impl Paint {
    /// Whether nothing shows through any of it.
    pub fn is_opaque(&self) -> bool {
        match self {
            Self::Flat(color) => color.is_opaque(),
            Self::Gradient(ramp) => ramp.stops.iter().all(|stop| stop.1.is_opaque()),
        }
    }

    fn transformed(&self, transform: Affine) -> Self {
        match self {
            Self::Flat(color) => Self::Flat(*color),
            Self::Gradient(ramp) => {
                Self::Gradient(Ramp { to_unit: ramp.to_unit * transform.inverse(), ..ramp.clone() })
            }
        }
    }
}

/// A line of even width along a shape's outlines.
#[derive(Debug, Clone, PartialEq)]
pub struct Stroke {
    /// Its colour.
    pub paint: Paint,
    /// Its whole width.
    pub width: f64,
    /// How open outlines end.
    pub cap: Cap,
    /// How corners turn. A mitre longer than four widths is bevelled, as in SVG.
    pub join: Join,
}

/// One element of a drawing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Shape {
    /// Its contours. A traced fill's run clockwise, and its holes the other way round.
    pub outlines: Vec<Outline>,
    /// What is inside them.
    pub fill: Option<Paint>,
    /// Whether the fill follows the even-odd rule, and not the non-zero one.
    pub is_even_odd: bool,
    /// What is along them, over the fill.
    pub stroke: Option<Stroke>,
    /// Neighbours with the same number are one group, unless it is zero.
    pub group: usize,
}

impl Shape {
    /// A shape with no stroke.
    pub fn filled(outlines: Vec<Outline>, paint: Paint) -> Self {
        Self { outlines, fill: Some(paint), ..Self::default() }
    }

    /// A shape with no fill.
    pub fn stroked(outlines: Vec<Outline>, stroke: Stroke) -> Self {
        Self { outlines, stroke: Some(stroke), ..Self::default() }
    }

    /// The paints of its fill and its stroke.
    pub fn paints(&self) -> impl Iterator<Item = &Paint> {
        self.fill.iter().chain(self.stroke.iter().map(|stroke| &stroke.paint))
    }

    /// How many lines, arcs and curves a designer would have to handle.
    pub fn segment_count(&self) -> usize {
        self.outlines.iter().map(Outline::segment_count).sum()
    }

    /// Whether it is more than a speck of a fill that a fit has shrunk to nothing.
    pub(crate) fn shows(&self) -> bool {
        /// In pixels.
        const LEAST_AREA: f64 = 0.03;
        self.stroke.is_some() || self.outlines.iter().any(|outline| outline.to_chain().area().abs() > LEAST_AREA)
    }

    /// The shape under `transform`, which must be a shift, a turn and an even scale.
    pub fn transformed(&self, transform: Affine) -> Self {
        let scale = transform.determinant().sqrt();
        let stroke = |stroke: &Stroke| Stroke {
            paint: stroke.paint.transformed(transform),
            width: stroke.width * scale,
            ..*stroke
        };
        Self {
            outlines: self.outlines.iter().map(|outline| outline.transformed(transform)).collect(),
            fill: self.fill.as_ref().map(|paint| paint.transformed(transform)),
            stroke: self.stroke.as_ref().map(stroke),
            ..*self
        }
    }
}

/// Shapes that look like a picture, in that picture's pixels.
#[derive(Debug, Clone, PartialEq)]
pub struct Drawing {
    /// The picture's width.
    pub width: u32,
    /// The picture's height.
    pub height: u32,
    /// The shapes in painting order, lowest first.
    pub shapes: Vec<Shape>,
    /// Whether it is pixel art, whose edges should not be smoothed.
    pub is_crisp: bool,
}

impl Drawing {
    /// Its flat colours, each once, from the lowest shape up.
    pub fn palette(&self) -> Vec<[u8; 3]> {
        let mut palette = Vec::new();
        for paint in self.shapes.iter().flat_map(Shape::paints) {
            if let Paint::Flat(Rgba { red, green, blue, .. }) = *paint
                && !palette.contains(&[red, green, blue])
            {
                palette.push([red, green, blue]);
            }
        }
        palette
    }

    /// How many lines, arcs and curves the drawing has.
    pub fn segment_count(&self) -> usize {
        self.shapes.iter().map(Shape::segment_count).sum()
    }
}
