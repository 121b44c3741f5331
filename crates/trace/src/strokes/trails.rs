//! The parts of a stroke's centre line that its edges give away.
//!
//! Each point of an edge has the centre line half a width inside it, wherever a disc of that width fits. One side is
//! enough, so a trail goes on past a junction on its other side, and round the outside of a corner.

use inkloom_geometry::{Chain, Nearby, Piece, turn};
use kurbo::{Line, Point, Rect, Vec2};

/// Points of an edge for each width.
const POINTS_A_WIDTH: f64 = 8.0;

/// A trail that runs this many times faster than its edge is swinging round the inside of a junction.
const FASTEST: f64 = 2.5;

/// A shape's boundary, seen as the edge of a stroke.
pub(super) struct Rim {
    pub width: f64,
    /// How much narrower the shape may be than the stroke, on each side.
    slack: f64,
    /// How far apart two trails may be and still be one line.
    pub apart: f64,
    pub bounds: Rect,
    edges: Nearby,
}

/// A stretch of centre line.
#[derive(Debug, Clone)]
pub(super) struct Trail {
    pub marks: Vec<Mark>,
}

/// A point of a centre line.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mark {
    pub point: Point,
    /// The direction of the edge that shows it, if one does.
    pub along: Option<Vec2>,
}

pub(super) struct Trails {
    pub list: Vec<Trail>,
    /// All of their lines.
    pub nearby: Nearby,
    /// The points of the edge that no disc reaches: at square ends and mitres.
    pub sharp: Vec<Point>,
}

impl Rim {
    /// `unevenness` is how much the width may vary, as a share of it and in pixels.
    pub fn new(boundary: &[Chain], width: f64, unevenness: [f64; 2]) -> Self {
        let bounds = boundary.iter().map(Chain::bounds).reduce(|all, next| all.union(next)).unwrap_or_default();
        let mut edges = Nearby::new(bounds, width.max(1.0));
        for chain in boundary {
            let points: Vec<Point> = chain.points(width / 6.0).collect();
            points.iter().zip(points.iter().cycle().skip(1)).for_each(|(&from, &to)| edges.insert(Line::new(from, to)));
        }
        let slack = unevenness[0] * width + unevenness[1];
        Self { width, slack, apart: 0.05 * width + slack, bounds, edges }
    }

    pub fn step(&self) -> f64 {
        self.width / POINTS_A_WIDTH
    }

    /// Whether the pen fits at a point inside the shape.
    pub fn fits(&self, center: Point) -> bool {
        self.is_clear(center, (self.width / 2.0 - self.slack).max(0.1 * self.width))
    }

    /// Whether no edge is within `reach` of `point`.
    pub fn is_clear(&self, point: Point, reach: f64) -> bool {
        self.edges.around(point, reach).next().is_none()
    }

    /// Where the pen stops if it goes on from `center` along `outward`, if that is close. It may be a little behind.
    pub fn stop(&self, center: Point, outward: Vec2) -> Option<Point> {
        let ahead = self.edges.around(center, self.width).map(|(_, at)| at - center);
        let end = ahead
            .filter(|way| way.cross(outward).abs() < 0.12 * self.width)
            .map(|way| way.dot(outward))
            .filter(|far| *far > 0.0);
        Some(center + outward * (end.reduce(f64::max)? - self.width / 2.0))
    }

    /// Follows each edge, and keeps the points of its trail that no earlier one is near. That spaces them evenly, and
    /// drops a line's other side and the standstill inside a round end.
    pub fn trails(&self, boundary: &[Chain]) -> Trails {
        let mut trails =
            Trails { list: Vec::new(), nearby: Nearby::new(self.bounds, self.width / 2.0), sharp: Vec::new() };
        for chain in boundary {
            let mut is_unbroken = false;
            for (edge, along, speed) in chain.pieces.iter().flat_map(|piece| self.stations(*piece)) {
                let center = edge + along.turn_90() * self.width / 2.0;
                if speed > FASTEST || !self.fits(center) {
                    trails.sharp.extend((speed <= FASTEST).then_some(edge));
                    is_unbroken = false;
                    continue;
                }
                if trails.nearby.around(center, self.apart).next().is_some() {
                    continue;
                }
                let last = trails.list.last().and_then(|trail| Some(trail.marks.last()?.point));
                let goes_on = last.filter(|last| is_unbroken && last.distance(center) < self.apart + 1.5 * self.step());
                trails.nearby.insert(Line::new(goes_on.unwrap_or(center), center));
                trails.list.extend(goes_on.is_none().then(|| Trail { marks: Vec::new() }));
                trails
                    .list
                    .last_mut()
                    .into_iter()
                    .for_each(|trail| trail.marks.push(Mark { point: center, along: Some(along) }));
                is_unbroken = true;
            }
        }
        trails
    }

    /// Points along a piece of edge, each with its direction and how many times faster its trail runs.
    fn stations(&self, piece: Piece) -> impl Iterator<Item = (Point, Vec2, f64)> {
        let [start, end] = piece.headings();
        let inward_turn = (-turn(start, end)).max(0.0);
        let count = ((piece.length() + inward_turn * self.width / 2.0) / self.step()).ceil().max(1.0);
        (0..count as usize).filter_map(move |step| {
            let [before, own, after] = [0.1, 0.5, 0.9].map(|offset| piece.point((step as f64 + offset) / count));
            let (first, second) = (own - before, after - own);
            let curvature = 2.0 * first.cross(second) / (first.length() * second.length() * after.distance(before));
            curvature.is_finite().then(|| (own, (after - before).normalize(), 1.0 - curvature * self.width / 2.0))
        })
    }
}

impl Trail {
    /// Its first (0) or last (1) point, and the direction in which it leaves there. That is the edge's, unless the
    /// edge was turning round an end or a corner.
    pub fn end(&self, end: usize) -> (Point, Vec2) {
        const AGREES: f64 = 0.95;
        let (last, span) = (self.marks.len() - 1, (self.marks.len() - 1).min(2));
        let (own, inner, sign) = if end == 0 {
            (self.marks[0], self.marks[span], -1.0)
        } else {
            (self.marks[last], self.marks[last - span], 1.0)
        };
        let (outward, chord) = (own.along.unwrap_or_default() * sign, (own.point - inner.point).normalize());
        (own.point, if outward.dot(chord) < AGREES { chord } else { outward })
    }
}
