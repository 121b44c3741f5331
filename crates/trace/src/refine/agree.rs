//! Finds the lengths and positions that a drawing repeats, and gives each set one value.
//!
//! Stroke widths, radii and sizes; letters' stems; baselines and other shared edges; and, in a drawing with a mirror axis, distances
//! from that axis.

use std::f64::consts::FRAC_PI_2;

use inkloom_geometry::{Bend, Form, Outline};

use rustc_hash::FxHashSet;

use super::rules::{Evidence, Measure, Part, Rule, factors};
use crate::drawing::Shape;

/// What values are compared with one another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// An x (0) or a y (1).
    Position(usize),
    Radius,
    Width,
}

/// A value of one shape that the picture is sure enough of to compare.
#[derive(Debug, Clone, Copy)]
pub(super) struct Quantity {
    shape: usize,
    kind: Kind,
    measure: Measure,
    value: f64,
    variance: f64,
    /// For an upright side of a fill, the y at which it starts and ends. A left side runs upwards.
    side: Option<[f64; 2]>,
}

/// What values are rounded to.
#[derive(Debug, Clone, Copy)]
pub struct Snapping {
    /// The grid's step, in pixels. Stroke widths take half steps.
    pub step: f64,
    /// How far from it a value may be, in pixels.
    pub reach: f64,
}

/// The quantities of a shape that keeps `rules`. `loosest` is the largest deviation that is worth comparing, in pixels.
pub(super) fn quantities(shape: usize, evidence: &Evidence, rules: &[Rule], loosest: f64) -> Vec<Quantity> {
    let mut measures = Vec::from_iter(evidence.figure.width.map(|_| (Kind::Width, Measure::Width)));
    for (number, outline) in evidence.shape.outlines.iter().enumerate() {
        let part = |piece: usize| Part { outline: number, piece };
        let chain = match outline {
            Outline::Chain(chain) => chain,
            Outline::Primitive(whole) | Outline::Hole(whole) => {
                let sum = |terms| Measure::Sum(part(0), terms);
                for axis in 0..2 {
                    let sides: &[f64] = if matches!(whole.form, Form::Rectangle(_)) && whole.angle == 0.0 {
                        &[-1.0, 1.0]
                    } else {
                        &[0.0]
                    };
                    measures.extend(
                        sides.iter().map(|&side| (Kind::Position(axis), sum(factors([(axis, 1.0), (2 + axis, side)])))),
                    );
                }
                let sizes: &[usize] = match whole.form {
                    Form::Circle | Form::Polygon(_) => &[2],
                    Form::Ellipse => &[2, 3],
                    Form::Rectangle(radius) => {
                        if radius > 0.0 {
                            &[4]
                        } else {
                            &[]
                        }
                    }
                };
                measures.extend(sizes.iter().map(|&size| (Kind::Radius, sum(factors([(size, 1.0)])))));
                continue;
            }
        };
        // For each piece, the coordinate that it keeps, if it is a line along an axis.
        let mut level = vec![None; chain.pieces.len()];
        let mut is_smooth = vec![false; chain.pieces.len()];
        for rule in rules {
            match rule.measure {
                Measure::Heading(own, 0) if own.outline == number && (rule.value / FRAC_PI_2).fract().abs() < 0.25 => {
                    level[own.piece] = Some(usize::from(rule.value.sin().abs() < 0.5));
                }
                Measure::Kink(own, _) if own.outline == number => is_smooth[own.piece] = true,
                _ => {}
            }
        }
        for (index, piece) in chain.pieces.iter().enumerate() {
            let position = |axis: usize, ends: [f64; 2]| {
                (Kind::Position(axis), Measure::Sum(part(index), factors([(axis, ends[0]), (2 + axis, ends[1])])))
            };
            measures.extend(level[index].map(|axis| position(axis, [0.5; 2])));
            measures.extend(matches!(piece.bend, Bend::Arc(_)).then_some((Kind::Radius, Measure::Radius(part(index)))));
            // Corners and ends, in the directions that no line beside them has settled.
            for axis in (0..2).filter(|&axis| level[index] != Some(axis)) {
                let is_settled = is_smooth[index] || chain.next(index).is_some_and(|next| level[next] == Some(axis));
                measures.extend((!is_settled).then(|| position(axis, [0.0, 1.0])));
                measures.extend((index == 0 && !chain.is_closed).then(|| position(axis, [1.0, 0.0])));
            }
        }
    }
    let quantity = |(kind, measure)| {
        let (value, variance) = evidence.estimate(measure);
        let loosest = if kind == Kind::Radius { 2.0 * loosest } else { loosest };
        (variance > 0.0 && variance < loosest * loosest).then_some(Quantity {
            shape,
            kind,
            measure,
            value,
            variance,
            side: upright_side(evidence.shape, kind, measure),
        })
    };
    measures.into_iter().filter_map(quantity).collect()
}

fn upright_side(shape: &Shape, kind: Kind, measure: Measure) -> Option<[f64; 2]> {
    let (Kind::Position(0), Measure::Sum(part, factors), None) = (kind, measure, &shape.stroke) else { return None };
    match &shape.outlines[part.outline] {
        Outline::Chain(chain) => {
            (factors[0] == factors[2]).then(|| [chain.pieces[part.piece].from.y, chain.pieces[part.piece].to.y])
        }
        Outline::Primitive(whole) => {
            (factors[2] != 0.0).then(|| [-1.0, 1.0].map(|end| whole.center.y + end * factors[2] * whole.half.y))
        }
        Outline::Hole(_) => None,
    }
}

