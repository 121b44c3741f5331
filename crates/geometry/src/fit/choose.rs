//! Chooses nodes among the knots, and a kind of piece between each two, by dynamic programming.

use super::knots::{Knots, average};
use super::span::Kind;
use super::{Ends, Sample};
use crate::Piece;

/// The most knots that one piece may pass, which keeps the search linear.
const LONGEST_SPAN: usize = 96;

/// A piece, fitted on its own, and the samples at which it starts and ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct Span {
    pub piece: Piece,
    pub start: usize,
    pub end: usize,
    cost: f64,
}

impl Span {
    fn shifted(&self, by: usize) -> Self {
        Self { start: self.start + by, end: self.end + by, ..*self }
    }
}

/// A piece that started at an earlier knot and may yet be the last piece of a cheapest chain.
struct Opening {
    knot: usize,
    kind: Kind,
    /// The least that a chain ending in this piece can cost, since its error only grows as it gets longer.
    bound: f64,
    /// The piece as it was when it last led.
    piece: Option<Piece>,
}

/// The cheapest spans from the first sample to the last, and their cost.
///
/// Openings are tried from the most hopeful until none can win, and dropped once starting afresh would be cheaper
/// whatever follows (Killick, Fearnhead and Eckley, "Optimal detection of changepoints with a linear cost", 2012).
pub(super) fn cheapest(samples: &[Sample], ends: Ends, price: f64) -> (Vec<Span>, f64) {
    let mut knots = Knots::new(samples);
    if let Ends::Open { pinned } = ends {
        knots.pin(pinned);
    }
    let mut costs = vec![0.0];
    let mut last_pieces: Vec<(usize, Piece)> = Vec::new();
    let mut openings: Vec<Opening> = Vec::new();
    for end in 1..knots.originals.len() {
        let charge = |kind: Kind| price * kind.parameters();
        let fresh = |kind: Kind| Opening { knot: end - 1, kind, bound: costs[end - 1] + charge(kind), piece: None };
        openings.extend([Kind::Arc, Kind::Cubic].map(fresh));
        openings.sort_by(|a, b| a.bound.total_cmp(&b.bound));
        // A new line always fits, so trying it first gives the others a budget to give up at.
        openings.insert(0, fresh(Kind::Line));

        let mut least = f64::INFINITY;
        let mut choice = None;
        for opening in &mut openings {
            if opening.bound >= least {
                break;
            }
            let before = costs[opening.knot] + charge(opening.kind);
            match opening.kind.fit(knots.between(opening.knot, end), least - before, opening.piece) {
                Some((piece, error)) => {
                    opening.bound = before + error;
                    if opening.bound < least {
                        (least, choice, opening.piece) = (opening.bound, Some((opening.knot, piece)), Some(piece));
                    }
                }
                // A short span may just have had too few samples, so it keeps more hope than a long one.
                None => opening.bound += price * (end - opening.knot).pow(2) as f64 / 4.0,
            }
        }
        let chord = || Piece::line(samples[knots.originals[end - 1]].point, samples[knots.originals[end]].point);
        costs.push(if choice.is_some() { least } else { costs[end - 1] + charge(Kind::Line) });
        last_pieces.push(choice.unwrap_or_else(|| (end - 1, chord())));
        openings
            .retain(|opening| opening.bound - charge(opening.kind) <= costs[end] && end - opening.knot < LONGEST_SPAN);
    }

    let mut spans = Vec::new();
    let mut end = last_pieces.len();
    while end > 0 {
        let (start, piece) = last_pieces[end - 1];
        let cost = costs[end] - costs[start];
        spans.push(Span { piece, start: knots.originals[start], end: knots.originals[end], cost });
        end = start;
    }
    spans.reverse();
    (spans, costs[costs.len() - 1])
}

/// The cheapest spans round a loop and their cost, with the samples turned to start and end at a node.
///
/// The loop is cut where a corner is likeliest. Then the pieces on both sides of the cut are chosen again as one
/// stretch, so that the cut leaves no node of its own.
pub(super) fn cheapest_loop(samples: &[Sample], price: f64) -> (Vec<Sample>, Vec<Span>, f64) {
    let centre = average(samples).point;
    let reach = |index: &usize| samples[*index].point.distance_squared(centre);
    let cut = (0..samples.len()).max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(0);
    let turned = |start: usize| [&samples[start..], &samples[..=start]].concat();
    let first_try = turned(cut);
    let (spans, cost) = cheapest(&first_try, Ends::Closed, price);
    if spans.len() < 2 {
        // One piece can't enclose anything worth having, so the loop is cut a second time, half way round.
        let half = samples.len() / 2;
        let (out, out_cost) = cheapest(&first_try[..=half], Ends::Closed, price);
        let (back, back_cost) = cheapest(&first_try[half..], Ends::Closed, price);
        let spans = out.into_iter().chain(back.iter().map(|span| span.shifted(half))).collect();
        return (first_try, spans, out_cost + back_cost);
    }

    let redone = (spans.len() / 2).min(2);
    let (before, after) = (spans[spans.len() - redone].start, spans[redone - 1].end);
    let shift = samples.len() - before;
    let second_try = turned((cut + before) % samples.len());
    let (mut joined, _) = cheapest(&second_try[..=shift + after], Ends::Closed, price);
    let kept = &spans[redone..spans.len() - redone];
    joined.extend(kept.iter().map(|span| span.shifted(shift)));
    let joined_cost = joined.iter().map(|span| span.cost).sum();
    if joined.len() >= 2 && joined_cost < cost { (second_try, joined, joined_cost) } else { (first_try, spans, cost) }
}
