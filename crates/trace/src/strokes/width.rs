//! Finds the distance at which a shape's edges face each other.

use inkloom_geometry::Nearby;
use kurbo::{Line, Point, Rect};

/// The least cosine between two edges that run opposite ways, and between an edge's normal and the way across.
const FACING: f64 = 0.96;

/// Points along an edge for each width.
const POINTS_A_WIDTH: f64 = 3.0;

/// The commonest width of a shape.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Width {
    pub pixels: f64,
    /// The share of the boundary that has another edge this far across from it.
    pub share: f64,
}

/// The commonest width inside `rings`, whose points are about a pixel apart and have the shape on their right. Widths
/// within `tolerance` of each other, as a share and in pixels, are the same.
pub(crate) fn commonest(rings: &[Vec<Point>], tolerance: [f64; 2]) -> Option<Width> {
    let sides = |ring: &Vec<Point>, stride: usize| {
        let count = (ring.len() / stride).max(3);
        let corner = |at: usize| ring[at % count * ring.len() / count];
        (0..count).map(|at| Line::new(corner(at), corner(at + 1))).collect::<Vec<_>>()
    };
    let rough: Vec<Line> = rings.iter().flat_map(|ring| sides(ring, 2)).collect();
    let area: f64 = rough.iter().map(|side| side.p0.to_vec2().cross(side.p1.to_vec2()) / 2.0).sum();
    // A long line is this wide, and a stubby one up to twice that.
    let guess = Some(2.0 * area / rough.iter().map(|side| side.length()).sum::<f64>()).filter(|guess| *guess > 0.0)?;

    let lines: Vec<Line> =
        rings.iter().flat_map(|ring| sides(ring, ((guess / POINTS_A_WIDTH) as usize).max(2))).collect();
    let bounds =
        lines.iter().fold(Rect::from_points(lines[0].p0, lines[0].p1), |bounds, line| bounds.union_pt(line.p1));
    let mut nearby = Nearby::new(bounds, guess.max(2.0));
    lines.iter().for_each(|&line| nearby.insert(line));
    let direction = |line: &Line| (line.p1 - line.p0).normalize();
    let across = |line: &Line| {
        let (middle, along) = (line.midpoint(), direction(line));
        let facing = nearby.around(middle, 1.8 * guess + 0.5).filter_map(|(other, at)| {
            let distance = at.distance(middle);
            let is_ahead = (at - middle).dot(along.turn_90()) > FACING * distance;
            (is_ahead && direction(&lines[other]).dot(along) < -FACING).then_some(distance)
        });
        facing.reduce(f64::min)
    };
    let mut votes: Vec<f64> = lines.iter().filter_map(across).collect();
    votes.sort_by(f64::total_cmp);
    let like = |start: usize| {
        let widest = votes[start] + 2.0 * (tolerance[0] * votes[start] + tolerance[1]);
        &votes[start..votes.partition_point(|&vote| vote <= widest)]
    };
    let most = (0..votes.len()).map(like).max_by_key(|like| like.len())?;
    Some(Width { pixels: most[most.len() / 2], share: most.len() as f64 / lines.len() as f64 })
}
