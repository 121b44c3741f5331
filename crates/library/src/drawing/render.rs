//! Small pictures of a drawing, for measuring it.

use kurbo::{BezPath, Cap, Join, PathEl, Rect};
use resvg::tiny_skia::{
    self, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, PathBuilder, Pixmap, RadialGradient, Shader,
    SpreadMode, Transform,
};

use super::{Drawing, Gradient};
use crate::Color;

impl Drawing {
    /// The part of the drawing in `view`, centred in a square of `side` pixels: premultiplied RGBA, row by row.
    pub fn render(&self, view: Rect, side: usize) -> Vec<[u8; 4]> {
        let Some(mut pixmap) = Pixmap::new(side as u32, side as u32) else { return Vec::new() };
        let (center, half) = (view.center(), side as f32 / 2.0);
        let scale = (side as f64 / view.size().max_side()) as f32;
        let transform = Transform::from_translate(-center.x as f32, -center.y as f32);
        let transform = transform.post_scale(scale, scale).post_translate(half, half);
        for shape in &self.shapes {
            let Some(path) = skia_path(&shape.geometry.to_path()) else { continue };
            let ink = |color, gradient| skia_paint(color, gradient, shape.paint.opacity);
            if let Some(color) = shape.paint.fill {
                let rule = if shape.paint.even_odd { FillRule::EvenOdd } else { FillRule::Winding };
                pixmap.fill_path(&path, &ink(color, shape.paint.gradient), rule, transform, None);
            }
            if let Some(stroke) = shape.paint.stroke {
                pixmap.stroke_path(&path, &ink(stroke.color, None), &skia_stroke(stroke), transform, None);
            }
        }
        pixmap.data().as_chunks().0.to_vec()
    }
}

fn skia_paint(color: Color, gradient: Option<Gradient>, opacity: u8) -> tiny_skia::Paint<'static> {
    let alpha = (f32::from(opacity) * 2.55).round() as u8;
    let ink = |Color([red, green, blue]): Color| tiny_skia::Color::from_rgba8(red, green, blue, alpha);
    let blend = gradient.and_then(|Gradient { is_radial, ends, last }| {
        let [from, to] = ends.map(|end| tiny_skia::Point::from_xy(end.x as f32, end.y as f32));
        let stops = vec![GradientStop::new(0.0, ink(color)), GradientStop::new(1.0, ink(last))];
        match is_radial {
            true => {
                RadialGradient::new(from, 0.0, from, from.distance(to), stops, SpreadMode::Pad, Transform::identity())
            }
            false => LinearGradient::new(from, to, stops, SpreadMode::Pad, Transform::identity()),
        }
    });
    tiny_skia::Paint { shader: blend.unwrap_or(Shader::SolidColor(ink(color))), ..Default::default() }
}

fn skia_stroke(stroke: super::Stroke) -> tiny_skia::Stroke {
    let line_cap = match stroke.cap {
        Cap::Butt => LineCap::Butt,
        Cap::Round => LineCap::Round,
        Cap::Square => LineCap::Square,
    };
    let line_join = match stroke.join {
        Join::Miter => LineJoin::Miter,
        Join::Round => LineJoin::Round,
        Join::Bevel => LineJoin::Bevel,
    };
    tiny_skia::Stroke { width: stroke.width, line_cap, line_join, ..Default::default() }
}

fn skia_path(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in path {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
