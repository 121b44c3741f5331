//! Finds the primitive that samples lie on, if it is cheaper than the pieces that were fitted to them.

use std::f64::consts::{FRAC_PI_2, SQRT_2};

use kurbo::{Affine, Point, Rect, Vec2};

use super::Sample;
use super::knots::average;
use super::span::Kind;
use crate::least_squares::{Block, Skyline};
use crate::{Bend, Form, Nearby, Piece, Primitive};

/// Gauss-Newton steps from a first guess.
const STEPS: usize = 4;

/// The most samples that those steps look at.
const ENOUGH: usize = 160;

/// Blur pulls the samples within this distance of a corner off its sides, so they say nothing of either outline.
const CORNER_BLUR: f64 = 1.0;

/// The most pieces that could be standing for one primitive.
const MOST_PIECES: usize = 16;

/// The primitives that explain `samples` more cheaply than `pieces` do, cheapest first, when a parameter costs `price`.
///
/// The samples may cover only a part of the primitive, in several stretches. A side that has none is put where they end.
pub fn primitives(samples: &[Sample], pieces: &[Piece], price: f64) -> Vec<Primitive> {
    if samples.len() < 6 || pieces.len() > MOST_PIECES {
        return Vec::new();
    }
    let few: Vec<Sample> = samples.iter().step_by(samples.len().div_ceil(ENOUGH)).copied().collect();
    // Pieces that are level or smooth have fewer free numbers than they are charged for.
    let allowance = 0.8 * price * pieces.iter().map(|piece| Kind::of(piece).parameters()).sum::<f64>();
    let longest_line = pieces.iter().filter(|piece| piece.bend == Bend::Straight);
    let longest_line = longest_line.max_by(|a, b| a.length().total_cmp(&b.length()));
    let slants = longest_line.map(|line| line.headings()[0]).filter(|slant| (slant / FRAC_PI_2).fract() != 0.0);
    let rectangles = longest_line.iter().map(|_| 0.0).chain(slants).flat_map(|angle| rectangles(&few, angle));
    let guesses = [conic(&few, 0), conic(&few, 1), conic(&few, 2), polygon(pieces)].into_iter().flatten();

    // Noise alone gives about one for each sample.
    let hopeless = |error: f64| error > 4.0 * (samples.len() as f64 + allowance);
    let (mut chain_errors, length) = (None, pieces.iter().map(Piece::length).sum::<f64>());
    let mut found: Vec<(f64, Primitive)> = Vec::new();
    for guess in guesses.chain(rectangles) {
        let Some((primitive, error)) = settle(guess, &few) else { continue };
        // The two sides of a sliver lie near a great circle too, but go round none of it.
        let is_other_size = is_loop(pieces) && (primitive.to_chain().length() - length).abs() > 0.15 * length + 1.0;
        let is_mostly_unseen = primitive.half.length() > length;
        if is_other_size || is_mostly_unseen || hopeless(error * samples.len() as f64 / few.len() as f64) {
            continue;
        }
        let chain_errors = chain_errors.get_or_insert_with(|| errors_from(pieces, samples));
        let corners = corners(&primitive);
        let is_trusted = |sample: &Sample| corners.iter().all(|corner| corner.distance(sample.point) > CORNER_BLUR);
        let added = samples.iter().zip(chain_errors.iter()).filter(|(sample, _)| is_trusted(sample));
        let added: f64 = added.map(|(sample, before)| sample.weight * miss(&primitive, sample).powi(2) - before).sum();
        found.push((added + price * (2 + primitive.numbers()) as f64, primitive.least_turned()));
    }
    found.retain(|(cost, _)| *cost <= allowance);
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, primitive)| primitive).collect()
}

fn is_loop(pieces: &[Piece]) -> bool {
    pieces.iter().zip(pieces.iter().cycle().skip(1)).all(|(piece, next)| piece.to == next.from)
}

fn miss(primitive: &Primitive, sample: &Sample) -> f64 {
    let (spot, normal) = primitive.across_from(sample.point);
    (primitive.point(spot) - sample.point).dot(normal)
}

fn corners(primitive: &Primitive) -> Vec<Point> {
    let is_sharp = matches!(primitive.form, Form::Polygon(_) | Form::Rectangle(0.0));
    (0..if is_sharp { primitive.stretches() } else { 0 }).map(|at| primitive.point(primitive.spot(at, 0.0))).collect()
}

/// Each sample's weighted squared distance from `pieces`.
fn errors_from(pieces: &[Piece], samples: &[Sample]) -> Vec<f64> {
    const REACH: f64 = 2.0;
    let first = samples[0].point;
    let bounds = samples.iter().fold(Rect::from_points(first, first), |bounds, sample| bounds.union_pt(sample.point));
    let mut nearby = Nearby::new(bounds, 3.0 * REACH);
    for piece in pieces {
        let points: Vec<Point> = piece.points((piece.length() / 8.0).clamp(0.3, 1.5)).chain([piece.to]).collect();
        points.array_windows().for_each(|&[from, to]| nearby.insert(kurbo::Line::new(from, to)));
    }
    samples.iter().map(|sample| sample.weight * nearby.distance(sample.point, REACH).powi(2)).collect()
}

