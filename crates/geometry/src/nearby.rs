//! Finds the short lines that are near a point.

use kurbo::{Line, Point, Rect};

/// The most cells along a side. A large, sparse set gets larger cells.
const MOST_CELLS: f64 = 512.0;

/// Lines in a grid of cells, by their middles. A search costs as much as there are lines in the cells that it touches.
#[derive(Debug, Clone)]
pub struct Nearby {
    lines: Vec<Line>,
    origin: Point,
    cell: f64,
    size: [usize; 2],
    cells: Vec<Vec<u32>>,
    /// Half the length of the longest line.
    overhang: f64,
}

impl Nearby {
    /// Room for lines that are mostly within `bounds`, and for searches that reach about as far as `reach`.
    pub fn new(bounds: Rect, reach: f64) -> Self {
        let cell = reach.max(bounds.size().max_side() / MOST_CELLS).max(f64::MIN_POSITIVE);
        let size = [bounds.width(), bounds.height()].map(|side| (side / cell) as usize + 1);
        let cells = vec![Vec::new(); size[0] * size[1]];
        Self { lines: Vec::new(), origin: bounds.origin(), cell, size, cells, overhang: 0.0 }
    }

    /// The lines between successive `points`, and from the last to the first if `is_closed`.
    pub fn along(points: &[Point], is_closed: bool, reach: f64) -> Self {
        let first = points.first().copied().unwrap_or_default();
        let bounds = points.iter().fold(Rect::from_points(first, first), |bounds, &point| bounds.union_pt(point));
        let mut nearby = Self::new(bounds, reach);
        let ends = points.iter().skip(1).copied().chain(is_closed.then_some(first));
        points.iter().zip(ends).for_each(|(&from, to)| nearby.insert(Line::new(from, to)));
        nearby
    }

    /// Adds a line, whose number is how many there were.
    pub fn insert(&mut self, line: Line) {
        let [x, y] = self.cell_of(line.midpoint());
        self.cells[y * self.size[0] + x].push(self.lines.len() as u32);
        self.overhang = self.overhang.max(line.length() / 2.0);
        self.lines.push(line);
    }

    fn cell_of(&self, point: Point) -> [usize; 2] {
        let offset = (point - self.origin) / self.cell;
        [(offset.x as usize).min(self.size[0] - 1), (offset.y as usize).min(self.size[1] - 1)]
    }

    /// The number and the nearest point of every line within `reach` of `point`.
    pub fn around(&self, point: Point, reach: f64) -> impl Iterator<Item = (usize, Point)> {
        let margin = kurbo::Vec2::splat(reach + self.overhang);
        let ([left, top], [right, bottom]) = (self.cell_of(point - margin), self.cell_of(point + margin));
        let rows = (top..=bottom).flat_map(move |y| &self.cells[y * self.size[0]..][left..=right]);
        rows.flatten().filter_map(move |&number| {
            let Line { p0, p1 } = self.lines[number as usize];
            let t = (point - p0).dot(p1 - p0) / (p1 - p0).length_squared().max(f64::MIN_POSITIVE);
            let nearest = p0.lerp(p1, t.clamp(0.0, 1.0));
            (nearest.distance_squared(point) <= reach * reach).then_some((number as usize, nearest))
        })
    }

    /// How far the nearest line is from `point`, or `reach` if none is nearer.
    pub fn distance(&self, point: Point, reach: f64) -> f64 {
        self.around(point, reach).fold(reach * reach, |least, (_, at)| least.min(at.distance_squared(point))).sqrt()
    }
}
