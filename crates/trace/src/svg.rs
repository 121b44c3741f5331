//! A drawing as SVG text.

use inkloom_geometry::{Form, Outline, Primitive, number};
use kurbo::{Cap, Join, Point, Vec2};

use crate::drawing::{Drawing, Paint, Rgba, Shape, Stroke};
use crate::ramp::{Ramp, Sweep};

/// Decimal places of a coordinate. Edges are measured to a few hundredths of a pixel at best.
const DECIMALS: usize = 2;

/// Decimal places of a share: an opacity or a stop's position.
const SHARE_DECIMALS: usize = 3;

impl Drawing {
    /// The drawing as a standalone SVG of the picture's size, with one element for each shape.
    pub fn to_svg(&self) -> String {
        let Self { width, height, shapes, is_crisp } = self;
        let (mut ramps, mut body) = (Vec::new(), String::new());
        for run in shapes.chunk_by(|left, right| left.group == right.group) {
            let is_group = run[0].group != 0 && run.len() > 1;
            let indent = if is_group { "    " } else { "  " };
            let elements: String =
                run.iter().map(|shape| format!("{indent}{}\n", element(shape, &mut ramps))).collect();
            body += &if is_group { format!("  <g>\n{elements}  </g>\n") } else { elements };
        }
        let gradients: String = ramps.iter().enumerate().map(|(index, ramp)| gradient(ramp, index)).collect();
        let definitions = if ramps.is_empty() { gradients } else { format!("  <defs>\n{gradients}  </defs>\n") };
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        let crisp = if *is_crisp { r#" shape-rendering="crispEdges""# } else { "" };
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}{crisp}>\n{definitions}{body}</svg>\n")
    }
}

fn attributes<const N: usize>(values: [(&str, f64); N]) -> String {
    values.iter().map(|(name, value)| format!(r#" {name}="{}""#, number(*value, DECIMALS))).collect()
}

/// The element for `shape`. Its gradients are added to `ramps`.
fn element<'a>(shape: &'a Shape, ramps: &mut Vec<&'a Ramp<Rgba>>) -> String {
    let mut style = shape.fill.as_ref().map_or(r#" fill="none""#.to_owned(), |fill| paint("fill", fill, ramps));
    if shape.is_even_odd {
        style += r#" fill-rule="evenodd""#;
    }
    if let Some(Stroke { paint: ink, width, cap, join }) = &shape.stroke {
        style += &(paint("stroke", ink, ramps) + &attributes([("stroke-width", *width)]));
        style += match cap {
            Cap::Butt => "",
            Cap::Round => r#" stroke-linecap="round""#,
            Cap::Square => r#" stroke-linecap="square""#,
        };
        style += match join {
            Join::Miter => "",
            Join::Round => r#" stroke-linejoin="round""#,
            Join::Bevel => r#" stroke-linejoin="bevel""#,
        };
    }
    let has_gradient = shape.paints().any(|paint| matches!(paint, Paint::Gradient(_)));
    let whole = match &shape.outlines[..] {
        [Outline::Primitive(primitive) | Outline::Hole(primitive)] => whole(primitive, has_gradient),
        _ => None,
    };
    let (tag, geometry) = whole.unwrap_or_else(|| {
        let data: String = shape.outlines.iter().map(|outline| outline.to_chain().path_data(DECIMALS)).collect();
        ("path", format!(r#" d="{data}""#))
    });
    format!("<{tag}{style}{geometry}/>")
}

/// The tag and the geometry of a primitive. There is none for one that must be turned if its gradient would turn too.
fn whole(primitive: &Primitive, has_gradient: bool) -> Option<(&'static str, String)> {
    let Primitive { form, center: Point { x, y }, half, angle } = *primitive;
    let (tag, geometry) = match form {
        Form::Circle => return Some(("circle", attributes([("cx", x), ("cy", y), ("r", half.x)]))),
        Form::Polygon(_) => {
            let corners = primitive.to_chain().pieces.into_iter().map(|side| side.from);
            let corners: Vec<_> =
                corners.map(|at| [at.x, at.y].map(|value| number(value, DECIMALS)).join(",")).collect();
            return Some(("polygon", format!(r#" points="{}""#, corners.join(" "))));
        }
        Form::Ellipse => ("ellipse", attributes([("cx", x), ("cy", y), ("rx", half.x), ("ry", half.y)])),
        Form::Rectangle(radius) => {
            let sides =
                attributes([("x", x - half.x), ("y", y - half.y), ("width", 2.0 * half.x), ("height", 2.0 * half.y)]);
            ("rect", if radius >= 0.01 { sides + &attributes([("rx", radius)]) } else { sides })
        }
    };
    if angle == 0.0 {
        return Some((tag, geometry));
    }
    let turn = [angle.to_degrees(), x, y].map(|value| number(value, DECIMALS)).join(" ");
    (!has_gradient).then(|| (tag, format!(r#"{geometry} transform="rotate({turn})""#)))
}

fn paint<'a>(property: &str, paint: &'a Paint, ramps: &mut Vec<&'a Ramp<Rgba>>) -> String {
    match paint {
        Paint::Flat(flat) => color(property, &format!("{property}-opacity"), *flat),
        Paint::Gradient(ramp) => {
            let index = ramps.iter().position(|other| *other == ramp).unwrap_or(ramps.len());
            ramps.extend((index == ramps.len()).then_some(ramp));
            format!(r#" {property}="url(#{})""#, id(index))
        }
    }
}

fn color(property: &str, opacity_property: &str, color: Rgba) -> String {
    let Rgba { red, green, blue, alpha } = color;
    let opaque = format!(r##" {property}="#{red:02x}{green:02x}{blue:02x}""##);
    let opacity = number(f64::from(alpha) / 255.0, SHARE_DECIMALS);
    if color.is_opaque() { opaque } else { format!(r#"{opaque} {opacity_property}="{opacity}""#) }
}

fn id(index: usize) -> String {
    format!("gradient{}", index + 1)
}

fn gradient(Ramp { sweep, to_unit, stops }: &Ramp<Rgba>, index: usize) -> String {
    /// How far from a circle an ellipse may be, as a share of its size, and be written as one.
    const ROUND: f64 = 1e-6;
    let from_unit = to_unit.inverse();
    let ([a, b, c, d, ..], start) = (from_unit.as_coeffs(), from_unit * Point::ZERO);
    let (along, across) = (Vec2::new(a, b), Vec2::new(c, d));
    let (tag, geometry) = match sweep {
        Sweep::Linear => {
            let end = start + along;
            ("linearGradient", attributes([("x1", start.x), ("y1", start.y), ("x2", end.x), ("y2", end.y)]))
        }
        Sweep::Radial if (along.turn_90() - across).length() < ROUND * along.length() => {
            ("radialGradient", attributes([("cx", start.x), ("cy", start.y), ("r", along.length())]))
        }
        Sweep::Radial => {
            let matrix = from_unit.as_coeffs().map(|value| number(value, DECIMALS)).join(" ");
            ("radialGradient", format!(r#" cx="0" cy="0" r="1" gradientTransform="matrix({matrix})""#))
        }
    };
    let stop = |&(position, stop): &(f32, Rgba)| {
        let offset = number(position.into(), SHARE_DECIMALS);
        format!("      <stop offset=\"{offset}\"{}/>\n", color("stop-color", "stop-opacity", stop))
    };
    let stops: String = stops.iter().map(stop).collect();
    format!("    <{tag} id=\"{}\" gradientUnits=\"userSpaceOnUse\"{geometry}>\n{stops}    </{tag}>\n", id(index))
}
