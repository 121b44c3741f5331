//! What a fill or a stroke covers, prepared for a range of zooms.
//!
//! A stroke is first turned into the outline of what it covers, and then filled like any other. So a translucent stroke
//! is blended once even where it crosses itself.

use inkloom_document::scene::{Shape, to_outline};
use inkloom_document::usvg::{self, LineCap, tiny_skia_path};
use kurbo::{Affine, BezPath, Rect};
use lyon::tessellation::{FillRule, FillTessellator};

use super::cache::Weigh;
use super::tessellate::{Mesh, tessellate};

/// The longest side in pixels of a shape that is tessellated whole. Past it, most triangles would be out of view, and
/// `f32` would start to show.
const MAX_WHOLE: f64 = 8192.0;

/// The stroker keeps within a quarter of a unit, so it is given this many units to the pixel.
const STROKER_UNITS: f64 = 8.0;

/// The largest coordinate given to the stroker. It works in `f32`, and gives up on a curve that it can't match.
const MAX_STROKER_COORDINATE: f64 = 500_000.0;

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

/// Whether the stroke of `shape` has details that are finer than a pixel at `level`.
pub fn is_finer_than_pixels(shape: &Shape, level: i32) -> bool {
    let is_fine = |length: f32| length < 0.5f32.powi(level);
    shape.path.stroke().is_some_and(|stroke| is_fine(stroke.width().get()) || is_fine(dash_period(stroke)))
}

pub struct Coverage {
    pub level: i32,
    /// Below 1 for a stroke whose details could fall between samples, and which is drawn fuller and fainter instead.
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
    /// `supersampling` is how many pixels of the surface lie along one of the plane.
    pub fn new(shape: &Shape, part: Part, level: i32, supersampling: f64, tessellator: &mut FillTessellator) -> Self {
        let scale = 2f64.powi(level);
        let stroked;
        let (outline, rule, strength) = match (part, shape.path.stroke()) {
            (Part::Stroke, Some(stroke)) => {
                let (style, strength) = no_finer_than((scale * supersampling).recip() as f32, stroke);
                stroked = stroke_outline(shape.path.data(), style, scale).unwrap_or_default();
                (&stroked, FillRule::NonZero, strength)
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
            Form::Whole(mesh, _) => size_of_val(&*mesh.points) + size_of_val(&*mesh.indices),
            Form::Outline(outline, _) => size_of_val(outline.elements()),
        }
    }
}

fn dash_period(stroke: &usvg::Stroke) -> f32 {
    stroke.dasharray().map_or(f32::INFINITY, |lengths| lengths.iter().sum())
}

/// `stroke` at least `finest` wide, and solid if its dashes repeat within that, with the opacity that keeps its ink.
fn no_finer_than(finest: f32, stroke: &usvg::Stroke) -> (tiny_skia_path::Stroke, f32) {
    let width = stroke.width().get();
    let mut style = tiny_skia_path::Stroke { width: width.max(finest), ..stroke.to_tiny_skia() };
    let mut strength = width / style.width;
    if let Some(lengths) = stroke.dasharray().filter(|_| dash_period(stroke) < finest) {
        let caps = if stroke.linecap() == LineCap::Butt { 0.0 } else { width };
        let gaps: f32 = lengths.iter().skip(1).step_by(2).map(|gap| (gap - caps).max(0.0)).sum();
        strength *= 1.0 - gaps / dash_period(stroke);
        style.dash = None;
    }
    (style, strength)
}

fn stroke_outline(path: &tiny_skia_path::Path, mut style: tiny_skia_path::Stroke, scale: f64) -> Option<BezPath> {
    let reach = path.points().iter().fold(style.width, |reach, point| reach.max(point.x.abs()).max(point.y.abs()));
    let resolution =
        (scale * STROKER_UNITS).min(MAX_STROKER_COORDINATE / f64::from(reach)).log2().floor().exp2() as f32;
    let dashed = style.dash.take().map_or_else(|| Some(path.clone()), |dash| path.dash(&dash, resolution))?;
    // The stroker's own setting for resolution doesn't reach round caps and joins. A power of two scales exactly.
    let enlargement = resolution.max(1.0);
    style.width *= enlargement;
    let enlarged = dashed.transform(usvg::Transform::from_scale(enlargement, enlargement))?;
    let mut outline = to_outline(&enlarged.stroke(&style, resolution / enlargement)?);
    outline.apply_affine(Affine::scale(enlargement.recip().into()));
    Some(outline)
}
