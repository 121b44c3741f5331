//! The editor's marks. The window isn't multisampled, so slanted and curved edges get a fringe that fades over a pixel.

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, Circle, PathEl, Point, Rect, Shape, Vec2};

use super::{device_width, fill, fill_between};
use crate::flatten::{Ends, flatten};
use crate::gpu::{Ink, Recorder, Style};
use crate::{Color, Figure, Frame, Mark};

/// Sides of a disc's polygon for a radius of one pixel. Growing with the radius's root keeps it within 0.05 pixels.
const DISC_SIDES: f64 = 10.0;

/// The most sides of a disc's polygon, which is enough for one as large as any window.
const MAX_DISC_SIDES: f64 = 1024.0;

/// The least cosine of the turn between two segments that share an end. Past it, their mitre would stick out.
const MIN_JOINED_COSINE: f64 = 0.5;

/// Draws the frame's overlay. `to_window` starts from CSS pixels.
pub fn draw(recorder: &mut Recorder, frame: &Frame, to_window: Affine, window: Rect) {
    for Mark { figure, fill, stroke } in frame.overlay {
        recorder.make_room();
        let width = stroke.map_or(0.0, |pen| device_width(pen.width, frame.pixel_ratio));
        let mut brush = Brush { recorder, fill: *fill, stroke: stroke.map(|pen| pen.color), width };
        // Geometry is cut to this, out of sight.
        let near = window.inflate(width + 2.0, width + 2.0);
        match figure {
            Figure::Rect(rect) => brush.rect(to_window.transform_rect_bbox(*rect), near),
            Figure::Disc(disc) => brush.disc(Circle::new(to_window * disc.center, disc.radius * frame.pixel_ratio)),
            Figure::Line(line) => brush.path(&line.to_path(0.0), to_window, near),
            Figure::Path(path) => brush.path(path, to_window, near),
        }
    }
}

struct Brush<'a> {
    recorder: &'a mut Recorder,
    fill: Option<Color>,
    stroke: Option<Color>,
    /// Of the stroke, in whole pixels.
    width: f64,
}

impl Brush<'_> {
    /// The nearest place at which the stroke's centre puts its edges between pixels.
    fn snap(&self, place: f64) -> f64 {
        (place - self.width / 2.0).round() + self.width / 2.0
    }

    fn rect(&mut self, rect: Rect, near: Rect) {
        let half = self.width / 2.0;
        // A handle keeps its size wherever it is, while a larger box keeps each side where it belongs.
        let corner = Point::new(self.snap(rect.x0), self.snap(rect.y0));
        let whole = rect.size().round();
        let rect = if (whole - rect.size()).to_vec2().hypot() < 1e-6 {
            Rect::from_origin_size(corner, whole)
        } else {
            Rect::from_points(corner, (self.snap(rect.x1), self.snap(rect.y1)))
        };
        if !rect.overlaps(near) {
            return;
        }
        let rect = rect.intersect(near);
        if let Some(color) = self.fill {
            fill(self.recorder, rect, color);
        }
        if let Some(color) = self.stroke {
            fill_between(self.recorder, rect.inflate(half, half), rect.inflate(-half, -half), color);
        }
    }

    fn disc(&mut self, Circle { center, radius }: Circle) {
        let sides = (DISC_SIDES * (radius + self.width).sqrt()).ceil().min(MAX_DISC_SIDES);
        let spoke = |side: u32| (center, Vec2::from_angle(TAU * f64::from(side) / sides));
        let half = self.width / 2.0;
        for (color, from, to) in [(self.fill, f64::NEG_INFINITY, radius), (self.stroke, radius - half, radius + half)] {
            let Some(color) = color else { continue };
            let profile = profile(from, to, color).map(|(distance, ink)| (distance.max(0.0), ink));
            (0..sides as u32).for_each(|side| self.sweep(profile, spoke(side), spoke(side + 1)));
        }
    }

    fn path(&mut self, path: &BezPath, to_window: Affine, near: Rect) {
        let Some(color) = self.stroke else { return };
        // Moving the straight parts of a curved outline would leave kinks in it.
        let is_polygon = !path.iter().any(|element| matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..)));
        flatten(path, to_window, near, Ends::AsDrawn, |points| {
            let mut moved = points.to_vec();
            if is_polygon {
                self.snap_polygon(points, &mut moved);
            }
            moved.dedup();
            self.polyline(&moved, color);
        });
    }

    fn snap_polygon(&self, points: &[Point], moved: &mut [Point]) {
        let is_closed = points.first() == points.last();
        for (index, pair) in points.windows(2).enumerate() {
            let along = pair[1] - pair[0];
            // The first point of a closed polygon is also its last.
            let last = points.len() - 1;
            let twins = [(index == 0, last), (index + 1 == last, 0)]
                .map(|(is_end, twin)| (is_closed && is_end).then_some(twin));
            for end in [index, index + 1].into_iter().chain(twins.into_iter().flatten()) {
                if along.x.abs() < 1e-3 {
                    moved[end].x = self.snap(pair[0].x);
                }
                if along.y.abs() < 1e-3 {
                    moved[end].y = self.snap(pair[0].y);
                }
            }
        }
    }

    fn polyline(&mut self, points: &[Point], color: Color) {
        let half = self.width / 2.0;
        let directions: Vec<_> = points.windows(2).map(|pair| (pair[1] - pair[0]).normalize()).collect();
        let is_closed = points.first() == points.last();
        for (index, &direction) in directions.iter().enumerate() {
            let before =
                index.checked_sub(1).map(|index| &directions[index]).or(directions.last().filter(|_| is_closed));
            let after = directions.get(index + 1).or(directions.first().filter(|_| is_closed));
            // Segments meet along their mitre, or overlap at a sharp corner.
            let end = |point: Point, neighbour: Option<&Vec2>, outwards: f64| match neighbour {
                Some(&other) if other.dot(direction) >= MIN_JOINED_COSINE => {
                    (point, (direction + other).turn_90() / (1.0 + other.dot(direction)))
                }
                Some(_) => (point + direction * (half * outwards), direction.turn_90()),
                None => (point, direction.turn_90()),
            };
            self.sweep(
                profile(-half, half, color),
                end(points[index], before, -1.0),
                end(points[index + 1], after, 1.0),
            );
        }
    }

    /// Fills between two rays, each an origin and a direction, with the ink that `profile` gives for each distance.
    fn sweep(&mut self, profile: [(f64, Ink); 4], first: (Point, Vec2), second: (Point, Vec2)) {
        let at = |(origin, direction): (Point, Vec2), (distance, ink): (f64, Ink)| (origin + direction * distance, ink);
        for band in profile.windows(2).filter(|band| band[0].0 < band[1].0) {
            let corners = [at(first, band[0]), at(first, band[1]), at(second, band[1]), at(second, band[0])];
            self.recorder.quad(Style::default(), corners);
        }
    }
}

/// The inks across a band of `color` between two distances, which fade over the pixel around each.
fn profile(from: f64, to: f64, color: Color) -> [(f64, Ink); 4] {
    let (ink, clear) = (Ink::solid(color), Ink::solid(color).faded(0.0));
    [(from - 0.5, clear), (from + 0.5, ink), (to - 0.5, ink), (to + 0.5, clear)]
}
