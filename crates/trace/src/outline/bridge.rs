//! Guesses how an outline goes on beneath what covers it: straight on, round a corner, or in a fair curve.

use inkloom_geometry::{Bend, Piece, turn};
use kurbo::Vec2;

/// The most that a line's end may point beside the other end and still be the same line: in pixels, and in radians.
const ASIDE: [f64; 2] = [0.6, 0.04];

/// The ends of a hidden stretch: the piece that goes in, and the one that comes out.
#[derive(Clone, Copy)]
pub(super) struct Gap(pub Piece, pub Piece);

impl Gap {
    fn headings(&self) -> [f64; 2] {
        [self.0.headings()[1], self.1.headings()[0]]
    }

    fn chord(&self) -> Vec2 {
        self.1.from - self.0.to
    }

    /// The turns from the first end onto the chord, and from the chord onto the second.
    fn bends(&self) -> [f64; 2] {
        let ([start, end], chord) = (self.headings(), self.chord().atan2());
        [turn(start, chord), turn(chord, end)]
    }

    fn straight(&self) -> Option<Vec<Piece>> {
        let most = ASIDE[1] + ASIDE[0] / self.chord().length().min(self.0.length().max(self.1.length()));
        self.bends().iter().all(|bend| bend.abs() < most.min(0.3)).then(|| vec![Piece::line(self.0.to, self.1.from)])
    }

    fn fair(&self) -> Option<Vec<Piece>> {
        /// The most that it bends at an end, in radians: when it bends one way, and when it makes an S.
        const MOST: [f64; 2] = [2.0, 0.7];
        let [first, second] = self.bends();
        let most = MOST[usize::from(first * second < 0.0)];
        (first.abs().max(second.abs()) < most).then(|| vec![Piece::smooth(self.0.to, self.1.from, self.headings())])
    }

    fn corner(&self) -> Option<Vec<Piece>> {
        /// How far each side may go on, in chords.
        const FURTHEST: f64 = 2.0;
        let ([start, end], chord) = (self.headings().map(Vec2::from_angle), self.chord());
        let ahead = [chord.cross(end), start.cross(chord)].map(|by| by / start.cross(end));
        let tip = self.0.to + ahead[0] * start;
        let is_ahead = ahead.iter().all(|ahead| (0.0..FURTHEST * chord.length()).contains(ahead));
        is_ahead.then(|| vec![Piece::line(self.0.to, tip), Piece::line(tip, self.1.from)])
    }

    /// Both sides go on by `depth`, and a line joins them.
    fn squared_off(&self, depth: f64) -> Option<Vec<Piece>> {
        let [start, end] = self.headings().map(Vec2::from_angle);
        // Sides that run opposite ways end level, as a rectangle's do.
        let lead = if start.dot(end) < -0.99 { self.chord().dot(start) } else { 0.0 };
        let corners = [
            self.0.to,
            self.0.to + (depth + lead.max(0.0)) * start,
            self.1.from - (depth - lead.min(0.0)) * end,
            self.1.from,
        ];
        let goes_forward = (corners[2] - corners[1]).dot(self.chord()) > 0.0;
        goes_forward.then(|| {
            corners.array_windows().filter(|[from, to]| from != to).map(|&[from, to]| Piece::line(from, to)).collect()
        })
    }

    /// Ways across, likeliest first.
    pub fn bridges(self) -> impl Iterator<Item = Vec<Piece>> {
        let depths = [0.25 * self.chord().length().max(8.0), 4.0, 1.5, 0.0];
        let [deep, middling, shallow, plain] = depths.map(|depth| self.squared_off(depth));
        let ways = match [self.0.bend, self.1.bend] {
            [Bend::Straight, Bend::Straight] => {
                [self.straight(), self.corner(), deep, middling, self.fair(), shallow, plain]
            }
            _ => [self.straight(), self.fair(), self.corner(), deep, middling, shallow, plain],
        };
        ways.into_iter().flatten()
    }

    /// The way across if the ends are plainly one edge, and how far that is from sure.
    pub fn continuation(&self) -> Option<(f64, Vec<Piece>)> {
        /// The most that it bends at an end and that the two bends differ, in radians, and its length over theirs.
        const LIMITS: [f64; 3] = [1.0, 0.35, 3.0];
        let ([first, second], length) = (self.bends(), self.chord().length());
        let (bend, uneven, reach) =
            (first.abs().max(second.abs()), (first - second).abs(), length / (self.0.length() + self.1.length()));
        let is_plain = bend < LIMITS[0] && uneven < LIMITS[1] && reach < LIMITS[2];
        Some((bend + 2.0 * uneven + 0.3 * reach, self.straight().or_else(|| self.fair()).filter(|_| is_plain)?))
    }
}
