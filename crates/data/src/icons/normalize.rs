//! From an icon's SVG to a flat list of painted shapes. Unlike usvg, this keeps circles, rectangles and arcs.

use inkloom_library::drawing::{Geometry, Paint, Shape, Stroke};
use inkloom_library::{Color, Drawing};
use kurbo::{Affine, Cap, Join, Point, Rect, Size, Vec2};
use roxmltree::{Document, Node};

use super::path;

/// Nesting of groups and references that is followed. Icons need three or four, and a reference may be a cycle.
const MAX_DEPTH: usize = 12;

/// Per cent of opacity under which a shape is not worth its place in the layers.
const MIN_OPACITY: u8 = 4;

/// The drawing in `document`, without its invisible shapes; none if it is animated or has other kinds of element.
pub fn normalize(document: &Document) -> Option<Drawing> {
    let root = document.root_element();
    let view: svgtypes::ViewBox = root.attribute("viewBox")?.parse().ok()?;
    let is_animation =
        |node: Node| matches!(node.tag_name().name(), "animate" | "animateTransform" | "animateMotion" | "set");
    if document.descendants().any(is_animation) {
        return None;
    }
    let mut shapes = Vec::new();
    collect(&mut vec![root], Affine::translate((-view.x, -view.y)), &mut shapes)?;
    Some(Drawing { size: Size::new(view.w, view.h), decimals: 3, shapes })
}

/// Adds the shapes of the last element of `chain`, which inherits from those before it.
fn collect(chain: &mut Vec<Node>, outer: Affine, shapes: &mut Vec<Shape>) -> Option<()> {
    let node = *chain.last().filter(|_| chain.len() <= MAX_DEPTH)?;
    let own: svgtypes::Transform = node.attribute("transform").map_or(Ok(Default::default()), str::parse).ok()?;
    let mut transform = outer * Affine::new([own.a, own.b, own.c, own.d, own.e, own.f]);
    let children = match node.tag_name().name() {
        "defs" | "clipPath" | "mask" | "filter" | "linearGradient" | "radialGradient" | "symbol" | "title" => {
            Vec::new()
        }
        "svg" | "g" => node.children().filter(Node::is_element).collect(),
        "use" => {
            transform *= Affine::translate(point(node, "x", "y").to_vec2());
            vec![element_with_id(node, node.attribute("href")?.strip_prefix('#')?)?]
        }
        _ => {
            let paint = paint(chain, transform.determinant().abs().sqrt())?;
            let geometry = path::transform(geometry(node)?, transform);
            let is_visible = (paint.fill.is_some() || paint.stroke.is_some()) && paint.opacity >= MIN_OPACITY;
            shapes.extend(is_visible.then_some(Shape::new(geometry, paint)));
            Vec::new()
        }
    };
    for child in children {
        chain.push(child);
        collect(chain, transform, shapes)?;
        chain.pop();
    }
    Some(())
}

fn element_with_id<'a, 'input>(near: Node<'a, 'input>, id: &str) -> Option<Node<'a, 'input>> {
    near.document().descendants().find(|node| node.attribute("id") == Some(id))
}

fn number(node: Node, name: &str) -> Option<f64> {
    node.attribute(name)?.parse().ok()
}

fn point(node: Node, x: &str, y: &str) -> Point {
    Point::new(number(node, x).unwrap_or(0.0), number(node, y).unwrap_or(0.0))
}

