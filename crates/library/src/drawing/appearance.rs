//! What a drawing looks like at a glance, whatever its padding and the weight of its lines.

use super::Drawing;

/// Pixels along a side of the glance: the size at which icons are designed to read.
const SIDE: usize = 24;

/// A blurred picture of a drawing, cropped to its ink, with its mean removed and a length of one.
#[derive(Clone, Debug)]
pub struct Appearance(Vec<f32>);

impl Appearance {
    /// How `drawing` looks on white paper.
    pub fn of(drawing: &Drawing) -> Self {
        let darkness = |[red, green, blue, alpha]: [f32; 4]| alpha - (red + green + blue) / 3.0;
        Self::from_ink(glance(drawing).into_iter().map(|pixel| darkness(pixel.map(f32::from))).collect())
    }

    /// The shadow that `drawing` would cast with its gaps filled, in which a thing's outline and solid forms agree.
    pub fn of_silhouette(drawing: &Drawing) -> Self {
        let inked: Vec<bool> = glance(drawing).iter().map(|[.., alpha]| *alpha > u8::MAX / 4).collect();
        let enclosed = |start: usize, stride: usize, place: usize| {
            let has_ink = |step: usize| inked[start + step * stride];
            (0..=place).any(has_ink) && (place..SIDE).any(has_ink)
        };
        let pixels = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
        Self::from_ink(pixels.map(|(x, y)| f32::from(enclosed(y * SIDE, 1, x) && enclosed(x, SIDE, y))).collect())
    }

    /// The correlation of two appearances: 1 for one picture, and near 0 for unrelated ones.
    pub fn likeness(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(left, right)| left * right).sum()
    }

    /// Which side of 128 fixed, random planes it lies on. Two appearances differ in a share of these bits that is
    /// near the angle between them over a half turn (Charikar, 2002).
    pub fn fingerprint(&self) -> u128 {
        let mut sums = [0f32; u128::BITS as usize];
        // Lehmer's generator, of which only the high half is random enough.
        let mut state = 1u128;
        let mut next = || {
            state = state.wrapping_mul(0xda94_2042_e4dd_58b5);
            state >> 64
        };
        for value in &self.0 {
            let signs = next() << 64 | next();
            for (bit, sum) in sums.iter_mut().enumerate() {
                *sum += if signs >> bit & 1 == 1 { *value } else { -value };
            }
        }
        sums.iter().fold(0, |bits, &sum| bits << 1 | u128::from(sum > 0.0))
    }

    fn from_ink(ink: Vec<f32>) -> Self {
        let mut values = blur_and_transpose(&blur_and_transpose(&ink));
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        let length = values.iter().map(|value| (value - mean).powi(2)).sum::<f32>().sqrt().max(f32::EPSILON);
        values.iter_mut().for_each(|value| *value = (*value - mean) / length);
        Self(values)
    }
}

fn glance(drawing: &Drawing) -> Vec<[u8; 4]> {
    let bounds = drawing.bounds();
    // A pixel of paper all round, so that a filled square still has edges.
    let margin = bounds.size().max_side() / (SIDE - 2) as f64;
    drawing.render(bounds.inflate(margin, margin), SIDE)
}

fn blur_and_transpose(values: &[f32]) -> Vec<f32> {
    let at = |x: usize, y: usize| if x < SIDE { values[y * SIDE + x] } else { 0.0 };
    let blurred = |x: usize, y: usize| at(x.wrapping_sub(1), y) + 2.0 * at(x, y) + at(x + 1, y);
    (0..SIDE * SIDE).map(|index| blurred(index / SIDE, index % SIDE)).collect()
}
