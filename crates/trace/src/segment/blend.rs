//! Explains one pixel's colour as a blend of inks.

use super::palette::{CLEAR, Ink, Palette};
use crate::color::Color;
use crate::grid::Cell;

/// The most inks that a pixel chooses among.
const CAPACITY: usize = 5;

/// The inks near a pixel, nearest first, with how many steps away each is.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Nearby {
    count: u8,
    entries: [(Ink, u8); CAPACITY],
}

/// Two inks that share a pixel.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blend {
    /// The ink that covers most of it.
    pub major: Ink,
    pub minor: Ink,
    /// The minor ink's share, up to a half.
    pub share: f32,
    /// The squared distance from the blend to the pixel's colour, in levels.
    pub error: f32,
}

impl Nearby {
    pub fn entries(&self) -> &[(Ink, u8)] {
        &self.entries[..usize::from(self.count)]
    }

    /// Adds an ink that is no nearer than those here, and says whether it was new and there was room.
    #[inline]
    pub fn offer(&mut self, ink: Ink, steps: u8) -> bool {
        let is_taken = usize::from(self.count) < CAPACITY && self.entries().iter().all(|entry| entry.0 != ink);
        if is_taken {
            self.entries[usize::from(self.count)] = (ink, steps);
            self.count += 1;
        }
        is_taken
    }

    /// Puts `ink` first, as if it lay in the pixel itself. The furthest ink may lose its place.
    pub fn insist(&mut self, ink: Ink) {
        let others = std::mem::take(self);
        self.offer(ink, 0);
        for &(other, steps) in others.entries() {
            self.offer(other, steps);
        }
    }

    /// The blend that is closest to `color` at `cell`, when each step to an ink costs `step_price` of squared error.
    pub fn blend(&self, color: Color, cell: Cell, palette: &Palette, step_price: f32) -> Blend {
        let mut best = (f32::MAX, Blend { major: CLEAR, minor: CLEAR, share: 0.0, error: f32::MAX });
        let (entries, mut colors) = (self.entries(), [Color::default(); CAPACITY]);
        colors.iter_mut().zip(entries).for_each(|(color, entry)| *color = palette.at(entry.0, cell));
        for (index, &(from, from_steps)) in entries.iter().enumerate() {
            for (other, &(to, to_steps)) in entries.iter().enumerate().skip(index + usize::from(entries.len() > 1)) {
                let (share, error) = color.between(colors[index], colors[other]);
                let cost = error + step_price * (f32::from(from_steps) * (1.0 - share) + f32::from(to_steps) * share);
                if cost < best.0 {
                    let (major, minor, share) = if share <= 0.5 { (from, to, share) } else { (to, from, 1.0 - share) };
                    best = (cost, Blend { major, minor, share, error });
                }
            }
        }
        best.1
    }

    /// The least error of `blend` with a third ink mixed in, as where three shapes meet.
    pub fn error_with_third(&self, color: Color, cell: Cell, palette: &Palette, blend: Blend) -> f32 {
        /// The furthest that the third ink may be, in steps. Far inks can explain any colour by chance.
        const REACH: u8 = 4;
        let origin = palette.at(blend.major, cell);
        let (offset, first) = (color - origin, palette.at(blend.minor, cell) - origin);
        let with = |&(third, _): &(Ink, u8)| {
            let second = palette.at(third, cell) - origin;
            let (aa, ab, bb) = (first.dot(first), first.dot(second), second.dot(second));
            let determinant = aa * bb - ab * ab;
            let a = (offset.dot(first) * bb - offset.dot(second) * ab) / determinant;
            let b = (offset.dot(second) * aa - offset.dot(first) * ab) / determinant;
            (a >= 0.0 && b >= 0.0 && a + b <= 1.0).then(|| offset.error(first * a + second * b))
        };
        self.entries().iter().filter(|entry| entry.1 <= REACH).filter_map(with).fold(blend.error, f32::min)
    }
}