fn geometry(node: Node) -> Option<Geometry> {
    let ellipse =
        |x, y| Some(Geometry::Ellipse(point(node, "cx", "cy"), Vec2::new(number(node, x)?, number(node, y)?)));
    match node.tag_name().name() {
        "path" => path::parse(node.attribute("d")?).map(Geometry::Path),
        "line" => Some(Geometry::from_bezier(kurbo::Shape::path_elements(
            &kurbo::Line::new(point(node, "x1", "y1"), point(node, "x2", "y2")),
            0.0,
        ))),
        "circle" => ellipse("r", "r"),
        "ellipse" => ellipse("rx", "ry"),
        "rect" => {
            let size = Size::new(number(node, "width")?, number(node, "height")?);
            let radius = number(node, "rx").or_else(|| number(node, "ry")).unwrap_or(0.0).min(size.min_side() / 2.0);
            Some(Geometry::Rectangle(Rect::from_origin_size(point(node, "x", "y"), size), radius))
        }
        _ => None,
    }
}

fn paint(chain: &[Node], scale: f64) -> Option<Paint> {
    let inherited = |name: &str| chain.iter().rev().find_map(|node| node.attribute(name));
    let amount = |name: &str| inherited(name).map_or(Some(1.0), |text| text.parse::<f64>().ok());
    let fill = ink(chain[0], inherited("fill").unwrap_or("black"))?;
    let line = ink(chain[0], inherited("stroke").unwrap_or("none"))?;
    let width = (amount("stroke-width")? * scale) as f32;
    let cap = match inherited("stroke-linecap") {
        Some("round") => Cap::Round,
        Some("square") => Cap::Square,
        _ => Cap::Butt,
    };
    let join = match inherited("stroke-linejoin") {
        Some("round") => Join::Round,
        Some("bevel") => Join::Bevel,
        _ => Join::Miter,
    };
    let own_opacity = match (fill, line) {
        (Some((_, alpha)), _) => alpha * amount("fill-opacity")?,
        (_, Some((_, alpha))) => alpha * amount("stroke-opacity")?,
        _ => 0.0,
    };
    let opacity = own_opacity * chain.iter().filter_map(|&node| number(node, "opacity")).product::<f64>();
    Some(Paint {
        gradient: None,
        fill: fill.map(|(color, _)| color),
        even_odd: fill.is_some() && inherited("fill-rule") == Some("evenodd"),
        stroke: line.filter(|_| width > 0.0).map(|(color, _)| Stroke { color, width, cap, join }),
        opacity: (opacity * 100.0).round() as u8,
    })
}

/// A paint as a colour and its alpha, or as no ink; none if it cannot be read.
fn ink(root: Node, text: &str) -> Option<Option<(Color, f64)>> {
    match svgtypes::Paint::from_str(text).ok()? {
        svgtypes::Paint::None => Some(None),
        svgtypes::Paint::CurrentColor => Some(Some((Color::BLACK, 1.0))),
        svgtypes::Paint::Color(color) => Some(Some((color.into(), f64::from(color.alpha) / 255.0))),
        svgtypes::Paint::FuncIRI(id, _) => mean_of_gradient(element_with_id(root, id)?).map(Some),
        _ => None,
    }
}

/// The flat colour that stands in for a gradient: its mean along its length.
fn mean_of_gradient(gradient: Node) -> Option<(Color, f64)> {
    let stop = |node: Node| {
        let color: svgtypes::Color = node.attribute("stop-color").unwrap_or("black").parse().ok()?;
        Some((number(node, "offset").unwrap_or(0.0), Color::from(color), number(node, "stop-opacity").unwrap_or(1.0)))
    };
    let stops: Vec<_> = gradient.children().filter(Node::is_element).map(stop).collect::<Option<_>>()?;
    let (mut sum, mut alpha) = ([0.0; 3], 0.0);
    for (at, &(offset, color, opacity)) in stops.iter().enumerate() {
        let from = at.checked_sub(1).map_or(0.0, |before| (stops[before].0 + offset) / 2.0);
        let to = stops.get(at + 1).map_or(1.0, |after| (after.0 + offset) / 2.0);
        let weight = (to - from) * opacity;
        sum = std::array::from_fn(|channel| sum[channel] + weight * f64::from(color.0[channel]));
        alpha += weight;
    }
    Some((Color(sum.map(|channel| (channel / alpha).round() as u8)), alpha))
}
