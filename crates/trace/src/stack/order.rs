//! Works out which of two neighbours is in front, and one order that agrees with the surest of those.

use rustc_hash::FxHashMap;

use super::{Junctions, Stack};
use crate::grid::walk;
use crate::regions::{Crack, Regions, enclosed_area};

/// What each cue counts for, beside a junction that one boundary runs smoothly through.
const STRIPED: f64 = 0.1;
const BULGING: f64 = 0.5;
const SMALLER: f64 = 0.4;
const ENCLOSED: f64 = 20.0;
const STROKE: f64 = 100.0;
const OPAQUE: f64 = 1000.0;

/// The painted regions of `stack`, lowest first. Those that touch, and so make one object, come together.
pub(super) fn inferred(
    stack: &Stack,
    regions: &Regions,
    junctions: &Junctions,
    is_stroke: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let mut claims: Vec<_> = claims(stack, regions, junctions, is_stroke).into_iter().collect();
    claims.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()).then(a.0.cmp(&b.0)));
    let mut beneath = vec![Vec::new(); regions.list.len()];
    for ([first, second], claim) in claims {
        let [mut upper, mut lower] = if claim > 0.0 { [first, second] } else { [second, first] };
        if lies_over(&beneath, lower, upper) {
            (upper, lower) = (lower, upper);
        }
        beneath[upper].push(lower);
    }

    let (mut order, mut waiting) = (Vec::<usize>::new(), stack.painted.clone());
    let mut is_placed = vec![false; regions.list.len()];
    while !waiting.is_empty() {
        // Regions of one ink stay together, since they may be one shape that something lies across.
        let is_ready = |region: &usize| beneath[*region].iter().all(|&lower| is_placed[lower]);
        let is_alike =
            |region: &usize| order.last().is_some_and(|&last| regions.list[last].ink == regions.list[*region].ink);
        let alike = waiting.iter().position(|region| is_alike(region) && is_ready(region));
        let region = waiting.remove(alike.or_else(|| waiting.iter().position(is_ready)).unwrap_or(0));
        is_placed[region] = true;
        order.push(region);
    }
    order
}

fn lies_over(beneath: &[Vec<usize>], upper: usize, lower: usize) -> bool {
    let (mut pending, mut is_seen) = (vec![upper], vec![false; beneath.len()]);
    while let Some(region) = pending.pop() {
        if !std::mem::replace(&mut is_seen[region], true) {
            pending.extend(&beneath[region]);
        }
    }
    is_seen[lower]
}

/// For each two painted neighbours, lower number first, how surely the first is in front.
fn claims(
    stack: &Stack,
    regions: &Regions,
    junctions: &Junctions,
    is_stroke: impl Fn(usize) -> bool,
) -> FxHashMap<[usize; 2], f64> {
    let mut claims = FxHashMap::default();
    let mut claim = |own: usize, other: usize, weight: f64| {
        if stack.paint(other).is_some() {
            *claims.entry([own.min(other), own.max(other)]).or_insert(0.0) +=
                if own < other { weight } else { -weight };
        }
    };
    let sizes: Vec<f64> = regions.list.iter().map(|region| (enclosed_area(&region.rings[0]) as f64).ln()).collect();
    for &own in &stack.painted {
        let region = &regions.list[own];
        let standing = STROKE * f64::from(is_stroke(own)) + OPAQUE * f64::from(stack.is_opaque(own) == Some(true));
        for &other in &region.neighbours {
            claim(own, other, standing + SMALLER / 2.0 * (sizes[other] - sizes[own]).clamp(-2.5, 2.5));
        }
        for (number, ring) in region.rings.iter().enumerate() {
            if number > 0 && stack.hides_hole(regions, own, ring) {
                regions.across(ring).into_iter().for_each(|other| claim(own, other, -ENCLOSED));
            }
            for run in regions.runs(ring) {
                let Some(other) = regions.at(run[0].outside()).filter(|_| run.len() < ring.len()) else { continue };
                let last = run[run.len() - 1];
                // Where the third region's boundary is smooth, both of these end on it, or meet it in a cusp.
                let smoothness = [run[0].start(), last.flipped().start()].map(|corner| {
                    let third = [[-1, -1], [0, -1], [-1, 0], [0, 0]]
                        .map(|step| regions.at(walk(corner, step, 1)))
                        .into_iter()
                        .find(|&at| at != Some(own) && at != Some(other));
                    // Two small regions that end on a large one's edge may as well be a striped shape that lies on it.
                    let is_smaller = |region: usize| stack.paint(region).is_some() && sizes[region] < sizes[own];
                    let doubt =
                        if is_smaller(other) && third.flatten().is_some_and(is_smaller) { STRIPED } else { 1.0 };
                    doubt
                        * junctions.smoothness(corner, Some(own))
                        * (1.0 - third.map_or(0.0, |third| junctions.smoothness(corner, third)))
                });
                // A boundary of a few pixels has junctions that are mostly each other's.
                let trust = (run.len() as f64 / 8.0).min(1.0);
                claim(own, other, trust * (smoothness[0] + smoothness[1] + BULGING / 2.0 * bulge(&run)));
            }
        }
    }
    claims
}

/// From -1 to 1, how far a run of boundary bulges out of its region. A half circle has 1.
fn bulge(run: &[Crack]) -> f64 {
    let offset = |crack: &Crack| [0, 1].map(|axis| f64::from(crack.start()[axis] - run[0].start()[axis]));
    let area: f64 = run
        .array_windows()
        .map(|[from, to]| (offset(from), offset(to)))
        .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
        .sum::<f64>()
        / 2.0;
    (10.0 * area / (run.len() * run.len()) as f64).clamp(-1.0, 1.0)
}
