//! The tracer's shapes and a drawing's, each as the other.

use inkloom_geometry::{Form, Outline, Primitive};
use inkloom_library::Color;
use inkloom_library::drawing::{Geometry, Paint, Shape, Stroke};
use inkloom_trace as trace;
use kurbo::Rect;

use super::chain::{chains, segments};

/// `shape` as the tracer fits it. A gradient counts as its first colour.
pub fn to_traced(Shape { geometry, paint, .. }: &Shape) -> trace::Shape {
    let outlines = match *geometry {
        Geometry::Path(ref path) => chains(path, paint.stroke.is_some()).into_iter().map(Outline::Chain).collect(),
        Geometry::Rectangle(rect, radius) => vec![Outline::Primitive(Primitive::rectangle(rect.abs(), radius))],
        Geometry::Ellipse(center, half) => {
            let form = if half.x == half.y { Form::Circle } else { Form::Ellipse };
            vec![Outline::Primitive(Primitive { form, center, half, angle: 0.0 })]
        }
    };
    let alpha = (f32::from(paint.opacity) * 2.55).round() as u8;
    let flat = |Color([red, green, blue])| trace::Paint::Flat(trace::Rgba { red, green, blue, alpha });
    let stroke =
        |Stroke { color, width, cap, join }| trace::Stroke { paint: flat(color), width: width.into(), cap, join };
    trace::Shape {
        outlines,
        fill: paint.fill.map(flat),
        is_even_odd: paint.even_odd,
        stroke: paint.stroke.map(stroke),
        group: 0,
    }
}

/// A shape of the tracer's, with its numbers rounded to multiples of `step`. Its paints must be flat.
pub fn from_traced(shape: &trace::Shape, step: f64) -> Shape {
    let geometry = match shape.outlines[..] {
        [Outline::Primitive(Primitive { form: Form::Circle | Form::Ellipse, center, half, angle: 0.0 })] => {
            Geometry::Ellipse(center, half)
        }
        [Outline::Primitive(Primitive { form: Form::Rectangle(radius), center, half, angle: 0.0 })] => {
            Geometry::Rectangle(
                Rect::from_points(center - half, center + half),
                if radius < step { 0.0 } else { radius },
            )
        }
        _ => Geometry::Path(shape.outlines.iter().flat_map(|outline| segments(&outline.to_chain(), step)).collect()),
    };
    let flat = |paint: &trace::Paint| if let trace::Paint::Flat(color) = paint { Some(*color) } else { None };
    let color =
        |paint| flat(paint).map_or(Color::BLACK, |trace::Rgba { red, green, blue, .. }| Color([red, green, blue]));
    let stroke = shape.stroke.as_ref().map(|&trace::Stroke { ref paint, width, cap, join }| Stroke {
        color: color(paint),
        width: width as f32,
        cap,
        join,
    });
    let opacity = shape.paints().find_map(flat).map_or(100, |flat| (f32::from(flat.alpha) / 2.55).round() as u8);
    Shape::new(
        geometry,
        Paint { fill: shape.fill.as_ref().map(color), even_odd: shape.is_even_odd, stroke, opacity, gradient: None },
    )
}
