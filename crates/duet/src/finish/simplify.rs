//! Takes out of a drawing what adds nothing to its picture, and gives each shape its simplest form.

use inkloom_geometry::{Bend, Chain, Piece};
use inkloom_library::Drawing;
use inkloom_library::drawing::{Geometry, Shape};
use kurbo::{Line, ParamCurveNearest, Rect, Shape as _, Vec2};

use super::chain::{chains, segments};
use super::target::Target;

/// The misfit that a contour or a shape must remove to be kept: that of a pixel or so of ink.
const WORTH: f32 = 0.002;
/// How far a simpler outline may stray from the one that it replaces, in units: less than one step of the pen.
const TOLERANCE: f64 = 0.1;
/// The widest gap between a stroke's own ends that is closed, in units.
const GAP: f64 = 0.4;
/// The step to which a rebuilt path is rounded, in units.
const STEP: f64 = 1e-4;

/// Drops the shapes and contours, last first, without which `drawing` is as near to `target`.
pub fn prune(drawing: &mut Drawing, target: &Target) {
    let mut misfit = target.misfit(drawing);
    let mut attempt = |drawing: &mut Drawing, change: &dyn Fn(&mut Vec<Shape>)| {
        let mut lighter = drawing.clone();
        change(&mut lighter.shapes);
        let after = target.misfit(&lighter);
        let is_kept = !lighter.shapes.is_empty() && after < misfit + WORTH;
        if is_kept {
            (*drawing, misfit) = (lighter, after.min(misfit));
        }
        is_kept
    };
    for index in (0..drawing.shapes.len()).rev() {
        if attempt(drawing, &|shapes| drop(shapes.remove(index))) {
            continue;
        }
        let mut kept = contours(&drawing.shapes[index]);
        for contour in (0..kept.len()).rev() {
            let others = [&kept[..contour], &kept[contour + 1..]].concat();
            if !others.is_empty() && attempt(drawing, &|shapes| shapes[index].geometry = path(&others)) {
                kept = others;
            }
        }
    }
}

/// Closes small gaps, joins lines that run on, and makes each contour of a stroke a shape: a circle if it is one.
pub fn simplify(drawing: &mut Drawing) {
    let simple = |shape: &Shape| {
        let mut contours = contours(shape);
        contours.iter_mut().for_each(tighten);
        let is_separable = shape.paint.fill.is_none() && shape.paint.opacity == 100;
        let groups = contours.chunks(if is_separable { 1 } else { contours.len().max(1) });
        let geometries = groups.map(|group| circle(group).unwrap_or_else(|| path(group)));
        match shape.geometry {
            Geometry::Path(_) => geometries.map(|geometry| Shape { geometry, ..*shape }).collect(),
            _ => vec![shape.clone()],
        }
    };
    drawing.shapes = drawing.shapes.iter().flat_map(simple).collect();
}

fn contours(Shape { geometry, paint, .. }: &Shape) -> Vec<Chain> {
    if let Geometry::Path(segments) = geometry { chains(segments, paint.stroke.is_some()) } else { Vec::new() }
}

fn path(contours: &[Chain]) -> Geometry {
    Geometry::Path(contours.iter().flat_map(|chain| segments(chain, STEP)).collect())
}

fn tighten(Chain { pieces, is_closed }: &mut Chain) {
    let start = pieces[0].from;
    let is_long = pieces.iter().map(Piece::length).sum::<f64>() > 4.0 * GAP;
    if let [_, .., last] = &mut pieces[..]
        && is_long
        && last.to.distance(start) < GAP
    {
        (last.to, *is_closed) = (start, true);
    }
    pieces.dedup_by(|next, kept| {
        let strays = Line::new(kept.from, next.to).nearest(kept.to, 0.0).distance_sq > (TOLERANCE / 2.0).powi(2);
        let runs_on = [kept.bend, next.bend] == [Bend::Straight; 2] && !strays;
        let is_merged = runs_on || next.length() < 1.5 * TOLERANCE;
        if is_merged {
            kept.to = next.to;
        }
        is_merged
    });
}

fn circle(contours: &[Chain]) -> Option<Geometry> {
    let [Chain { pieces, is_closed: true }] = contours else { return None };
    let bounds: Rect = path(contours).to_path().bounding_box();
    let (center, radius) = (bounds.center(), (bounds.width() + bounds.height()) / 4.0);
    let is_round = |piece: &Piece| {
        piece.bend != Bend::Straight
            && piece.points(radius / 4.0).all(|point| (point.distance(center) - radius).abs() < TOLERANCE)
    };
    (radius > TOLERANCE && pieces.iter().all(is_round)).then(|| Geometry::Ellipse(center, Vec2::splat(radius)))
}
