//! What the pen sees: the guide around it, and the guide's edges that it has not drawn yet.
//!
//! Edges serve strokes, fills and colours alike. Training and sampling both move this same pen, token by token.

use inkloom_library::drawing::Geometry;
use kurbo::{Affine, PathEl, Point};

use crate::Guide;
use crate::guide::{PATCH_SIDE, PATCHES};
use crate::tokens::{CELLS, GRID, Reader, Token, UnexpectedToken, Verb};

/// Pixels along a side of the window around the pen.
const WINDOW: usize = 14;
/// Samples along a side of the window of colour, one for every second pixel.
const COLOR_WINDOW: usize = 6;
/// Cells along a side of the map of undrawn edges around the pen.
const NEARBY: usize = 9;
/// Pixels along a side of the window that describes a cell.
const CELL_WINDOW: usize = 8;
/// Numbers in the pen's view, with a few of constant value that round it up for the GPU and serve as a bias.
pub const VIEW: usize =
    (2 * WINDOW * WINDOW + 3 * COLOR_WINDOW * COLOR_WINDOW + PATCHES + NEARBY * NEARBY + 1).next_multiple_of(8);
/// Numbers that describe a cell: its ink, its edges, its column and its row.
pub const CELL_VIEW: usize = 2 * CELL_WINDOW * CELL_WINDOW + 2 * CELLS;

/// Pixels beyond an outline whose edges count as drawn by it. An edge's blur reaches about this far.
const REACH: f64 = 1.3;
/// What a cell's undrawn edges are divided by, so that two edges across it come near 255.
const EDGES_A_CELL: u32 = 12;
/// How much of a colour's lightness is taken from its alpha, so that white on paper still shows.
const LIGHTNESS: f32 = 0.7;
/// Pixels in a unit of the grid.
const PIXELS_A_UNIT: f64 = Guide::SIDE as f64 / GRID as f64;

/// A square of bytes with a blank margin, from which windows are copied without checks.
#[derive(Clone)]
struct Plane {
    values: Vec<u8>,
    stride: usize,
}

impl Plane {
    const MARGIN: usize = 8;

    fn new(side: usize, mut value: impl FnMut(usize) -> u8) -> Self {
        let stride = side + 2 * Self::MARGIN;
        let mut plane = Self { values: vec![0; stride * stride], stride };
        (0..side * side).for_each(|index| *plane.at([index % side, index / side]) = value(index));
        plane
    }

    fn at(&mut self, [x, y]: [usize; 2]) -> &mut u8 {
        &mut self.values[(y + Self::MARGIN) * self.stride + x + Self::MARGIN]
    }

    /// Appends `side` by `side` values around `center`, `step` apart.
    fn window(&self, center: [usize; 2], side: usize, step: usize, out: &mut Vec<u8>) {
        let [left, top] = center.map(|value| value + Self::MARGIN - side * step / 2);
        for row in 0..side {
            let row = &self.values[(top + row * step) * self.stride + left..][..side * step];
            if step == 1 { out.extend_from_slice(row) } else { out.extend(row.iter().step_by(step)) }
        }
    }
}

/// A pen over a guide.
#[derive(Clone)]
pub struct Pen {
    pub reader: Reader,
    pub last: Token,
    ink: Plane,
    colors: [Plane; 3],
    undrawn: Plane,
    /// The sum of the undrawn edges in each cell, and the same as bytes.
    cell_sums: [u32; PATCHES],
    cells: Plane,
    all_edges: u32,
}

impl Pen {
    pub fn new(guide: &Guide) -> Self {
        let (pixels, edges) = (guide.pixels(), guide.edges());
        let ink = |index: usize| {
            let [red, green, blue, alpha] = pixels[index].map(f32::from);
            (alpha - LIGHTNESS * (red + green + blue) / 3.0) as u8
        };
        let mut cell_sums = [0; PATCHES];
        for (index, &edge) in edges.iter().enumerate() {
            cell_sums[index / Guide::SIDE / PATCH_SIDE * CELLS + index % Guide::SIDE / PATCH_SIDE] += u32::from(edge);
        }
        Self {
            reader: Reader::default(),
            last: Token::Verb(Verb::Begin),
            ink: Plane::new(Guide::SIDE, ink),
            colors: [0, 1, 2].map(|channel| Plane::new(Guide::SIDE, |index| pixels[index][channel])),
            undrawn: Plane::new(Guide::SIDE, |index| edges[index]),
            cells: Plane::new(CELLS, |cell| cell_byte(cell_sums[cell])),
            all_edges: cell_sums.iter().sum(),
            cell_sums,
        }
    }