/// `primitive` moved onto `samples`, and its error there.
fn settle(mut primitive: Primitive, samples: &[Sample]) -> Option<(Primitive, f64)> {
    /// How hard each number resists a step, so that one that no sample sees stays as it is.
    const RESISTANCE: f64 = 0.01;
    let (places, mut error) = (primitive.places(), f64::INFINITY);
    for step in 0..=STEPS {
        let mut block = Block::default();
        for sample in samples {
            let (spot, normal) = primitive.across_from(sample.point);
            let miss = (primitive.point(spot) - sample.point).dot(normal);
            block.add(miss, &primitive.point_slopes(spot, normal), sample.weight);
        }
        let has_settled = block.error > 0.95 * error;
        error = block.error;
        if has_settled || step == STEPS {
            break;
        }
        let mut equations = Skyline::new(vec![0; primitive.numbers()]);
        (0..primitive.numbers()).for_each(|place| equations.add_single(place, 0.0, RESISTANCE));
        equations.add(&block, &places);
        let change = equations.solve()?;
        primitive = primitive.stepped(&places.map(|place| place.map_or(0.0, |place| change[place])));
    }
    let is_blurred = primitive.corner_radius() > 0.0 && primitive.corner_radius() < 1.2 * CORNER_BLUR;
    (error.is_finite() && !is_blurred && primitive.half.x.min(primitive.half.y) > 0.4).then_some((primitive, error))
}

/// The algebraic fit of a circle (no `freedoms`), an upright ellipse (one) or any ellipse (two).
fn conic(samples: &[Sample], freedoms: usize) -> Option<Primitive> {
    const HELD: f64 = 1e30;
    let mean = average(samples).point;
    let mut block = Block::default();
    for sample in samples {
        let Vec2 { x, y } = sample.point - mean;
        block.add(x * x + y * y, &[x * x - y * y, 2.0 * x * y, -2.0 * x, -2.0 * y, -1.0], sample.weight);
    }
    let stiffness = std::array::from_fn(|unknown| if (freedoms..2).contains(&unknown) { HELD } else { 0.0 });
    let ([stretch, shear, by_x, by_y, rest], _) = block.solve(stiffness)?;
    let oval = stretch.hypot(shear);
    let center =
        Vec2::new((1.0 - stretch) * by_x - shear * by_y, (1.0 + stretch) * by_y - shear * by_x) / (1.0 - oval * oval);
    let size = rest + center.x * by_x + center.y * by_y;
    let (form, angle, oval) = match freedoms {
        0 => (Form::Circle, 0.0, 0.0),
        1 => (Form::Ellipse, 0.0, stretch),
        _ => (Form::Ellipse, shear.atan2(stretch) / 2.0, oval),
    };
    let half = Vec2::new((size / (1.0 + oval)).sqrt(), (size / (1.0 - oval)).sqrt());
    half.is_finite().then_some(Primitive { form, center: mean + center, half, angle })
}

/// The rectangles at `angle` that bound `samples`: with sharp corners, and with those that their diagonals suggest.
fn rectangles(samples: &[Sample], angle: f64) -> [Primitive; 2] {
    let points: Vec<Point> = samples.iter().map(|sample| Affine::rotate(-angle) * sample.point).collect();
    let bounds = points.iter().fold(Rect::from_points(points[0], points[0]), |bounds, &point| bounds.union_pt(point));
    let offsets = points.iter().map(|&point| point - bounds.center());
    let furthest = offsets.map(|offset| offset.x.abs() + offset.y.abs()).fold(0.0, f64::max);
    let radius = ((bounds.width() + bounds.height()) / 2.0 - furthest) / (2.0 - SQRT_2);
    [0.0, radius.max(0.5).min(bounds.size().min_side() / 2.0)].map(|radius| Primitive {
        center: Affine::rotate(angle) * bounds.center(),
        angle,
        ..Primitive::rectangle(bounds, radius)
    })
}

/// The regular polygon near a loop of lines. One with four sides is a rectangle.
fn polygon(pieces: &[Piece]) -> Option<Primitive> {
    if !is_loop(pieces) || !matches!(pieces.len(), 3 | 5..) || pieces.iter().any(|piece| piece.bend != Bend::Straight) {
        return None;
    }
    let center =
        (pieces.iter().fold(Vec2::ZERO, |sum, piece| sum + piece.from.to_vec2()) / pieces.len() as f64).to_point();
    let first = pieces[0].from - center;
    Some(Primitive {
        form: Form::Polygon(pieces.len() as u8),
        center,
        half: Vec2::splat(first.length()),
        angle: first.atan2(),
    })
}
