//! The exact area of a polygon in each pixel, kept only along its edges.

use std::ops::Range;

use kurbo::{Line, Vec2};

/// Moves every edge off the pixels' sides, where it would belong to neither pixel.
const NUDGE: Vec2 = Vec2::new(7e-4, 9e-4);

/// The part of one edge that lies in one pixel.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Fragment {
    /// The pixel's place in reading order.
    pub position: u32,
    /// The edge's place among the polygon's.
    pub edge: u32,
    pub length: f32,
    /// The winding that it adds to its own pixel, and to those on its right.
    own: f32,
    onward: f32,
}

/// Pixels of one row that are covered alike: a run between edges, or one pixel with the edges in it.
pub(crate) struct Span {
    pub pixels: Range<usize>,
    /// From 0 to 1.
    pub cover: f32,
    /// How the cover changes with the winding, which grows as an edge moves to the left of its direction.
    pub slope: f32,
    /// Places among [`Coverage::fragments`].
    pub fragments: Range<usize>,
}

pub(crate) struct Coverage {
    /// In the order of their pixels.
    pub fragments: Vec<Fragment>,
    width: usize,
    is_even_odd: bool,
}

impl Coverage {
    /// The polygons that `edges` close, on a grid of this width and height.
    pub fn new(edges: impl IntoIterator<Item = Line>, [width, height]: [usize; 2], is_even_odd: bool) -> Self {
        let mut fragments = Vec::new();
        for (edge, line) in edges.into_iter().enumerate().filter(|(_, line)| line.is_finite()) {
            let (from, to) = (line.p0 + NUDGE, line.p1 + NUDGE);
            let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
            let (direction, length) = (if from.y <= to.y { -1.0 } else { 1.0 }, (to - from).length());
            for row in top.y.max(0.0) as usize..(bottom.y + 1.0).min(height as f64) as usize {
                let (above, below) = (top.y.max(row as f64), bottom.y.min(row as f64 + 1.0));
                let share =
                    |y: f64, level: f64| if bottom.y > top.y { (y - top.y) / (bottom.y - top.y) } else { level };
                let shares = [share(above, 0.0), share(below, 1.0)];
                let [first, second] = shares.map(|share| top.x + share * (bottom.x - top.x));
                let (left, right) = (first.min(second), first.max(second));
                let (rise, length) = (direction * (below - above), length * (shares[1] - shares[0]));
                let mut add = |column: usize, share: f64, own: f64, length: f64| {
                    let (position, onward) = ((row * width + column) as u32, (rise * share) as f32);
                    let length = (length * share) as f32;
                    fragments.push(Fragment { position, edge: edge as u32, length, own: onward * own as f32, onward });
                };
                let part = |from: f64, to: f64| if right > left { (to - from) / (right - left) } else { 1.0 };
                if left < 0.0 {
                    add(0, part(left, right.min(0.0)), 1.0, 0.0);
                }
                for column in left.max(0.0) as usize..(right + 1.0).min(width as f64) as usize {
                    let (from, to) = (left.max(column as f64), right.min(column as f64 + 1.0));
                    add(column, part(from, to), column as f64 + 1.0 - (from + to) / 2.0, length);
                }
            }
        }
        fragments.sort_by_key(|fragment| fragment.position);
        Self { fragments, width, is_even_odd }
    }

    /// Calls `visit` for every pixel with an edge in it and every covered run, in reading order.
    #[inline]
    pub fn for_each_span(&self, mut visit: impl FnMut(Span)) {
        /// Cover below this is rounding.
        const NOTHING: f32 = 1e-3;
        let (mut start, mut winding) = (0, 0.0);
        for cell in self.fragments.chunk_by(|a, b| a.position == b.position) {
            let (position, end) = (cell[0].position as usize, start + cell.len());
            let (cover, slope) = self.cover(winding + cell.iter().map(|fragment| fragment.own).sum::<f32>());
            visit(Span { pixels: position..position + 1, cover, slope, fragments: start..end });
            winding += cell.iter().map(|fragment| fragment.onward).sum::<f32>();
            let row_end = (position / self.width + 1) * self.width;
            let next = self.fragments.get(end).map_or(row_end, |next| row_end.min(next.position as usize));
            let cover = self.cover(winding).0;
            if cover > NOTHING && next > position + 1 {
                visit(Span { pixels: position + 1..next, cover, slope: 0.0, fragments: end..end });
            }
            (start, winding) = (end, if next == row_end { 0.0 } else { winding });
        }
    }

    #[inline]
    fn cover(&self, winding: f32) -> (f32, f32) {
        let folded = if self.is_even_odd { winding - 2.0 * (winding / 2.0).round() } else { winding };
        if folded.abs() < 1.0 { (folded.abs(), folded.signum()) } else { (1.0, 0.0) }
    }
}
