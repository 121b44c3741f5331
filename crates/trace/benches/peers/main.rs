//! Traces icons of the library with Inkloom and with VTracer, and compares each result with the drawing it came from.
//! The argument `structure` leaves the comparison out.

#[path = "../../tests/trace/pictures.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod pictures;
mod structure;

use std::time::Instant;

use image::RgbaImage;
use inkloom_library::drawing::{Geometry, Gradient, Segment, with_starts};
use inkloom_library::{Color, Drawing, Library, Style};
use pictures::*;
use resvg::usvg::{Node, Tree};
use vtracer::{Clustering, ColorImage, Config, Hierarchical};

/// Icons of each kind in the comparison, and in the measures of structure.
const COMPARED: usize = 24;
const SURVEYED: usize = 200;

/// One exact match must not dominate a mean. In decibels.
const BEST_PSNR: f64 = 50.0;

type Form = fn(&str) -> RgbaImage;
type Tracer = fn(&RgbaImage) -> (String, Option<usize>);

const FORMS: [(&str, Form); 6] = [
    ("384 px", |svg| on_white(&draw(svg, 384))),
    ("384 px, alpha", |svg| draw(svg, 384)),
    ("384 px, JPEG", |svg| compressed(&draw(svg, 384))),
    ("96 px", |svg| on_white(&draw(svg, 96))),
    ("48 px", |svg| on_white(&draw(svg, 48))),
    ("24 px", |svg| on_white(&draw(svg, 24))),
];

const TRACERS: [(&str, Tracer); 3] = [
    ("Inkloom", |picture| {
        let drawing = traced(picture);
        (drawing.to_svg(), Some(drawing.segment_count()))
    }),
    ("VTracer", |picture| (vtracer(picture, &Config::default()), None)),
    ("VTracer, watershed", |picture| {
        let (clustering, hierarchical) = (Clustering::Watershed, Hierarchical::Cutout);
        (vtracer(picture, &Config { clustering, hierarchical, simplify: Some(1.0), ..Config::default() }), None)
    }),
];

fn main() {
    let is_stroked = |icon: &Drawing| icon.shapes.iter().all(|shape| shape.paint.fill.is_none());
    let (strokes, flat) = (icons(Style::Outline, is_stroked), icons(Style::Flat, |_| true));
    let solid = icons(Style::Solid, |icon| icon.stroke_width().is_none());
    let shaded: Vec<Drawing> = solid.iter().rev().enumerate().map(|(number, icon)| shaded(icon, number)).collect();

    let cases: Vec<&Drawing> = [&strokes, &solid, &flat, &shaded]
        .iter()
        .flat_map(|kind| kind.iter().step_by(SURVEYED / COMPARED).take(COMPARED))
        .collect();
    let originals: Vec<(String, RgbaImage)> =
        cases.iter().map(|icon| icon.to_svg(None)).map(|svg| (svg.clone(), on_white(&draw(&svg, 384)))).collect();
    let is_compared = !std::env::args().any(|argument| argument == "structure");
    for (form, make) in FORMS.into_iter().filter(|_| is_compared) {
        let pictures: Vec<RgbaImage> = originals.iter().map(|(svg, _)| make(svg)).collect();
        for (name, tracer) in TRACERS {
            let (mut psnrs, mut ratios, mut times) = (0.0, Vec::new(), Vec::new());
            for ((icon, (_, truth)), picture) in cases.iter().zip(&originals).zip(&pictures) {
                let start = Instant::now();
                let (svg, count) = tracer(picture);
                times.push(start.elapsed().as_secs_f64() * 1e3);
                psnrs += psnr(&on_white(&draw(&svg, 384)), truth).min(BEST_PSNR);
                ratios.push(count.unwrap_or_else(|| bezier_count(&svg)) as f64 / segment_count(icon) as f64);
            }
            println!(
                "peers, {form}, {name}: {:.1} dB, {:.2} times the segments, {:.1} ms",
                psnrs / cases.len() as f64,
                median(ratios),
                median(times)
            );
        }
    }
    structure::report(&strokes, &flat, &shaded);
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Square icons of `style` from all over the library.
fn icons(style: Style, suits: impl Fn(&Drawing) -> bool) -> Vec<Drawing> {
    /// A prime, so that steps of it visit every icon once.
    const STRIDE: usize = 7919;
    let library = Library::embedded();
    let all = (0..library.icon_count()).filter_map(|number| library.icon(number * STRIDE % library.icon_count()));
    let is_wanted = |icon: &Drawing| icon.size.width == icon.size.height && suits(icon);
    all.filter(|icon| icon.style == style).map(|icon| icon.drawing).filter(is_wanted).take(SURVEYED).collect()
}

/// `icon` in a gradient of two colours, which is radial for every second `number`.
fn shaded(icon: &Drawing, number: usize) -> Drawing {
    const COLORS: [u32; 7] = [0xf9_7316, 0x0e_a5e9, 0x5b_4df2, 0x22_c55e, 0xec_4899, 0xfa_cc15, 0x1e_293b];
    let [first, last] = [number, number + 1 + number / 7 % 6].map(|at| Color::from_hex(COLORS[at % COLORS.len()]));
    let (center, reach) = (icon.size.to_rect().center(), kurbo::Vec2::from_angle(number as f64) * icon.side());
    let gradient = Gradient { is_radial: number % 2 == 1, ends: [center - 0.3 * reach, center + 0.45 * reach], last };
    let mut shaded = icon.clone();
    for shape in &mut shaded.shapes {
        (shape.paint.fill, shape.paint.gradient) = (Some(first), Some(gradient));
    }
    shaded
}

fn vtracer(picture: &RgbaImage, config: &Config) -> String {
    let image =
        ColorImage { pixels: picture.to_vec(), width: picture.width() as usize, height: picture.height() as usize };
    config.build().and_then(|pipeline| pipeline.to_svg(&image)).expect("VTracer takes any picture")
}

/// The lines and curves of an SVG that has no arcs.
fn bezier_count(svg: &str) -> usize {
    fn within(group: &resvg::usvg::Group) -> usize {
        let count = |node: &Node| match node {
            Node::Group(group) => within(group),
            Node::Path(path) => {
                use resvg::tiny_skia::PathSegment::{Close, MoveTo};
                path.data().segments().filter(|segment| !matches!(segment, MoveTo(_) | Close)).count()
            }
            _ => 0,
        };
        group.children().iter().map(count).sum()
    }
    within(Tree::from_str(svg, &Default::default(), &Default::default()).expect("the SVG is valid").root())
}

/// The lines, arcs and curves that the artist drew, counted as the tracer counts its own.
fn segment_count(icon: &Drawing) -> usize {
    let count = |geometry: &Geometry| match geometry {
        Geometry::Path(segments) => {
            let mut start = kurbo::Point::ZERO;
            let is_drawn = |&(from, segment): &(kurbo::Point, Segment)| match segment {
                Segment::Move(to) => {
                    start = to;
                    false
                }
                _ => segment.end().unwrap_or(start) != from,
            };
            with_starts(segments).filter(is_drawn).count()
        }
        Geometry::Rectangle(_, radius) if *radius > 0.0 => 8,
        Geometry::Ellipse(..) | Geometry::Rectangle(..) => 4,
    };
    icon.shapes.iter().map(|shape| count(&shape.geometry)).sum::<usize>().max(1)
}
