//! Finds what a figure nearly does, and a designer would have made exact.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};
use std::mem::discriminant;

use super::chain::turn;
use super::figure::{Figure, Node, Part, Run, point};
use super::fit::{Rule, Tip};

// Distances are in pixels of the target, since a sharper picture leaves less room for doubt.
/// How far the end of a part may be moved to straighten it, and the most that this may turn it, in radians.
const ASKEW: (f64, f64) = (0.6, 0.14);
/// The same for removing a corner.
const KINK: (f64, f64) = (1.6, 0.35);
/// How far a stroke's end may be from the node that it meets.
const GAP: f64 = 1.1;
/// How far a point may be from its twin's mirror image. A handle may be twice as far.
const LOPSIDED: f64 = 1.0;
/// The share of a figure's outline that must have a twin for it to be symmetric.
const MIRRORED_SHARE: f64 = 0.5;
/// How far a number may be from the grid, and the grid's steps for points and for stroke widths, in units.
const OFF_GRID: f64 = 0.4;
const GRID_STEP: f64 = 0.5;
const WIDTH_STEP: f64 = 0.25;

/// The rules of one kind that a figure nearly keeps, given the units in a pixel.
pub type Finder = fn(&Figure, f64) -> Vec<Rule>;

/// In the order in which they are tried.
pub const FINDERS: [Finder; 4] =
    [neatness, |figure, pixel| symmetry(figure, pixel, 0), |figure, pixel| symmetry(figure, pixel, 1), grid];

/// Straight lines, smooth joins and closed gaps.
fn neatness(figure: &Figure, pixel: f64) -> Vec<Rule> {
    let numbers = &figure.numbers;
    let mut rules = Vec::new();
    for run in &figure.runs {
        rules.extend(smooth_joins(run, numbers, pixel).map(|(before, after)| Rule::Smooth(before, after)));
        for tip in tips(run) {
            let step = if matches!(tip.0, Part::Line(_)) { FRAC_PI_4 } else { FRAC_PI_2 };
            let Some(heading) = squared(tip, step, numbers, pixel) else { continue };
            rules.extend(match tip {
                Tip(Part::Line(_), 1) => None,
                Tip(Part::Line([from, to]), _) if heading.sin().abs() < 0.5 => Some(Rule::Same(from[1], to[1])),
                Tip(Part::Line([from, to]), _) if heading.cos().abs() < 0.5 => Some(Rule::Same(from[0], to[0])),
                _ => Some(Rule::Heading(tip, heading)),
            });
        }
    }
    let strokes = || figure.runs.iter().filter(|run| run.width.is_some());
    for loose in strokes().filter(|run| !run.is_closed).flat_map(|run| [tips(run).next(), tips(run).last()]).flatten() {
        let (end, gap) = (node(loose), |node| point(node, numbers).distance(point(self::node(loose), numbers)));
        let others = strokes().flat_map(tips).map(node).filter(|&other| other != end && gap(other) < GAP * pixel);
        let met = others.min_by(|&left, &right| gap(left).total_cmp(&gap(right)));
        rules.extend(met.into_iter().flat_map(|met| [0, 1].map(|axis| Rule::Same(end[axis], met[axis]))));
    }
    rules
}

/// Mirror symmetry in x (0) or y (1), for the parts that have a twin.
fn symmetry(figure: &Figure, pixel: f64, axis: usize) -> Vec<Rule> {
    let (numbers, center) = (&figure.numbers, figure.drawing(3).bounds().center());
    let middle = [center.x, center.y][axis];
    let middle = snapped(middle, GRID_STEP, pixel).unwrap_or(middle);
    let (mut rules, mut mirrored, mut whole) = (Vec::new(), 0.0, 0.0);
    for part in figure.parts() {
        let twins = figure.parts().filter(|other| discriminant(*other) == discriminant(part));
        let ties = twins.flat_map(|twin| [false, true].map(|is_reversed| ties(part, twin, is_reversed, axis, middle)));
        let error = |ties: &[(Rule, f64)]| {
            ties.iter().map(|(rule, weight)| rule.error(numbers).abs() * weight).fold(0.0, f64::max)
        };
        whole += part.length(numbers);
        let best = ties.min_by(|left, right| error(left).total_cmp(&error(right)));
        if let Some(ties) = best.filter(|ties| error(ties) < LOPSIDED * pixel) {
            mirrored += part.length(numbers);
            rules.extend(ties.into_iter().map(|(rule, _)| rule));
        }
    }
    if mirrored > MIRRORED_SHARE * whole { rules } else { Vec::new() }
}