    pub fn push(&mut self, token: Token) -> Result<(), UnexpectedToken> {
        if let Some(outline) = self.reader.push(token)? {
            self.cover(&outline);
        }
        self.last = token;
        Ok(())
    }

    /// The share of the guide's edges that nothing has been drawn along.
    pub fn undrawn_share(&self) -> f32 {
        self.cell_sums.iter().sum::<u32>() as f32 / self.all_edges.max(1) as f32
    }

    /// Appends the undrawn edges of each cell.
    pub fn undrawn_cells(&self, out: &mut Vec<u8>) {
        self.cells.window([CELLS / 2; 2], CELLS, 1, out);
    }

    /// Appends [`VIEW`] numbers.
    pub fn view(&self, out: &mut Vec<u8>) {
        let (end, focus) = (out.len() + VIEW, self.reader.focus);
        let pixel = focus.0.map(|value| (value as f64 * PIXELS_A_UNIT + 0.5) as usize);
        self.ink.window(pixel, WINDOW, 1, out);
        self.undrawn.window(pixel, WINDOW, 1, out);
        self.colors.iter().for_each(|plane| plane.window(pixel, COLOR_WINDOW, 2, out));
        self.undrawn_cells(out);
        self.cells.window(focus.cell(), NEARBY, 1, out);
        out.resize(end, u8::MAX);
    }

    /// Appends [`CELL_VIEW`] numbers for each cell. Call it before anything is drawn.
    pub fn cell_views(&self, out: &mut Vec<u8>) {
        for cell in (0..PATCHES).map(|cell| [cell % CELLS, cell / CELLS]) {
            let center = cell.map(|value| value * PATCH_SIDE + PATCH_SIDE / 2);
            self.ink.window(center, CELL_WINDOW, 1, out);
            self.undrawn.window(center, CELL_WINDOW, 1, out);
            out.extend(
                cell.into_iter().flat_map(|own| (0..CELLS).map(move |line| if line == own { u8::MAX } else { 0 })),
            );
        }
    }

    fn cover(&mut self, outline: &Geometry) {
        let radius = f64::from(self.reader.stroke_width()) * PIXELS_A_UNIT / 2.0 + REACH;
        let (mut from, mut start) = (Point::ZERO, Point::ZERO);
        kurbo::flatten(Affine::scale(PIXELS_A_UNIT) * outline.to_path(), 0.1, |element| {
            let to = element.end_point().unwrap_or(start);
            match element {
                PathEl::MoveTo(_) => start = to,
                _ => self.cover_line(from, to, radius),
            }
            from = to;
        });
    }

    fn cover_line(&mut self, from: Point, to: Point, radius: f64) {
        let span = |first: f64, second: f64| {
            (first.min(second) - radius) as usize..((first.max(second) + radius + 1.0) as usize).min(Guide::SIDE)
        };
        let along = to - from;
        let per_length = along / along.hypot2().max(f64::EPSILON);
        for y in span(from.y, to.y) {
            for x in span(from.x, to.x) {
                let (edge, offset) = (self.undrawn.at([x, y]), Point::new(x as f64 + 0.5, y as f64 + 0.5) - from);
                if *edge > 0 && (offset - along * offset.dot(per_length).clamp(0.0, 1.0)).hypot2() <= radius * radius {
                    let sum = &mut self.cell_sums[y / PATCH_SIDE * CELLS + x / PATCH_SIDE];
                    *sum -= u32::from(std::mem::take(edge));
                    *self.cells.at([x / PATCH_SIDE, y / PATCH_SIDE]) = cell_byte(*sum);
                }
            }
        }
    }
}

fn cell_byte(sum: u32) -> u8 {
    (sum / EDGES_A_CELL).min(u8::MAX.into()) as u8
}
