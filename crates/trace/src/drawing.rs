//! The result of a trace, and its SVG.

use inkloom_geometry::{Contour, number};

/// Decimal places of a coordinate. Edges are measured to a few hundredths of a pixel at best.
const DECIMALS: usize = 2;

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

/// One connected area of one colour.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    /// Its outline, clockwise, and then its holes the other way round, for the non-zero fill rule.
    pub contours: Vec<Contour>,
    /// Its colour.
    pub fill: Rgba,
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
}

impl Drawing {
    /// The drawing as a standalone SVG of the picture's size, with one `<path>` for each shape.
    pub fn to_svg(&self) -> String {
        let Self { width, height, shapes } = self;
        let paths: String = shapes.iter().map(Shape::to_element).collect();
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}>\n{paths}</svg>\n")
    }

    /// How many lines, arcs and cubics the drawing has.
    pub fn segment_count(&self) -> usize {
        self.shapes.iter().flat_map(|shape| &shape.contours).map(|contour| contour.0.len()).sum()
    }
}

impl Shape {
    fn to_element(&self) -> String {
        let Rgba { red, green, blue, alpha } = self.fill;
        let opacity = match self.fill.is_opaque() {
            true => String::new(),
            false => format!(r#" fill-opacity="{}""#, number(f64::from(alpha) / 255.0, 3)),
        };
        let data: String = self.contours.iter().map(|contour| contour.path_data(DECIMALS)).collect();
        format!("  <path fill=\"#{red:02x}{green:02x}{blue:02x}\"{opacity} d=\"{data}\"/>\n")
    }
}
