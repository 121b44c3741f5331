//! What the model is asked for.

use inkloom_library::drawing::Geometry;
use inkloom_library::{Drawing, Style};

use crate::{Code, Guide};

/// The mean thickness of ink, in the guide's pixels, at which each class of weight ends. The usual stroke has four.
const THICKNESSES: [f32; 3] = [2.6, 3.5, 5.0];
/// The length of all edges, in the guide's pixels, at which each class of detail ends. A large ring has 250.
const EDGE_LENGTHS: [f32; 2] = [260.0, 400.0];
/// The share of its ink in which a symmetric picture may differ from its mirror image.
const ASYMMETRY: f32 = 0.04;
/// How far a point may lie from the corner of a guide's pixel and still be on it, in pixels.
const ON_GRID: f64 = 0.06;

/// The job to do. The order is part of the weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Task {
    /// Paint what the text names, and draw it.
    #[default]
    Generate,
    /// Draw a picture that is given.
    Trace,
    /// Paint and draw the whole of an icon, of which the source is a part.
    Complete,
    /// Paint and draw the source as the text would change it.
    Edit,
}

/// How an icon looks, as measured. What a prompt leaves as `None`, the model chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// Outline, solid or flat colour.
    pub style: Option<Style>,
    /// Whether it is drawn with strokes, and not only with fills.
    pub stroked: Option<bool>,
    /// The thickness of its ink, from 0 to 3. A stroke of a twelfth of the side is 2.
    pub weight: Option<u8>,
    /// How much is in it, from 0 to 2.
    pub detail: Option<u8>,
    /// Whether its left and right halves mirror each other.
    pub symmetric: Option<bool>,
    /// Whether most of its points lie on the 24-unit grid, or halfway between its lines.
    pub on_grid: Option<bool>,
}

impl Traits {
    /// Clean lines on the usual grid for an outline, and no more than the style otherwise.
    pub fn usual(style: Style) -> Self {
        let plain = Self { style: Some(style), stroked: Some(style == Style::Outline), ..Self::default() };
        if style == Style::Outline { Self { weight: Some(2), ..plain } } else { plain }
    }

    /// The traits of `drawing`, whose picture is `guide`.
    pub fn measure(drawing: &Drawing, guide: &Guide, style: Style) -> Self {
        let alpha = |pixel: &[u8; 4]| f32::from(pixel[3]) / 255.0;
        let area: f32 = guide.pixels().iter().map(alpha).sum();
        let edge_length = guide.edges().into_iter().map(u32::from).sum::<u32>() as f32 / (2.0 * 255.0);
        let mirrored = guide.pixels().chunks(Guide::SIDE).flat_map(|row| row.iter().zip(row.iter().rev()));
        let asymmetry: f32 = mirrored.map(|(left, right)| (alpha(left) - alpha(right)).abs()).sum();
        let class = |value: f32, limits: &[f32]| Some(limits.partition_point(|&limit| limit < value) as u8);
        Self {
            style: Some(style),
            stroked: Some(drawing.stroke_width().is_some()),
            weight: class(2.0 * area / edge_length, &THICKNESSES),
            detail: class(edge_length, &EDGE_LENGTHS),
            symmetric: Some(asymmetry < ASYMMETRY * area),
            on_grid: Some(is_on_grid(drawing)),
        }
    }
}

fn is_on_grid(drawing: &Drawing) -> bool {
    let points = drawing.shapes.iter().flat_map(|shape| match &shape.geometry {
        Geometry::Path(segments) => segments.iter().filter_map(|segment| segment.end()).collect(),
        Geometry::Ellipse(center, radii) => vec![*center - *radii],
        Geometry::Rectangle(rect, _) => vec![rect.origin()],
    });
    let pixels = points.flat_map(|point| [point.x, point.y]).map(|value| value * Guide::SIDE as f64 / drawing.side());
    pixels.map(|value| if (value - value.round()).abs() < ON_GRID { 1 } else { -1 }).sum::<i32>() > 0
}

/// One request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prompt {
    /// The job.
    pub task: Task,
    /// A subject or an instruction. What follows a comma counts for less, as tags do. Eight words are read.
    pub text: String,
    /// The look.
    pub traits: Traits,
    /// The codes of the picture to complete or edit. All prompts that are run together have one, or none has.
    pub source: Option<Vec<Code>>,
    /// Whether the icon is a mirror image of what its artist drew. Telling the model so lets training alter icons
    /// freely without the alterations showing in what it paints.
    pub mirrored: bool,
    /// Whether the icon was moved, scaled or turned.
    pub moved: bool,
}

impl Prompt {
    /// The styles that drawings take in turn when none is asked for.
    pub const STYLES: [Style; 4] = [Style::Outline, Style::Outline, Style::Solid, Style::Flat];

    /// Asks for a new icon in the usual look of `style`.
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), traits: Traits::usual(style), ..Self::default() }
    }

    /// How many values each of [`settings`](Self::settings) can take.
    pub(crate) const SETTING_SIZES: [usize; 9] = [4, 3, 2, 4, 3, 2, 2, 2, 2];

    /// Everything but the text and the source, as numbers.
    pub(crate) fn settings(&self) -> [Option<usize>; 9] {
        let Traits { style, stroked, weight, detail, symmetric, on_grid } = self.traits;
        [
            Some(self.task as usize),
            style.map(|style| style as usize),
            stroked.map(usize::from),
            weight.map(usize::from),
            detail.map(usize::from),
            symmetric.map(usize::from),
            on_grid.map(usize::from),
            Some(self.mirrored.into()),
            Some(self.moved.into()),
        ]
    }
}
