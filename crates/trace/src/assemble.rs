//! Puts the regions' fills and strokes together as shapes, in painting order.

use inkloom_geometry::{Outline, Primitive};
use kurbo::Rect;

use crate::drawing::{Paint, Shape};
use crate::raster::{Coverage, fill_edges};
use crate::regions::{Regions, corner_points};
use crate::stack::{Across, Stack};
use crate::strokes::Finding;

/// The shapes, each with whether it may be moved on its own. One that shares a curve with a neighbour may not.
/// There are `groups` if the regions were read as layers.
pub(crate) fn assemble(
    regions: &Regions,
    stack: &Stack,
    frame: Primitive,
    mut fills: Vec<Vec<Outline>>,
    mut findings: Vec<Finding>,
    groups: Option<&[usize]>,
) -> (Vec<Shape>, Vec<bool>) {
    let is_stroke: Vec<bool> = findings.iter().map(|finding| !finding.strokes.is_empty()).collect();
    let mut shapes =
        Vec::from_iter(stack.backdrop.clone().map(|paint| Shape::filled(vec![Outline::Primitive(frame)], paint)));
    let mut movable = vec![false; shapes.len()];
    for &region in &stack.painted {
        let (own, outlines) = (&regions.list[region], std::mem::take(&mut fills[region]));
        let fill = Shape::filled(outlines, own.paint.clone());
        let is_cut_off = own.neighbours.iter().any(|&other| stack.paint(other).is_some());
        let is_repeat = groups.is_some()
            && is_cut_off
            && !fill.outlines.is_empty()
            && is_drawn_already(&shapes, &fill, region, regions);
        let mut made = std::mem::take(&mut findings[region].strokes);
        made.extend((!fill.outlines.is_empty() && !is_repeat).then_some(fill));

        // A fill takes the stroke that goes round it, unless a later fill ends beneath that stroke.
        for &line in own.neighbours.iter().filter(|_| !is_stroke[region]) {
            let is_later_fill = |&other: &usize| {
                let is_between = (stack.height(region)..stack.height(line)).contains(&stack.height(other));
                is_between && !is_stroke[other] && regions.list[other].ink != own.ink
            };
            let (strokes, Some(fill)) = (&mut findings[line].strokes, made.first_mut()) else { break };
            if let Some(at) =
                strokes.iter().position(|stroke| stroke.outlines == fill.outlines && stroke.fill.is_none())
                && !regions.list[line].neighbours.iter().any(is_later_fill)
            {
                fill.stroke = strokes.remove(at).stroke;
            }
        }
        let has_peer = own.neighbours.iter().any(|&other| stack.across(region, Some(other)) == Across::Peer);
        shapes
            .extend(made.into_iter().map(|shape| Shape { group: groups.map_or(0, |groups| groups[region]), ..shape }));
        movable.resize(shapes.len(), !has_peer);
    }
    (shapes, movable)
}

/// Whether the topmost of `shapes` that lies under `region` has all of it, in the same paint. Lines across a fill, and
/// things on it, cut it into regions of which one may be completed to the whole.
fn is_drawn_already(shapes: &[Shape], fill: &Shape, region: usize, regions: &Regions) -> bool {
    /// The share of the region's pixels that counts as all.
    const ALL: f32 = 0.98;
    let bounds = |shape: &Shape| {
        shape.outlines.iter().map(|outline| outline.to_chain().bounds()).reduce(|all, next| all.union(next))
    };
    let own = corner_points(&regions.list[region].rings[0])
        .fold(None, |all: Option<Rect>, at| Some(all.unwrap_or(Rect::from_points(at, at)).union_pt(at)));
    let Some(own) = own else { return false };
    let is_round_it = |shape: &Shape| {
        shape.fill == fill.fill && bounds(shape).is_some_and(|bounds| bounds.inflate(1.5, 1.5).contains_rect(own))
    };
    let Some(lowest) = shapes.iter().rposition(is_round_it).filter(|_| fill.paints().all(Paint::is_opaque)) else {
        return false;
    };
    let share_of = |shape: &Shape, region: usize| {
        let mut pixels = 0;
        let coverage = Coverage::new(fill_edges(&shape.outlines).iter().map(|edge| edge.line), regions.size(), false);
        coverage.for_each_span(|span| {
            pixels += regions.owners(span.pixels).filter(|&owner| owner == region && span.cover > 0.3).count();
        });
        pixels as f32 / regions.list[region].area as f32
    };
    let is_clear = |shape: &Shape| {
        shape.fill.is_none()
            || bounds(shape).is_none_or(|bounds| !bounds.overlaps(own))
            || share_of(shape, region) == 0.0
    };
    // A region that others were joined to stands for those too.
    let is_alone = || {
        regions.list.iter().enumerate().all(|(other, list)| {
            other == region
                || list.ink != regions.list[region].ink
                || share_of(fill, other) < 0.5
                || share_of(&shapes[lowest], other) > ALL
        })
    };
    share_of(&shapes[lowest], region) > ALL && is_alone() && shapes[lowest + 1..].iter().all(is_clear)
}
