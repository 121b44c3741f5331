//! An icon in normal form: a list of painted shapes, with no nesting, transforms, clips or references.

mod appearance;
mod codec;
mod paint;
mod recolor;
mod render;
mod style;
mod svg;
mod transform;

use kurbo::{Arc, BezPath, PathEl, Point, Rect, Shape as _, Size, SvgArc, Vec2};

pub use appearance::Appearance;
pub(crate) use codec::Columns;
pub use paint::{Gradient, Paint, Stroke};

use crate::Color;

/// Error allowed where an arc becomes Béziers, in user units: a tenth of the usual rounding of coordinates.
const ARC_TOLERANCE: f64 = 1e-3;

/// Shapes on a canvas whose corner is the origin, listed from the bottom up.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// The size of the view box.
    pub size: Size,
    /// Decimal places to which coordinates are stored and written.
    pub decimals: u8,
    /// What is drawn.
    pub shapes: Vec<Shape>,
}

/// One element of a drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Its outline.
    pub geometry: Geometry,
    /// How the outline is filled and stroked.
    pub paint: Paint,
    /// Neighbours with the same number are one group, unless it is zero. Packs and corpora do not store it.
    pub group: u16,
}

impl Shape {
    /// A shape in no group.
    pub fn new(geometry: Geometry, paint: Paint) -> Self {
        Self { geometry, paint, group: 0 }
    }
}

/// An outline, as the primitive that its designer drew.
#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// Any contours.
    Path(Vec<Segment>),
    /// An upright ellipse or a circle: its centre and radii.
    Ellipse(Point, Vec2),
    /// An upright rectangle and the radius of its corners.
    Rectangle(Rect, f64),
}

/// One command of a path, in absolute coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    /// Starts a contour.
    Move(Point),
    /// A straight line.
    Line(Point),
    /// A quadratic Bézier: its control point and end.
    Quadratic(Point, Point),
    /// A cubic Bézier: its control points and end.
    Cubic(Point, Point, Point),
    /// An elliptical arc, as SVG states one.
    Arc {
        /// The ellipse's radii.
        radii: Vec2,
        /// The ellipse's rotation in degrees.
        rotation: f64,
        /// Whether the arc spans more than half a turn.
        large: bool,
        /// Whether it turns clockwise.
        sweep: bool,
        /// Its end.
        to: Point,
    },
    /// Closes the contour.
    Close,
}

impl Drawing {
    /// The longer side of the view box.
    pub fn side(&self) -> f64 {
        self.size.max_side()
    }

    /// How many lines, arcs and curves a designer would handle, at most.
    pub fn segment_count(&self) -> usize {
        let count = |shape: &Shape| match &shape.geometry {
            Geometry::Path(segments) => segments.iter().filter(|segment| !matches!(segment, Segment::Move(_))).count(),
            Geometry::Rectangle(_, radius) if *radius > 0.0 => 8,
            Geometry::Ellipse(..) | Geometry::Rectangle(..) => 4,
        };
        self.shapes.iter().map(count).sum()
    }

    /// The colour of every fill and stroke, with repeats.
    pub fn colors(&self) -> impl Iterator<Item = Color> {
        self.shapes.iter().flat_map(|shape| shape.paint.colors())
    }

    /// The same, to change.
    pub fn colors_mut(&mut self) -> impl Iterator<Item = &mut Color> {
        self.shapes.iter_mut().flat_map(|shape| shape.paint.colors_mut())
    }

    /// The shapes in runs: each is a group, or lies between groups.
    pub fn runs(&self) -> impl Iterator<Item = &[Shape]> {
        self.shapes.chunk_by(|left, right| left.group == right.group)
    }

    /// The width of the widest stroke, if anything is stroked.
    pub fn stroke_width(&self) -> Option<f32> {
        self.shapes.iter().filter_map(|shape| Some(shape.paint.stroke?.width)).reduce(f32::max)
    }

    /// Scales all strokes alike, so that the widest is `width` wide.
    pub fn set_stroke_width(&mut self, width: f32) {
        let Some(widest) = self.stroke_width() else { return };
        for stroke in self.shapes.iter_mut().filter_map(|shape| shape.paint.stroke.as_mut()) {
            stroke.width *= width / widest;
        }
    }

    /// The box around all ink, with half of each stroke.
    pub fn bounds(&self) -> Rect {
        let boxes = self.shapes.iter().map(|shape| {
            let reach = shape.paint.stroke.map_or(0.0, |stroke| f64::from(stroke.width) / 2.0);
            shape.geometry.to_path().bounding_box().inflate(reach, reach)
        });
        boxes.reduce(|all, next| all.union(next)).unwrap_or_default()
    }
}

impl Segment {
    /// Where the pen is afterwards, unless the segment closes its contour.
    pub fn end(&self) -> Option<Point> {
        match *self {
            Self::Move(to) | Self::Line(to) | Self::Quadratic(_, to) | Self::Cubic(_, _, to) | Self::Arc { to, .. } => {
                Some(to)
            }
            Self::Close => None,
        }
    }
}

impl Geometry {
    /// A path of lines and Béziers.
    pub fn from_bezier(elements: impl IntoIterator<Item = PathEl>) -> Self {
        let segment = |element| match element {
            PathEl::MoveTo(to) => Segment::Move(to),
            PathEl::LineTo(to) => Segment::Line(to),
            PathEl::QuadTo(control, to) => Segment::Quadratic(control, to),
            PathEl::CurveTo(first, second, to) => Segment::Cubic(first, second, to),
            PathEl::ClosePath => Segment::Close,
        };
        Self::Path(elements.into_iter().map(segment).collect())
    }

    /// The same outline in lines and Béziers.
    pub fn to_path(&self) -> BezPath {
        match self {
            Self::Path(segments) => flatten_arcs(segments),
            Self::Ellipse(center, radii) => {
                let mut path = kurbo::Ellipse::new(*center, *radii, 0.0).to_path(ARC_TOLERANCE);
                path.close_path();
                path
            }
            Self::Rectangle(rect, radius) if *radius > 0.0 => rect.to_rounded_rect(*radius).to_path(ARC_TOLERANCE),
            Self::Rectangle(rect, _) => rect.to_path(ARC_TOLERANCE),
        }
    }
}

fn flatten_arcs(segments: &[Segment]) -> BezPath {
    let mut path = BezPath::new();
    for (from, segment) in with_starts(segments) {
        match segment {
            Segment::Move(to) => path.move_to(to),
            Segment::Line(to) => path.line_to(to),
            Segment::Quadratic(control, to) => path.quad_to(control, to),
            Segment::Cubic(first, second, to) => path.curve_to(first, second, to),
            Segment::Arc { radii, rotation, large: large_arc, sweep, to } => {
                let arc = SvgArc { from, to, radii, x_rotation: rotation.to_radians(), large_arc, sweep };
                match Arc::from_svg_arc(&arc) {
                    Some(arc) => path.extend(arc.append_iter(ARC_TOLERANCE)),
                    None => path.line_to(to),
                }
            }
            Segment::Close => path.close_path(),
        }
    }
    path
}

/// Each segment with the point at which it starts.
pub fn with_starts(segments: &[Segment]) -> impl Iterator<Item = (Point, Segment)> {
    segments.iter().scan((Point::ZERO, Point::ZERO), |(contour_start, pen), &segment| {
        if let Segment::Move(to) = segment {
            *contour_start = to;
        }
        Some((std::mem::replace(pen, segment.end().unwrap_or(*contour_start)), segment))
    })
}