/// Cuts `sorted` at its widest gaps until each set has a `mean` that `suits` all of it.
fn clusters<Item>(
    sorted: &[Item],
    estimate: impl Fn(&Item) -> (f64, f64),
    suits: impl Fn(&Item, f64) -> bool,
) -> Vec<(&[Item], f64)> {
    let (mut clusters, mut pending) = (Vec::new(), vec![sorted]);
    while let Some(set) = pending.pop() {
        let (sum, weight) = set
            .iter()
            .map(&estimate)
            .fold((0.0, 0.0), |(sum, weight), (value, variance)| (sum + value / variance, weight + variance.recip()));
        let gap = |at: &usize| estimate(&set[*at]).0 - estimate(&set[at - 1]).0;
        match (1..set.len())
            .max_by(|a, b| gap(a).total_cmp(&gap(b)))
            .filter(|_| !set.iter().all(|item| suits(item, sum / weight)))
        {
            Some(widest) => pending.extend([&set[..widest], &set[widest..]]),
            None => clusters.push((set, sum / weight)),
        }
    }
    clusters
}

/// The rules that give the stems of lettering one width. Their sides are taken out of `quantities`.
fn stems(quantities: &mut Vec<Quantity>, [price, furthest]: [f64; 2]) -> Vec<(usize, Rule)> {
    /// The fewest shapes that are lettering, and the least height of a stem over its width.
    const LETTERS: usize = 4;
    const SLENDER: f64 = 1.5;
    let mut stems: Vec<([usize; 2], f64, f64)> = Vec::new();
    for (own, left) in quantities.iter().enumerate() {
        let Some([bottom, top]) = left.side.filter(|[from, to]| to < from) else { continue };
        let faces = |&other: &usize| {
            quantities[other].value > left.value
                && quantities[other].side.is_some_and(|[from, to]| from < to && from < bottom && top < to)
        };
        let same_shape = quantities.partition_point(|other| other.shape < left.shape)
            ..quantities.partition_point(|other| other.shape <= left.shape);
        let Some(other) = same_shape.filter(faces).min_by(|&a, &b| quantities[a].value.total_cmp(&quantities[b].value))
        else {
            continue;
        };
        let width = quantities[other].value - left.value;
        stems.extend((SLENDER * width < bottom - top).then_some((
            [own, other],
            width,
            left.variance + quantities[other].variance,
        )));
    }
    stems.sort_by(|a, b| a.1.total_cmp(&b.1));
    let cost = |&(_, width, variance): &(_, f64, f64), shared: f64| {
        (width - shared).powi(2) / (variance * price).min(furthest * furthest)
    };
    let (mut rules, mut is_taken) = (Vec::new(), vec![false; quantities.len()]);
    for (set, shared) in clusters(&stems, |stem| (stem.1, stem.2), |stem, shared| cost(stem, shared) < 1.0) {
        let letters: FxHashSet<usize> = set.iter().map(|stem| quantities[stem.0[0]].shape).collect();
        for stem @ &(sides, width, _) in set.iter().filter(|_| letters.len() >= LETTERS) {
            let left = rounded(quantities[sides[0]].value + (width - shared) / 2.0);
            for (side, value) in sides.into_iter().zip([left, left + rounded(shared)]) {
                let Quantity { shape, measure, .. } = quantities[side];
                rules.extend(
                    (!std::mem::replace(&mut is_taken[side], true))
                        .then(|| (shape, Rule { measure, value, cost: cost(stem, shared) })),
                );
            }
        }
    }
    let mut is_taken = is_taken.into_iter();
    quantities.retain(|_| is_taken.next() == Some(false));
    rules
}

/// A value that will be written just as it is.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// The rules, each with its shape's number, that make like `quantities` equal. Each may add an error of `price`, and
/// move by `furthest` pixels. Positions are compared by their distance from the mirror axis for x or y, if there is one.
pub(super) fn agree(
    mut quantities: Vec<Quantity>,
    axes: [Option<f64>; 2],
    snapping: Snapping,
    [price, furthest]: [f64; 2],
) -> Vec<(usize, Rule)> {
    let origin = |quantity: &Quantity| if let Kind::Position(axis) = quantity.kind { axes[axis] } else { None };
    let key = |quantity: &Quantity| origin(quantity).map_or(quantity.value, |origin| (quantity.value - origin).abs());
    let mut rules = stems(&mut quantities, [price, furthest]);
    quantities.sort_by(|a, b| a.kind.cmp(&b.kind).then(key(a).total_cmp(&key(b))));
    let cost = |quantity: &Quantity, value: f64| {
        let miss = key(quantity) - value;
        (miss * miss / (quantity.variance * price)).max((miss / furthest).powi(2))
    };
    let kinds = quantities.chunk_by(|a, b| a.kind == b.kind);
    for (set, shared) in
        kinds.flat_map(|kind| clusters(kind, |own| (key(own), own.variance), |own, shared| cost(own, shared) < 1.0))
    {
        let step = if set[0].kind == Kind::Width { snapping.step / 2.0 } else { snapping.step };
        let offset = origin(&set[0]).unwrap_or(0.0);
        let on_grid = ((offset + shared) / step).round() * step - offset;
        let snaps =
            (on_grid - shared).abs() < snapping.reach && set.iter().all(|quantity| cost(quantity, on_grid) < 1.0);
        if set.len() == 1 && !snaps {
            continue;
        }
        let shared = if snaps { on_grid } else { rounded(shared) };
        rules.extend(set.iter().map(|quantity| {
            let value = origin(quantity).map_or(shared, |origin| origin + shared.copysign(quantity.value - origin));
            (quantity.shape, Rule { measure: quantity.measure, value, cost: cost(quantity, shared) })
        }));
    }
    rules
}
