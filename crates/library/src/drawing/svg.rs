//! A drawing as a standalone SVG file: one element a shape, each with its own paint and credit.

use inkloom_document::NAMESPACE;
use inkloom_geometry::number;
use kurbo::{Cap, Join, Point};

use super::{Drawing, Geometry, Gradient, Paint, Segment, Shape, with_starts};
use crate::IconSet;

/// Decimal places of a stroke's width.
const WIDTH_DECIMALS: usize = 3;

impl Drawing {
    /// The drawing as SVG, with every shape credited to `set` if it comes from one.
    pub fn to_svg(&self, set: Option<&IconSet>) -> String {
        let decimals = usize::from(self.decimals);
        let (width, height) = (number(self.size.width, decimals), number(self.size.height, decimals));
        let credit = set.map(|set| format!(r#" inkloom:set="{}" inkloom:license="{}""#, set.id, set.license));
        let credit = credit.unwrap_or_default();
        let (mut body, mut gradients) = (String::new(), 0);
        for run in self.runs() {
            let (open, indent, close) =
                if run[0].group == 0 { ("", "  ", "") } else { ("  <g>\n", "    ", "  </g>\n") };
            body += open;
            for Shape { geometry, paint, .. } in run {
                let mut fill = paint.fill.map_or("none".to_owned(), |color| color.to_string());
                if let Some(gradient) = paint.gradient {
                    gradients += 1;
                    let id = format!("gradient-{gradients}");
                    body += &format!("{indent}{}\n", gradient_element(&id, &fill, gradient, decimals));
                    fill = format!("url(#{id})");
                }
                body +=
                    &format!("{indent}<{} {}{credit}/>\n", element(geometry, decimals), paint_attributes(paint, fill));
            }
            body += close;
        }
        let namespaces = format!(r#"xmlns="http://www.w3.org/2000/svg" xmlns:inkloom="{NAMESPACE}""#);
        format!("<svg {namespaces} viewBox=\"0 0 {width} {height}\">\n{body}</svg>\n")
    }
}

/// The start of a tag: its name and its numbers.
fn tag(name: &str, values: &[(&str, f64)], decimals: usize) -> String {
    let attributes = values.iter().map(|&(key, value)| format!(r#" {key}="{}""#, number(value, decimals)));
    format!("{name}{}", attributes.collect::<String>())
}

fn gradient_element(
    id: &str,
    first: &str,
    Gradient { is_radial, ends: [from, to], last }: Gradient,
    decimals: usize,
) -> String {
    let (name, values): (_, &[_]) = match is_radial {
        true => ("radialGradient", &[("cx", from.x), ("cy", from.y), ("r", from.distance(to))]),
        false => ("linearGradient", &[("x1", from.x), ("y1", from.y), ("x2", to.x), ("y2", to.y)]),
    };
    let stops = format!(r#"<stop stop-color="{first}"/><stop offset="1" stop-color="{last}"/>"#);
    format!(r#"<{} id="{id}" gradientUnits="userSpaceOnUse">{stops}</{name}>"#, tag(name, values, decimals))
}

/// The element's name and the attributes of its outline.
fn element(geometry: &Geometry, decimals: usize) -> String {
    let with = |name: &str, values: &[(&str, f64)]| tag(name, values, decimals);
    match *geometry {
        Geometry::Path(ref segments) => format!(r#"path d="{}""#, path_data(segments, decimals)),
        Geometry::Ellipse(Point { x, y }, radii) if radii.x == radii.y => {
            with("circle", &[("cx", x), ("cy", y), ("r", radii.x)])
        }
        Geometry::Ellipse(Point { x, y }, radii) => {
            with("ellipse", &[("cx", x), ("cy", y), ("rx", radii.x), ("ry", radii.y)])
        }
        Geometry::Rectangle(rect, radius) => {
            let mut values = vec![("x", rect.x0), ("y", rect.y0), ("width", rect.width()), ("height", rect.height())];
            values.extend((radius > 0.0).then_some(("rx", radius)));
            with("rect", &values)
        }
    }
}

/// Path data that keeps arcs as arcs, which a `BezPath` cannot.
fn path_data(segments: &[Segment], decimals: usize) -> String {
    let commands = with_starts(segments).map(|(from, segment)| {
        let (letter, values) = match segment {
            Segment::Move(to) => ('M', vec![to.x, to.y]),
            Segment::Line(to) if to.y == from.y => ('H', vec![to.x]),
            Segment::Line(to) if to.x == from.x => ('V', vec![to.y]),
            Segment::Line(to) => ('L', vec![to.x, to.y]),
            Segment::Quadratic(control, to) => ('Q', vec![control.x, control.y, to.x, to.y]),
            Segment::Cubic(first, second, to) => ('C', vec![first.x, first.y, second.x, second.y, to.x, to.y]),
            Segment::Arc { radii, rotation, large, sweep, to } => {
                ('A', vec![radii.x, radii.y, rotation, large.into(), sweep.into(), to.x, to.y])
            }
            Segment::Close => ('Z', Vec::new()),
        };
        let values: Vec<_> = values.into_iter().map(|value| number(value, decimals)).collect();
        format!("{letter}{}", values.join(" "))
    });
    commands.collect()
}

fn paint_attributes(paint: &Paint, fill: String) -> String {
    let mut attributes = vec![("fill", fill)];
    attributes.extend(paint.even_odd.then(|| ("fill-rule", "evenodd".to_owned())));
    if let Some(stroke) = paint.stroke {
        attributes.push(("stroke", stroke.color.to_string()));
        attributes.push(("stroke-width", number(stroke.width.into(), WIDTH_DECIMALS)));
        let cap = match stroke.cap {
            Cap::Butt => None,
            Cap::Round => Some("round"),
            Cap::Square => Some("square"),
        };
        let join = match stroke.join {
            Join::Miter => None,
            Join::Round => Some("round"),
            Join::Bevel => Some("bevel"),
        };
        attributes.extend(cap.map(|cap| ("stroke-linecap", cap.to_owned())));
        attributes.extend(join.map(|join| ("stroke-linejoin", join.to_owned())));
    }
    attributes.extend((paint.opacity < 100).then(|| ("opacity", number(f64::from(paint.opacity) / 100.0, 2))));
    attributes.iter().map(|(name, value)| format!(r#"{name}="{value}""#)).collect::<Vec<_>>().join(" ")
}
