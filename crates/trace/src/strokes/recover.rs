//! Turns one filled shape back into the strokes that drew it.

use inkloom_geometry::{Chain, Ends, Outline, Piece, Sample, fit, primitives};
use kurbo::{Affine, Cap, Join, Point, Vec2};

use super::link::{Course, courses};
use super::proof::{Proof, Verdict};
use super::trails::{Mark, Rim};
use crate::drawing::{Paint, Rgba, Shape, Stroke};

const BLACK: Paint = Paint::Flat(Rgba { red: 0, green: 0, blue: 0, alpha: u8::MAX });

/// How exact a shape is taken to be.
#[derive(Debug, Clone, Copy)]
pub(super) struct Leeway {
    /// The deviation of its edges, in pixels.
    pub doubt: f64,
    /// The price of a parameter, in squared deviations.
    pub price: f64,
    /// Whether it was drawn by hand, and is wanted as strokes though its width varies.
    pub is_loose: bool,
}

impl Leeway {
    /// How much a width may vary, as a share of it and in pixels.
    pub fn unevenness(&self) -> [f64; 2] {
        [if self.is_loose { 0.3 } else { 0.04 }, 2.5 * self.doubt]
    }
}

/// Black strokes of about `width` that cover the same area as `boundary`, if there are any.
pub(super) fn recover(boundary: &[Chain], width: f64, leeway: Leeway) -> Option<Vec<Shape>> {
    /// The deviations of the trails that are tried in turn, as multiples of the edges'.
    const DEVIATIONS: [f64; 2] = [0.9, 0.35];
    let rim = Rim::new(boundary, width, leeway.unevenness());
    let mut trails = rim.trails(boundary);
    let courses = Some(courses(&rim, &trails.list, &mut trails.nearby)).filter(|courses| !courses.is_empty())?;
    let outlines =
        |deviation: f64| courses.iter().map(|course| fitted(course, &rim, deviation, leeway.price)).collect::<Vec<_>>();
    let styled = |outlines: &[Outline], style: Style| {
        Vec::from_iter(
            outlines.iter().zip(&courses).map(|(outline, course)| stroke(outline, course.meets, &rim, style)),
        )
    };
    let is_sharp = trails.sharp.len() > 1;
    if leeway.is_loose {
        return Some(styled(&outlines(leeway.doubt + 0.06 * width), ROUND))
            .filter(|shapes| covered_share(shapes, boundary) > 0.7);
    }
    if Proof::is_too_sparse(boundary, &rim) {
        let shapes = styled(&outlines(DEVIATIONS[0] * leeway.doubt), if is_sharp { SQUARE } else { ROUND });
        let has_few_corners = trails.sharp.len()
            <= SHARP_POINTS * (courses.len() + shapes.iter().map(Shape::segment_count).sum::<usize>());
        return (has_few_corners && (0.95..1.1).contains(&covered_share(&shapes, boundary))).then_some(shapes);
    }

    let proof = Proof::new(boundary, &rim, leeway.doubt);
    let mut best: Option<(f64, Verdict)> = None;
    for deviation in DEVIATIONS {
        let outlines = outlines(deviation * leeway.doubt);
        let styles = [ROUND, SQUARE, (Cap::Round, Join::Miter), (Cap::Butt, Join::Round)];
        let shapes = if is_sharp {
            proof.likeliest(styles.map(|style| styled(&outlines, style)))
        } else {
            styled(&outlines, ROUND)
        };
        let verdict = proof.fitted(shapes);
        let parameters = 5.0 * verdict.shapes.iter().map(Shape::segment_count).sum::<usize>() as f64;
        let (cost, is_settled) =
            (verdict.error + leeway.price * parameters, verdict.misfit < 0.5 || verdict.misfit > 6.0);
        if verdict.misfit < 1.0 && best.as_ref().is_none_or(|best| cost < best.0) {
            best = Some((cost, verdict));
        }
        if is_settled {
            break;
        }
    }
    best.map(|(_, verdict)| verdict.shapes)
}

