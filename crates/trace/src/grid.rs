//! One value for each pixel, and the connected parts of such a grid.

use std::ops::{Index, IndexMut, Range};

use rayon::prelude::*;

/// A pixel's column and row, or a step between pixels. It may lie outside the picture.
pub(crate) type Cell = [i32; 2];

/// The steps to a pixel's four neighbours.
pub(crate) const SIDES: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// The cell `count` steps from `cell`.
#[inline]
pub(crate) fn walk(cell: Cell, step: Cell, count: i32) -> Cell {
    [cell[0] + count * step[0], cell[1] + count * step[1]]
}

/// The cells up to `radius` columns and rows from `centre`.
pub(crate) fn window(centre: Cell, radius: i32) -> impl Iterator<Item = Cell> {
    (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| [centre[0] + x, centre[1] + y]))
}

/// Values in rows, reached by position in the whole or by [`Cell`].
#[derive(Debug, Clone)]
pub(crate) struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pub values: Vec<T>,
}

impl<T: Copy + Send + Sync> Grid<T> {
    pub fn new(width: usize, height: usize, value: T) -> Self {
        Self { width, height, values: vec![value; width * height] }
    }

    /// Hands each row, with its number, to `fill`, in parallel.
    pub fn fill_rows(&mut self, fill: impl Fn(usize, &mut [T]) + Sync) {
        /// Pixels below which handing rows to another thread costs more than it saves.
        const SHARE: usize = 1 << 15;
        let rows = self.values.par_chunks_mut(self.width).with_min_len(SHARE.div_ceil(self.width));
        rows.enumerate().for_each(|(y, row)| fill(y, row));
    }

    /// A grid of the same size that holds `value` everywhere.
    pub fn filled<U: Copy + Send + Sync>(&self, value: U) -> Grid<U> {
        Grid::new(self.width, self.height, value)
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        Grid { width: self.width, height: self.height, values: self.values.iter().map(|&v| convert(v)).collect() }
    }

    pub fn row(&self, y: usize) -> &[T] {
        &self.values[y * self.width..][..self.width]
    }

    #[inline]
    pub fn position(&self, [x, y]: Cell) -> Option<usize> {
        ((x as usize) < self.width && (y as usize) < self.height).then(|| y as usize * self.width + x as usize)
    }

    #[inline]
    pub fn cell(&self, position: usize) -> Cell {
        let (position, width) = (position as u32, self.width as u32);
        [(position % width) as i32, (position / width) as i32]
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.position(cell).map(|position| self.values[position])
    }

    /// Changes the value at `cell`, if that is in the grid.
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(position) = self.position(cell) {
            self.values[position] = value;
        }
    }

    /// The positions beside `position` that lie in the grid.
    #[inline]
    pub fn neighbours(&self, position: usize) -> impl Iterator<Item = usize> + use<T> {
        let cell = self.cell(position);
        SIDES.map(|side| self.position(walk(cell, side, 1))).into_iter().flatten()
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = T;
    #[inline]
    fn index(&self, position: usize) -> &T {
        &self.values[position]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, position: usize) -> &mut T {
        &mut self.values[position]
    }
}

/// Pixels that hold one value and are joined side to side, as stretches of rows in reading order.
#[derive(Debug, Clone, Default)]
pub(crate) struct Part {
    pub runs: Vec<Range<usize>>,
    pub area: usize,
}

impl Part {
    pub fn first(&self) -> usize {
        self.runs[0].start
    }

    pub fn pixels(&self) -> impl Iterator<Item = usize> + Clone {
        self.runs.iter().cloned().flatten()
    }
}

impl<T: Copy + Send + Sync + PartialEq> Grid<T> {
    /// The connected parts whose value is `wanted`, in the order of their first pixels.
    pub fn parts(&self, wanted: impl Fn(T) -> bool) -> Vec<Part> {
        // Union-find over runs. A root is always its set's earliest run.
        fn root(parents: &mut [usize], mut run: usize) -> usize {
            while parents[run] != run {
                parents[run] = parents[parents[run]];
                run = parents[run];
            }
            run
        }
        let (mut runs, mut parents) = (Vec::<Range<usize>>::new(), Vec::new());
        let (mut above, mut start) = (0, 0);
        for same in self.values.chunks(self.width).flat_map(|row| row.chunk_by(|a, b| a == b)) {
            let run = start..start + same.len();
            start = run.end;
            if !wanted(same[0]) {
                continue;
            }
            let index = runs.len();
            parents.push(index);
            above += runs[above..].iter().take_while(|other| other.end + self.width <= run.start).count();
            for other in (above..index).take_while(|&other| runs[other].start + self.width < run.end) {
                if self[runs[other].start] == same[0] {
                    let (a, b) = (root(&mut parents, other), root(&mut parents, index));
                    parents[a.max(b)] = a.min(b);
                }
            }
            runs.push(run);
        }

        let (mut parts, mut part_of) = (Vec::<Part>::new(), Vec::with_capacity(runs.len()));
        for (index, run) in runs.into_iter().enumerate() {
            let part = part_of.get(root(&mut parents, index)).copied().unwrap_or(parts.len());
            parts.resize_with(parts.len().max(part + 1), Part::default);
            part_of.push(part);
            parts[part].area += run.len();
            parts[part].runs.push(run);
        }
        parts
    }
}
