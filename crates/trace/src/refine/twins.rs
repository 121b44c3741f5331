//! Makes chains that are nearly the same, or nearly mirror images, exactly so: repeated letters, the two halves of a
//! heart, a pair of wings.

use inkloom_geometry::{Bend, Chain, Nearby, Outline, Piece};
use kurbo::{Affine, Point, Rect, Vec2};

use crate::drawing::Shape;

/// The most classes of one size that a chain is compared with, which keeps a page of text linear.
const MOST_RIVALS: usize = 12;

/// Reflections that leave the origin where it is: in x, and in y.
const FLIPS: [Affine; 2] = [Affine::FLIP_X, Affine::FLIP_Y];

/// A chain of a drawing.
struct Member {
    shape: usize,
    outline: usize,
    /// Takes the first member of its class onto it.
    from_first: Affine,
}

/// Chains that are all alike.
struct Class {
    first: Chain,
    bounds: Rect,
    near: Option<Nearby>,
    is_stroked: bool,
    members: Vec<Member>,
}

/// A line that some outlines are mirrored in.
#[derive(Debug, Clone, Copy)]
pub(super) struct Axis {
    /// Whether it mirrors x (0) or y (1).
    pub mirrors: usize,
    pub at: f64,
    /// The length of those outlines.
    pub support: f64,
}

/// Unifies the chains of the `movable` shapes that are `tolerance` pixels apart on average, and gives their axes.
pub(super) fn unify(shapes: &mut [Shape], movable: &[bool], tolerance: f64) -> Vec<Axis> {
    let mut chains = Vec::new();
    for (number, shape) in shapes.iter().enumerate().filter(|(number, _)| movable[*number]) {
        for (outline, chain) in shape.outlines.iter().enumerate() {
            if let Outline::Chain(chain) = chain {
                chains.push((number, outline, chain));
            }
        }
    }
    // The simplest of a class comes first, and lends the others its pieces.
    chains.sort_by_key(|(_, _, chain)| chain.pieces.len());
    let mut classes: Vec<Class> = Vec::new();
    for (shape, outline, chain) in chains.into_iter().filter(|(_, _, chain)| chain.length() > 0.0) {
        let (bounds, is_stroked) = (chain.bounds(), shapes[shape].fill.is_none());
        let is_like = |class: &&mut Class| {
            (class.is_stroked, class.first.is_closed) == (is_stroked, chain.is_closed)
                && (class.bounds.size() - bounds.size()).to_vec2().length() < 4.0 * tolerance
        };
        let joined = classes.iter_mut().filter(is_like).take(MOST_RIVALS).find_map(|class| {
            let near = class.near.get_or_insert_with(|| index(&class.first));
            let about = |flip| {
                Affine::translate(bounds.center().to_vec2())
                    * flip
                    * Affine::translate(-class.bounds.center().to_vec2())
            };
            let mut moves = [Affine::IDENTITY, FLIPS[0], FLIPS[1]].into_iter().map(about);
            let from_first = moves.find(|onto| lies_on(chain, onto.inverse(), near, tolerance))?;
            class.members.push(Member { shape, outline, from_first });
            Some(())
        });
        if joined.is_none() {
            let members = vec![Member { shape, outline, from_first: Affine::IDENTITY }];
            classes.push(Class { first: chain.clone(), bounds, near: None, is_stroked, members });
        }
    }

    let mut axes = Vec::new();
    for Class { first, members, .. } in classes {
        let seen_as_first = |member: &Member| {
            shapes[member.shape].outlines[member.outline].to_chain().transformed(member.from_first.inverse())
        };
        let mut model = mean(members.iter().filter_map(|member| aligned(&first, &seen_as_first(member), tolerance)))
            .unwrap_or(first);
        let (center, support) = (model.bounds().center(), model.length());
        for mirrors in 0..2 {
            if let Some(even) = mirrored(&model, mirrors, center, tolerance) {
                model = even;
                axes.extend(members.iter().map(|member| Axis {
                    mirrors,
                    at: along(member.from_first * center, mirrors),
                    support,
                }));
            }
        }
        for Member { shape, outline, from_first } in members {
            let (own, copy) = (&mut shapes[shape].outlines[outline], model.transformed(from_first));
            // A hole and an outline may be alike, and each must keep its direction.
            let is_turned = copy.is_closed && (copy.area() > 0.0) != (own.to_chain().area() > 0.0);
            *own = Outline::Chain(if is_turned { copy.reversed() } else { copy });
            if let Some(mirrors) = (0..2).find(|&mirrors| from_first.as_coeffs()[3 * mirrors] < 0.0) {
                axes.push(Axis {
                    mirrors,
                    at: along(center.midpoint(from_first * center), mirrors),
                    support: 2.0 * support,
                });
            }
        }
    }
    axes
}

