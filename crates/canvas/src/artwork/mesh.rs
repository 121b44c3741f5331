//! Fills and strokes as triangles.
//!
//! A stroke is first turned into the outline of what it covers, and then filled like any other. So no two triangles of
//! a mesh overlap, and a translucent stroke is blended once even where it crosses itself.

use inkloom_document::scene::{Shape, to_outline};
use inkloom_document::usvg;
use kurbo::{Affine, BezPath, Rect};
use lyon::tessellation::{
    BuffersBuilder, FillOptions, FillRule, FillTessellator, FillVertex, Orientation, VertexBuffers,
};

use super::cache::Weigh;
use crate::flatten::{Ends, flatten};

/// The longest side in pixels of a shape that is tessellated whole. Past it, most triangles would be out of view, and
/// `f32` would start to show.
const MAX_WHOLE: f64 = 8192.0;

/// The distance in pixels within which lyon may merge points.
const MERGING_DISTANCE: f32 = 0.005;

/// The stroker keeps within a quarter of a unit at resolution 1. This brings that to a sixteenth of a pixel.
const STROKER_RESOLUTION: f64 = 4.0;

/// The finest detail asked of the stroker, as a share of the largest coordinate. It works in `f32`, and gives up on a
/// curve that it can't match.
const STROKER_PRECISION: f64 = 1e-6;

pub type Mesh = VertexBuffers<[f32; 2], u32>;

/// One of the two things that a shape paints.
#[derive(Clone, Copy)]
pub enum Part {
    Fill,
    Stroke,
}

/// How finely a shape is prepared: for up to two to this power pixels to its unit.
pub fn level_for(transform: Affine) -> i32 {
    // Rounding errors mustn't tip a scale of exactly 2 into the next level.
    (transform.spectral_norm().log2() - 1e-6).ceil().clamp(-64.0, 64.0) as i32
}

/// What a part of a shape covers, prepared for one level.
pub struct Coverage {
    pub level: i32,
    /// Below 1 for a stroke thinner than a pixel, which is drawn wider and fainter so that it can't fall between samples.
    pub strength: f32,
    pub form: Form,
}

pub enum Form {
    /// Triangles, and the transform from them to the shape's space.
    Whole(Mesh, Affine),
    /// Too large at this level: the piece in view is tessellated when it is drawn.
    Outline(BezPath, FillRule),
}

impl Coverage {
    pub fn new(shape: &Shape, part: Part, level: i32, tessellator: &mut FillTessellator) -> Self {
        let scale = 2f64.powi(level);
        let stroked;
        let (outline, rule, strength) = match (part, shape.path.stroke()) {
            (Part::Stroke, Some(stroke)) => {
                let width = stroke.width().get().max(scale.recip() as f32);
                stroked = stroke_outline(&shape.path, stroke, width, scale).unwrap_or_default();
                (&stroked, FillRule::NonZero, stroke.width().get() / width)
            }
            _ => match shape.path.fill().map(usvg::Fill::rule) {
                Some(usvg::FillRule::EvenOdd) => (&shape.outline, FillRule::EvenOdd, 1.0),
                _ => (&shape.outline, FillRule::NonZero, 1.0),
            },
        };
        let bounds = outline.control_box();
        let form = if bounds.size().max_side() * scale > MAX_WHOLE {
            Form::Outline(outline.clone(), rule)
        } else {
            let to_mesh = Affine::scale(scale).pre_translate(-bounds.center().to_vec2());
            let everything = Rect::ZERO.inflate(MAX_WHOLE, MAX_WHOLE);
            Form::Whole(tessellate(outline, rule, to_mesh, everything, tessellator), to_mesh.inverse())
        };
        Self { level, strength, form }
    }
}

impl Weigh for Coverage {
    fn bytes(&self) -> usize {
        match &self.form {
            Form::Whole(mesh, _) => size_of_val(&*mesh.vertices) + size_of_val(&*mesh.indices),
            Form::Outline(outline, _) => size_of_val(outline.elements()),
        }
    }
}

fn stroke_outline(path: &usvg::Path, stroke: &usvg::Stroke, width: f32, scale: f64) -> Option<BezPath> {
    let reach = path.data().points().iter().fold(width, |reach, point| reach.max(point.x.abs()).max(point.y.abs()));
    let resolution = (scale * STROKER_RESOLUTION).min(0.25 / (f64::from(reach) * STROKER_PRECISION)) as f32;
    let style = usvg::tiny_skia_path::Stroke { width, ..stroke.to_tiny_skia() };
    let outline = match &style.dash {
        Some(dash) => path.data().dash(dash, resolution)?.stroke(&style, resolution),
        None => path.data().stroke(&style, resolution),
    };
    outline.as_ref().map(to_outline)
}

/// The triangles inside both `window` and `outline`, which `transform` takes to the window's pixels.
pub fn tessellate(
    outline: &BezPath,
    rule: FillRule,
    transform: Affine,
    window: Rect,
    tessellator: &mut FillTessellator,
) -> Mesh {
    let mut polygons = lyon::path::Path::builder();
    flatten(outline, transform, window, Ends::Joined, |points| {
        let place = |point: &kurbo::Point| lyon::math::point(point.x as f32, point.y as f32);
        if let [first, rest @ .., _repeated] = points {
            polygons.begin(place(first));
            for point in rest {
                polygons.line_to(place(point));
            }
            polygons.close();
        }
    });
    let polygons = polygons.build();
    let mut mesh = Mesh::with_capacity(0, 0);
    // Rounding can leave lyon's sweep in a state that it can't recover from. A sweep the other way meets other cases.
    for orientation in [Orientation::Vertical, Orientation::Horizontal] {
        let options = FillOptions::tolerance(MERGING_DISTANCE).with_fill_rule(rule).with_sweep_orientation(orientation);
        let mut output = BuffersBuilder::new(&mut mesh, |vertex: FillVertex| vertex.position().to_array());
        if tessellator.tessellate(&polygons, &options, &mut output).is_ok() {
            break;
        }
    }
    mesh.vertices.shrink_to_fit();
    mesh.indices.shrink_to_fit();
    mesh
}