type Style = (Cap, Join);

const ROUND: Style = (Cap::Round, Join::Round);
const SQUARE: Style = (Cap::Butt, Join::Miter);

/// The most points of an edge that the pen misses at one square end or mitre.
const SHARP_POINTS: usize = 16;

/// The area of `shapes` over that inside `boundary`. It falls short where there are blots, which are no lines.
fn covered_share(shapes: &[Shape], boundary: &[Chain]) -> f64 {
    let covered = |shape: &Shape| {
        let (line, width) = (shape.outlines[0].to_chain(), shape.stroke.as_ref().map_or(0.0, |stroke| stroke.width));
        (line.length() + width) * width + if shape.fill.is_some() { line.area().abs() } else { 0.0 }
    };
    shapes.iter().map(covered).sum::<f64>() / boundary.iter().map(Chain::area).sum::<f64>()
}

/// The stroke along `outline`. `meets` says which of its ends lie on other lines.
fn stroke(outline: &Outline, meets: [bool; 2], rim: &Rim, (cap, join): Style) -> Shape {
    let mut outline = outline.clone();
    let fill = is_solid(&outline.to_chain(), rim).then_some(BLACK);
    if let Outline::Chain(chain) = &mut outline {
        // The pen stops half a width short of a square end.
        for end in [1, 0].into_iter().filter(|_| cap == Cap::Butt && !chain.is_closed).collect::<Vec<_>>() {
            if let Some(last) = chain.pieces.last_mut().filter(|_| !meets[end]) {
                *last = (0..4).fold(*last, |piece, _| piece.extended(rim.width / 8.0));
            }
            *chain = chain.reversed();
        }
    }
    Shape { fill, ..Shape::stroked(vec![outline], Stroke { paint: BLACK, width: rim.width, cap, join }) }
}

/// The outline along `course`, whose points are off by `deviation` pixels.
fn fitted(course: &Course, rim: &Rim, deviation: f64, price: f64) -> Outline {
    /// How many times less sure a point is that no edge shows.
    const GUESSED: f64 = 5.0;
    // Fitting takes samples to be about a unit apart.
    let unit = 1.3 * rim.step();
    let sample = |mark: &Mark| {
        Sample::new(
            (mark.point.to_vec2() / unit).to_point(),
            deviation / unit * if mark.along.is_some() { 1.0 } else { GUESSED },
        )
    };
    let samples: Vec<Sample> = course.marks.iter().map(sample).collect();
    let pieces = fit(&samples, if course.is_closed { Ends::Closed } else { Ends::Open { pinned: [false; 2] } }, price);
    let whole = course.is_closed.then(|| primitives(&samples, &pieces, price).first().copied()).flatten();
    let outline = match whole {
        Some(whole) => Outline::Primitive(whole),
        None if pieces.is_empty() => Outline::Chain(dot(samples[0].point)),
        None => Outline::Chain(Chain { pieces, is_closed: course.is_closed }),
    };
    outline.transformed(Affine::scale(unit))
}

/// A line so short that only its round ends show.
pub(super) fn dot(center: Point) -> Chain {
    let half = Vec2::new(0.006, 0.0);
    Chain { pieces: vec![Piece::line(center - half, center + half)], is_closed: false }
}

/// Whether there is ink, and no edge, where the inner side of a closed line would be.
fn is_solid(chain: &Chain, rim: &Rim) -> bool {
    let inward = chain.area().signum() * rim.width / 2.0;
    let points: Vec<Point> = chain.points(rim.width / 2.0).collect();
    let is_clear = |[from, to]: &&[Point; 2]| {
        rim.is_clear(from.midpoint(*to) + (*to - *from).normalize().turn_90() * inward, 0.6 * rim.width)
    };
    chain.is_closed && 10 * points.array_windows().filter(is_clear).count() > 8 * points.len()
}