fn along(point: Point, axis: usize) -> f64 {
    [point.x, point.y][axis]
}

fn index(chain: &Chain) -> Nearby {
    Nearby::along(&chain.points(spacing(chain) / 4.0).collect::<Vec<_>>(), chain.is_closed, 2.0 * spacing(chain))
}

fn spacing(chain: &Chain) -> f64 {
    (chain.length() / 60.0).clamp(1.0, 6.0)
}

/// Whether `chain`, once moved, is within `tolerance` of `near` on average, and nowhere much further.
fn lies_on(chain: &Chain, moved: Affine, near: &Nearby, tolerance: f64) -> bool {
    let (furthest, mut squares, mut count) = (3.5 * tolerance, 0.0, 0.0);
    let is_near = chain.points(spacing(chain)).all(|point| {
        let distance = near.distance(moved * point, furthest);
        (squares, count) = (squares + distance * distance, count + 1.0);
        distance < furthest * 0.999
    });
    is_near && squares <= count * tolerance * tolerance
}

/// `other` with its pieces in the order of `model`'s, if it has the same ones.
fn aligned(model: &Chain, other: &Chain, tolerance: f64) -> Option<Chain> {
    let matches = |own: &Piece, other: &Piece| {
        let slide = 4.0 * tolerance + 0.05 * own.length();
        own.inner_unknowns() == other.inner_unknowns()
            && [0.0, 0.5, 1.0].iter().all(|&t| own.point(t).distance(other.point(t)) < slide)
    };
    let count = Some(model.pieces.len()).filter(|&count| count == other.pieces.len())?;
    [other.clone(), other.reversed()].into_iter().find_map(|mut other| {
        let fits =
            |&shift: &usize| (0..count).all(|at| matches(&model.pieces[at], &other.pieces[(at + shift) % count]));
        let shift = (0..if model.is_closed { count } else { 1 }).find(fits)?;
        other.pieces.rotate_left(shift);
        Some(other)
    })
}

/// The mean of chains that have the same pieces.
fn mean(chains: impl Iterator<Item = Chain>) -> Option<Chain> {
    let blend = |(count, mut mean): (f64, Chain), (_, next): (f64, Chain)| {
        let share = (count + 1.0).recip();
        for (own, other) in mean.pieces.iter_mut().zip(next.pieces) {
            let bend = match (own.bend, other.bend) {
                (Bend::Arc(own), Bend::Arc(other)) => Bend::Arc(own + share * (other - own)),
                (Bend::Cubic(a, b), Bend::Cubic(c, d)) => Bend::Cubic(a.lerp(c, share), b.lerp(d, share)),
                (bend, _) => bend,
            };
            *own = Piece { from: own.from.lerp(other.from, share), to: own.to.lerp(other.to, share), bend };
        }
        (count + 1.0, mean)
    };
    chains.map(|chain| (1.0, chain)).reduce(blend).map(|(_, mean)| mean)
}