/// What makes `twin` the mirror image of `part`, with how much each rule's error counts.
fn ties(part: &Part, twin: &Part, is_reversed: bool, axis: usize, middle: f64) -> Vec<(Rule, f64)> {
    let ((nodes, lengths), (twin_nodes, twin_lengths)) = (part.places(), twin.places());
    let mut ties = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let twin_node = |is_reversed| twin_nodes[if is_reversed { nodes.len() - 1 - index } else { index }];
        // A rectangle's corners change places only along the axis that is mirrored.
        let (across, along) = (twin_node(is_reversed), twin_node(is_reversed && !matches!(part, Part::Rectangle(..))));
        let weight = if index == 0 || index + 1 == nodes.len() { 1.0 } else { 0.5 };
        ties.push((Rule::Opposite(node[axis], across[axis], middle), weight));
        ties.push((Rule::Same(node[1 - axis], along[1 - axis]), weight));
    }
    ties.extend(lengths.iter().zip(twin_lengths).map(|(&own, &other)| match part {
        Part::Arc(..) if !is_reversed => (Rule::Opposite(own, other, 0.0), 1.0),
        _ => (Rule::Same(own, other), 1.0),
    }));
    ties
}

/// Puts on the grid the numbers that make edges crisp: not those of nodes along slanted curves.
fn grid(figure: &Figure, pixel: f64) -> Vec<Rule> {
    let numbers = &figure.numbers;
    let mut places = Vec::new();
    for run in &figure.runs {
        places.extend(run.width.map(|width| (width, WIDTH_STEP)));
        if let [primitive @ (Part::Ellipse(..) | Part::Rectangle(..))] = &run.parts[..] {
            let (nodes, lengths) = primitive.places();
            places.extend(nodes.as_flattened().iter().chain(lengths).map(|&place| (place, GRID_STEP)));
        }
        let smooth: Vec<Node> = smooth_joins(run, numbers, pixel).map(|(before, _)| node(Tip(before, 1))).collect();
        for tip in tips(run) {
            let is_corner = matches!(tip.0, Part::Line(_)) && !smooth.contains(&node(tip));
            if is_corner || squared(tip, FRAC_PI_2, numbers, pixel).is_some() {
                places.extend(node(tip).map(|place| (place, GRID_STEP)));
            }
        }
    }
    let rule = |(place, step)| Some(Rule::At(place, snapped(numbers[place], step, pixel)?));
    places.into_iter().filter_map(rule).collect()
}

fn snapped(value: f64, step: f64, pixel: f64) -> Option<f64> {
    Some((value / step).round() * step).filter(|snapped| (snapped - value).abs() < OFF_GRID * pixel)
}

/// Both ends of each part that has ends.
fn tips(run: &Run) -> impl Iterator<Item = Tip> {
    let pieces = run.parts.iter().filter(|part| !matches!(part, Part::Ellipse(..) | Part::Rectangle(..)));
    pieces.flat_map(|&part| [Tip(part, 0), Tip(part, 1)])
}

fn node(Tip(part, end): Tip) -> Node {
    let nodes = part.places().0;
    nodes[end * (nodes.len() - 1)]
}

/// The length over which a tip's heading is set, unless that is too short to have one.
fn lever(tip: Tip, numbers: &[f64]) -> Option<f64> {
    /// In units.
    const SHORTEST: f64 = 0.1;
    let length = match tip.0 {
        Part::Cubic(nodes) => point(nodes[2 * tip.1], numbers).distance(point(nodes[2 * tip.1 + 1], numbers)),
        Part::Arc(..) => tip.0.length(numbers) / 3.0,
        _ => tip.0.length(numbers),
    };
    (length > SHORTEST).then_some(length)
}

fn is_slight(angle: f64, lever: f64, (distance, most): (f64, f64), pixel: f64) -> bool {
    angle.abs() < most && angle.abs() * lever < distance * pixel
}

/// The multiple of `step` that a tip nearly heads along.
fn squared(tip: Tip, step: f64, numbers: &[f64], pixel: f64) -> Option<f64> {
    let heading = tip.heading(numbers);
    let nearest = (heading / step).round() * step;
    is_slight(heading - nearest, lever(tip, numbers)?, ASKEW, pixel).then_some(nearest)
}

fn smooth_joins(run: &Run, numbers: &[f64], pixel: f64) -> impl Iterator<Item = (Part, Part)> {
    let count = if run.is_closed && run.parts.len() > 1 { run.parts.len() } else { run.parts.len() - 1 };
    let joins = run.parts.iter().copied().zip(run.parts.iter().copied().cycle().skip(1)).take(count);
    joins.filter(move |&(before, after)| {
        let (end, start) = (Tip(before, 1), Tip(after, 0));
        let angle = turn(end.heading(numbers), start.heading(numbers));
        let levers = lever(end, numbers).zip(lever(start, numbers));
        !matches!((before, after), (Part::Line(_), Part::Line(_)))
            && levers.is_some_and(|(first, second)| is_slight(angle, first.min(second), KINK, pixel))
    })
}
