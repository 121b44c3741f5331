//! Draws fills and strokes, from cached meshes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use inkloom_document::scene::{Content, Shape};
use inkloom_document::usvg;
use kurbo::{Affine, Rect};
use lyon::tessellation::{FillRule, FillTessellator};

use super::Quality;
use super::cache::Cache;
use super::coverage::{self, Coverage, Form, Part};
use super::tessellate::tessellate;
use crate::gpu::{Ink, Recorder, Stage, Stencil, Style, Surface};

/// How many levels too coarse, and too fine, a mesh may be and still serve a rough patch.
const ROUGH_LEVELS: RangeInclusive<i32> = -2..=3;

/// The memory that meshes may keep, in bytes: a few hundred thousand simple shapes.
const BUDGET: usize = 192 << 20;

/// The fill or the stroke of a shape, on the plane.
#[derive(Clone, Copy)]
pub struct PlacedPart<'a> {
    /// The content that holds the shape, on which its meshes are keyed.
    pub content: &'a Arc<Content>,
    pub shape: &'a Shape,
    pub part: Part,
    pub transform: Affine,
}

impl<'a> PlacedPart<'a> {
    /// The part's paint and its opacity, if the shape has this part.
    pub fn paint(&self) -> Option<(&'a usvg::Paint, f32)> {
        match self.part {
            Part::Fill => self.shape.path.fill().map(|fill| (fill.paint(), fill.opacity().get())),
            Part::Stroke => self.shape.path.stroke().map(|stroke| (stroke.paint(), stroke.opacity().get())),
        }
    }
}

/// Where and how finely something is being drawn.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub surface: &'a Surface,
    /// The current stage, which is on that surface.
    pub stage: &'a Stage,
    /// The part of the stage's area that it may touch.
    pub needed: Rect,
    pub quality: Quality,
    /// How many pixels of the surface lie along one of the plane.
    pub supersampling: f64,
}

pub struct Shapes {
    tessellator: FillTessellator,
    pub meshes: Cache<Coverage>,
}

impl Shapes {
    pub fn new() -> Self {
        Self { tessellator: FillTessellator::new(), meshes: Cache::new(BUDGET) }
    }

    pub fn draw(&mut self, recorder: &mut Recorder, placed: PlacedPart, style: Style, ink: Ink, place: Place) {
        let PlacedPart { content, shape, part, transform } = placed;
        let level = coverage::level_for(transform);
        // Rough and refined patches share their meshes, except those of hairlines.
        let variant = match part {
            Part::Fill => 0,
            Part::Stroke if place.supersampling > 1.0 && coverage::is_finer_than_pixels(shape, level) => 2,
            Part::Stroke => 1,
        };
        let serves = |coverage: &Coverage| match place.quality {
            Quality::Rough => ROUGH_LEVELS.contains(&(coverage.level - level)),
            Quality::Refined => coverage.level == level,
        };
        let prepare = || Coverage::new(shape, part, level, place.supersampling, &mut self.tessellator);
        let coverage = self.meshes.get(content, variant, serves, prepare);
        let piece;
        let (mesh, to_plane) = match &coverage.form {
            Form::Whole(mesh, to_shape) => (mesh, transform * *to_shape),
            Form::Outline(outline, rule) => {
                let corner = place.needed.origin().to_vec2();
                let window = (place.needed - corner).inflate(1.0, 1.0);
                piece = tessellate(outline, *rule, transform.then_translate(-corner), window, &mut self.tessellator);
                (&piece, Affine::translate(corner))
            }
        };

        let ink = ink.faded(coverage.strength);
        let Some(rule) = mesh.winding else {
            return recorder.triangles(style, ink, to_plane, &mesh.points, &mesh.indices);
        };
        recorder.enter_with_stencil(&Stage { area: place.needed, ..place.stage.clone() }, place.surface);
        let counting = Style { stencil: Some(Stencil::Count), ..Style::default() };
        recorder.triangles(counting, ink, to_plane, &mesh.points, &mesh.indices);
        let stencil = Some(if rule == FillRule::EvenOdd { Stencil::Odd } else { Stencil::NonZero });
        recorder.rect(Style { stencil, ..style }, ink, Affine::IDENTITY, place.needed);
        recorder.enter(place.stage, None);
    }
}
