//! The inside of an outline as triangles.

use kurbo::{Affine, BezPath, Rect};
use lyon::math::Point;
use lyon::path::iterator::FromPolyline;
use lyon::tessellation::{BuffersBuilder, FillOptions, FillRule, FillTessellator, FillVertex, VertexBuffers};

use crate::flatten::{Ends, flatten};

/// The distance in pixels within which lyon may merge points.
const MERGING_DISTANCE: f32 = 0.005;

/// The most work given to lyon's sweep: points, times the edges that a level line crosses on average. Its time grows
/// with that and with the crossings, so a dense plot or scribble would take minutes.
const MAX_SWEEP_WORK: f32 = 100_000.0;

pub struct Mesh {
    pub points: Vec<[f32; 2]>,
    pub indices: Vec<u32>,
    /// Set if the triangles overlap. The inside is then where their winding numbers add up to what this rule takes.
    pub winding: Option<FillRule>,
}

/// The triangles inside both `window` and `outline`, which `transform` takes to the window's pixels.
pub fn tessellate(
    outline: &BezPath,
    rule: FillRule,
    transform: Affine,
    window: Rect,
    tessellator: &mut FillTessellator,
) -> Mesh {
    let mut polygons: Vec<Vec<Point>> = Vec::new();
    flatten(outline, transform, window, Ends::Joined, |points| {
        if points.len() > 3 {
            polygons.push(points[1..].iter().map(|point| Point::new(point.x as f32, point.y as f32)).collect());
        }
    });
    let swept = (sweep_work(&polygons) <= MAX_SWEEP_WORK).then(|| sweep(&polygons, rule, tessellator));
    swept.flatten().unwrap_or_else(|| overlapping(&polygons, rule))
}

fn sweep_work(polygons: &[Vec<Point>]) -> f32 {
    let heights = polygons.iter().flatten().map(|point| point.y);
    let (count, top, bottom) =
        heights.fold((0.0, f32::MAX, f32::MIN), |(count, top, bottom), y| (count + 1.0, top.min(y), bottom.max(y)));
    let travel: f32 =
        polygons.iter().flat_map(|points| points.windows(2)).map(|edge| (edge[1].y - edge[0].y).abs()).sum();
    count * travel / (bottom - top).max(MERGING_DISTANCE)
}

/// Triangles that don't overlap, unless rounding leaves lyon in a state that it can't recover from.
fn sweep(polygons: &[Vec<Point>], rule: FillRule, tessellator: &mut FillTessellator) -> Option<Mesh> {
    let count = polygons.iter().map(Vec::len).sum();
    let mut buffers = VertexBuffers::with_capacity(count, 3 * count);
    let mut output = BuffersBuilder::new(&mut buffers, |vertex: FillVertex| vertex.position().to_array());
    let events = polygons.iter().flat_map(|points| FromPolyline::closed(points.iter().copied()));
    tessellator.tessellate(events, &FillOptions::tolerance(MERGING_DISTANCE).with_fill_rule(rule), &mut output).ok()?;
    Some(Mesh { points: buffers.vertices, indices: buffers.indices, winding: None })
}

/// Cuts off every other corner of each polygon until none is left, whatever crosses what. That takes linear time,
/// and makes far smaller triangles than a fan would.
fn overlapping(polygons: &[Vec<Point>], rule: FillRule) -> Mesh {
    let mut mesh = Mesh { points: Vec::new(), indices: Vec::new(), winding: Some(rule) };
    for points in polygons {
        let (first, count) = (mesh.points.len(), points.len());
        mesh.points.extend(points.iter().map(|point| point.to_array()));
        for reach in (0..=count.ilog2()).map(|power| 1 << power) {
            for corner in (reach..count).step_by(2 * reach) {
                let next = if corner + reach < count { corner + reach } else { 0 };
                mesh.indices.extend([corner - reach, corner, next].map(|index| (first + index) as u32));
            }
        }
    }
    mesh
}
