//! A designer's own folder of icons, as a corpus.

use std::path::Path;

use inkloom_document::scene::{to_affine, to_outline};
use inkloom_document::{Disk, SvgFile, usvg};
use inkloom_library::corpus::{Corpus, GRID, Icon, Kind, Set, Split, Subject};
use inkloom_library::drawing::{Geometry, Gradient, Paint, Shape, Stroke};
use inkloom_library::{Color, Drawing, IconSet, split_words};
use kurbo::{Affine, Cap, Join, Point, Size};

use crate::DuetError;

/// Words in a file's name that say nothing of what it shows.
const NOT_SUBJECTS: [&str; 8] = ["ic", "icon", "icons", "px", "outline", "outlined", "filled", "solid"];

/// Every SVG in `folder`, named by its file. Fills, strokes and outermost groups are read; clips, masks, filters
/// and images are not. An icon of one colour is learned in black, and a gradient by its two ends. Blank files are left out.
pub fn read_folder(folder: &Path) -> Result<Corpus, DuetError> {
    let entries = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<std::path::PathBuf> = entries.map_err(DuetError::at(folder))?;
    let has = |file: &Path, ending| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    // macOS leaves a hidden twin of each file on other systems' disks.
    let is_hidden = |file: &Path| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    files.retain(|file| (has(file, "svg") || has(file, "svgz")) && !is_hidden(file));
    files.sort();

    let own = Set { credit: IconSet::default(), family: String::new(), split: Split::Train };
    let mut corpus = Corpus { sets: vec![own], ..Corpus::default() };
    for file in files {
        let drawing = read(&file)?;
        let Some(style) = drawing.style() else { continue };
        let mut words = split_words(&file.file_stem().unwrap_or_default().to_string_lossy());
        words.retain(|word| {
            !NOT_SUBJECTS.contains(&word.as_str()) && !word.starts_with(|first: char| first.is_ascii_digit())
        });
        let subject = corpus.subjects.len();
        corpus.subjects.push(Subject { name: words.join(" "), tags: Vec::new(), kind: Kind::Thing, families: 1 });
        corpus.icons.push(Icon { name: words.join("-"), set: 0, subject, style, weight: 1.0, drawing });
    }
    if corpus.icons.is_empty() { Err(DuetError::EmptyFolder(folder.to_owned())) } else { Ok(corpus) }
}

fn read(file: &Path) -> Result<Drawing, DuetError> {
    let bytes = std::fs::read(file).map_err(DuetError::at(file))?;
    let document = SvgFile::from_bytes(bytes).map_err(DuetError::at(file))?.document;
    let (tree, _) = document.to_usvg(&Disk::default()).map_err(DuetError::at(file))?;
    let size = Size::new(tree.size().width().into(), tree.size().height().into());
    let mut drawing = Drawing { size, decimals: 1, shapes: Vec::new() };
    // A group around everything, such as the one for the view box, parts nothing from anything.
    let (mut top, mut opacity) = (tree.root(), 1.0);
    while let [usvg::Node::Group(only)] = top.children() {
        (top, opacity) = (only, opacity * only.opacity().get());
    }
    for (group, node) in (1..=u16::MAX).zip(top.children()) {
        let mut shapes = Vec::new();
        collect(node, opacity, &mut shapes);
        let group = if shapes.len() > 1 { group } else { 0 };
        drawing.shapes.extend(shapes.into_iter().map(|shape| Shape { group, ..shape }));
    }
    let first = drawing.colors().next();
    if drawing.colors().all(|color| Some(color) == first) {
        drawing.colors_mut().for_each(|color| *color = Color::BLACK);
    }
    Ok(drawing.on_square(GRID))
}

fn collect(node: &usvg::Node, opacity: f32, shapes: &mut Vec<Shape>) {
    match node {
        usvg::Node::Group(group) => {
            group.children().iter().for_each(|child| collect(child, opacity * group.opacity().get(), shapes));
        }
        usvg::Node::Path(path) if path.is_visible() => shapes.extend(shape(path, opacity)),
        _ => {}
    }
}

fn shape(path: &usvg::Path, opacity: f32) -> Option<Shape> {
    let transform = to_affine(path.abs_transform());
    let stroke = path.stroke().and_then(|stroke| {
        let cap = match stroke.linecap() {
            usvg::LineCap::Butt => Cap::Butt,
            usvg::LineCap::Round => Cap::Round,
            usvg::LineCap::Square => Cap::Square,
        };
        let join = match stroke.linejoin() {
            usvg::LineJoin::Round => Join::Round,
            usvg::LineJoin::Bevel => Join::Bevel,
            _ => Join::Miter,
        };
        let width = stroke.width().get() * transform.determinant().abs().sqrt() as f32;
        Some(Stroke { color: color(stroke.paint())?, width, cap, join })
    });
    let own_opacity = path.fill().map(usvg::Fill::opacity).or(path.stroke().map(usvg::Stroke::opacity))?;
    let paint = Paint {
        fill: path.fill().and_then(|fill| color(fill.paint())),
        even_odd: path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd),
        stroke,
        gradient: path.fill().and_then(|fill| gradient(fill.paint(), transform)),
        opacity: (100.0 * opacity * own_opacity.get()).round() as u8,
    };
    (paint.opacity > 0).then(|| Shape::new(Geometry::from_bezier(transform * to_outline(path.data())), paint))
}

/// A paint's only colour, or its first.
fn color(paint: &usvg::Paint) -> Option<Color> {
    match paint {
        usvg::Paint::Color(color) => Some(to_color(*color)),
        usvg::Paint::LinearGradient(gradient) => Some(to_color(gradient.stops().first()?.color())),
        usvg::Paint::RadialGradient(gradient) => Some(to_color(gradient.stops().first()?.color())),
        usvg::Paint::Pattern(_) => None,
    }
}

fn gradient(paint: &usvg::Paint, transform: Affine) -> Option<Gradient> {
    let (base, is_radial, ends): (&usvg::BaseGradient, _, _) = match paint {
        usvg::Paint::LinearGradient(line) => (line, false, [(line.x1(), line.y1()), (line.x2(), line.y2())]),
        usvg::Paint::RadialGradient(disc) => {
            (disc, true, [0.0, disc.r().get()].map(|out| (disc.cx() + out, disc.cy())))
        }
        _ => return None,
    };
    let ends = ends.map(|end| transform * to_affine(base.transform()) * Point::from(end));
    Some(Gradient { is_radial, ends, last: to_color(base.stops().last()?.color()) })
}

fn to_color(usvg::Color { red, green, blue }: usvg::Color) -> Color {
    Color([red, green, blue])
}
