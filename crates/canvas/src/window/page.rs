//! The page and its grid.

use kurbo::{Affine, Rect};

use super::{device_width, fill, fill_between};
use crate::gpu::Recorder;
use crate::{Color, Frame};

/// A grey that shows on light and dark alike.
const GREY: [u8; 3] = [128, 128, 136];

/// The alpha of the line around the page.
const EDGE_ALPHA: u8 = 64;

/// The alpha of the grid, once it has faded in.
const GRID_ALPHA: f64 = 30.0;

/// The CSS pixels to a unit over which the grid fades in. Any denser, it would tint the artwork.
const GRID_FADE: std::ops::Range<f64> = 6.0..12.0;

/// Draws the page and the line around it. `view` leads from the world to `window`.
pub fn draw_page(recorder: &mut Recorder, frame: &Frame, view: Affine, window: Rect) {
    let edge = device_width(1.0, frame.pixel_ratio);
    let page = view.transform_rect_bbox(frame.scene.page()).round().intersect(window.inflate(edge, edge));
    if !page.is_zero_area() {
        fill(recorder, page, frame.theme.page);
        fill_between(recorder, page.inflate(edge, edge), page, grey(EDGE_ALPHA));
    }
}

/// Draws a line across the page at each whole unit of the world, if those are far enough apart.
pub fn draw_grid(recorder: &mut Recorder, frame: &Frame, view: Affine, window: Rect) {
    let [scale_x, _, _, scale_y, left, top] = view.as_coeffs();
    let spacing = scale_x.min(scale_y) / frame.pixel_ratio.max(1.0);
    let strength = ((spacing - GRID_FADE.start) / (GRID_FADE.end - GRID_FADE.start)).min(1.0);
    if strength > 0.0 {
        let color = grey((GRID_ALPHA * strength) as u8);
        let area = view.transform_rect_bbox(frame.scene.page()).round().intersect(window);
        for x in lines(left, scale_x, area.x0, area.x1) {
            fill(recorder, Rect { x0: x, x1: x + 1.0, ..area }, color);
        }
        for y in lines(top, scale_y, area.y0, area.y1) {
            fill(recorder, Rect { y0: y, y1: y + 1.0, ..area }, color);
        }
    }
}

/// The pixels strictly between `start` and `end` that are whole steps from `origin`.
fn lines(origin: f64, step: f64, start: f64, end: f64) -> impl Iterator<Item = f64> {
    let first = start - (start - origin).rem_euclid(step);
    let places = (1..=((end - first) / step) as u32).map(move |index| (first + f64::from(index) * step).round());
    places.filter(move |&place| start < place && place < end)
}

fn grey(alpha: u8) -> Color {
    [GREY[0], GREY[1], GREY[2], alpha]
}