/// `chain` made its own mirror image about `center`, if it nearly is.
fn mirrored(chain: &Chain, mirrors: usize, center: Point, tolerance: f64) -> Option<Chain> {
    let flip = Affine::translate(center.to_vec2()) * FLIPS[mirrors] * Affine::translate(-center.to_vec2());
    // Most chains fail at their first node, before it is worth indexing them.
    let is_possible = |point: Point| {
        chain.points(spacing(chain)).any(|other| other.distance(flip * point) < spacing(chain) + 3.5 * tolerance)
    };
    if !is_possible(chain.pieces[0].from) || !lies_on(chain, flip, &index(chain), 1.5 * tolerance) {
        return None;
    }
    if let Some(image) = aligned(chain, &chain.transformed(flip), tolerance) {
        return mean([chain.clone(), image].into_iter());
    }
    let half = simpler_half(chain, |point| along(point, mirrors) - along(center, mirrors))?;
    Some(doubled(half, chain.is_closed, flip))
}

/// Of the two halves that an axis cuts `chain` into, the one with fewer pieces. It ends on the axis, as does a loop's
/// start. `side` is a point's signed distance from the axis.
fn simpler_half(chain: &Chain, side: impl Fn(Point) -> f64) -> Option<Vec<Piece>> {
    /// A node this near the axis, in pixels, is on it.
    const ON_AXIS: f64 = 0.8;
    let mut pieces = Vec::new();
    for piece in &chain.pieces {
        let (from, to) = (side(piece.from), side(piece.to));
        if from * to >= 0.0 || from.abs().min(to.abs()) < ON_AXIS {
            pieces.push(*piece);
            continue;
        }
        let halve = |[low, high]: [f64; 2], _| {
            let middle = low.midpoint(high);
            if side(piece.point(middle)) * from > 0.0 { [middle, high] } else { [low, middle] }
        };
        let [t, _] = (0..20).fold([0.0, 1.0], halve);
        pieces.extend([piece.part(0.0, t), piece.part(t, 1.0)]);
    }
    let is_positive = |piece: &Piece| side(piece.point(0.5)) > 0.0;
    if chain.is_closed {
        let turn = pieces.array_windows().position(|[before, after]| is_positive(before) != is_positive(after))?;
        pieces.rotate_left(turn + 1);
    }
    let [first, second] = pieces.chunk_by(|a, b| is_positive(a) == is_positive(b)).collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(if first.len() <= second.len() {
        first.to_vec()
    } else {
        second.iter().rev().map(|piece| piece.reversed()).collect()
    })
}

/// `half` and its image under `flip`, with no node on the axis where one line or one arc runs across it.
fn doubled(mut half: Vec<Piece>, is_closed: bool, flip: Affine) -> Chain {
    /// The turn at the axis, in radians, that is no corner.
    const SMOOTH: f64 = 0.15;
    let last = half.len() - 1;
    half[last].to = half[last].to.midpoint(flip * half[last].to);
    if is_closed {
        half[0].from = half[0].from.midpoint(flip * half[0].from);
    }
    let image = half.iter().rev().map(|piece| piece.transformed(flip).reversed());
    let mut pieces: Vec<Piece> = half.iter().copied().chain(image).collect();
    let fuse = |pieces: &mut Vec<Piece>, at: usize| {
        let (before, after) = (pieces[at], pieces[at + 1]);
        let bend = match before.bend {
            Bend::Straight => Bend::Straight,
            Bend::Arc(half_turn) if half_turn.abs() < 1.2 => Bend::Arc(2.0 * half_turn + before.kink(&after) / 2.0),
            _ => return,
        };
        let bulge = Vec2::length(before.to - before.from.midpoint(after.to));
        if before.kink(&after).abs() < SMOOTH && (bend != Bend::Straight || bulge < 0.3) {
            pieces.splice(at..at + 2, [Piece { from: before.from, to: after.to, bend }]);
        }
    };
    if last > 0 || !is_closed {
        fuse(&mut pieces, last);
    }
    if is_closed && last > 0 {
        pieces.rotate_right(1);
        fuse(&mut pieces, 0);
    }
    Chain { pieces, is_closed }
}
