//! Principal components, by orthogonal iteration.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

/// Rounds of iteration. The components need not separate from one another, only from those left out.
const ROUNDS: usize = 24;

/// Maps vectors onto the directions in which a sample of them varies most.
pub struct Projection {
    mean: Vec<f32>,
    axes: Vec<Vec<f32>>,
}

impl Projection {
    /// Fits `count` axes to `vectors`. The axes are mixed so that each carries a like share of the variance, which
    /// lets all be quantized with one step.
    pub fn fit(vectors: &[&[f32]], count: usize) -> Self {
        let size = vectors.first().map_or(0, |vector| vector.len());
        let column = |axis: usize| vectors.iter().map(move |vector| vector[axis]);
        let mean: Vec<f32> = (0..size).map(|axis| column(axis).sum::<f32>() / vectors.len() as f32).collect();
        let centered: Vec<Vec<f32>> =
            (0..size).map(|axis| column(axis).map(|value| value - mean[axis]).collect()).collect();
        let covariance: Vec<_> = centered.par_iter().map(|row| apply(&centered, row)).collect();

        let mut generator = StdRng::seed_from_u64(0);
        let mut random = |_| (0..size).map(|_| generator.random_range(-1.0..1.0)).collect::<Vec<f32>>();
        let mut components: Vec<_> = (0..count).map(&mut random).collect();
        for _ in 0..ROUNDS {
            components = orthonormalize(components.iter().map(|axis| apply(&covariance, axis)));
        }
        let transposed: Vec<Vec<f32>> = (0..size).map(|at| components.iter().map(|axis| axis[at]).collect()).collect();
        let axes = orthonormalize((0..count).map(random).map(|start| apply(&transposed, &apply(&components, &start))));
        Self { mean, axes }
    }

    pub fn project(&self, vector: &[f32]) -> Vec<f32> {
        apply(&self.axes, &vector.iter().zip(&self.mean).map(|(value, mean)| value - mean).collect::<Vec<_>>())
    }
}

fn apply(matrix: &[Vec<f32>], vector: &[f32]) -> Vec<f32> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// Sums in eight lanes, which the compiler may not do unasked because it changes the rounding.
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<8>(), right.as_chunks::<8>());
    let lanes = left.iter().zip(right).fold([0.0; 8], |sum, (a, b)| std::array::from_fn(|at| sum[at] + a[at] * b[at]));
    lanes.iter().sum::<f32>() + left_rest.iter().zip(right_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// Modified Gram-Schmidt.
fn orthonormalize(vectors: impl Iterator<Item = Vec<f32>>) -> Vec<Vec<f32>> {
    let mut basis: Vec<Vec<f32>> = Vec::new();
    for mut vector in vectors {
        for axis in &basis {
            let overlap = dot(axis, &vector);
            vector.iter_mut().zip(axis).for_each(|(value, along)| *value -= overlap * along);
        }
        let length = dot(&vector, &vector).sqrt();
        basis.push(vector.iter().map(|value| value / length).collect());
    }
    basis
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_on_a_tilted_plane_keep_their_distances() {
        // The first dimension never varies, like a few of MiniLM's.
        let point = |step: i32| {
            let (u, v) = ((step as f32 * 0.7).sin() * 3.0, (step as f32 * 1.3).cos());
            [0.0, u + v + 5.0, u - v, 2.0 * u, v - 1.0, 0.001 * (step % 2) as f32]
        };
        let points: Vec<_> = (0..50).map(point).collect();
        let projection = Projection::fit(&points.iter().map(|point| &point[..]).collect::<Vec<_>>(), 2);
        let distance = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
        for pair in points.windows(2) {
            let projected = distance(&projection.project(&pair[0]), &projection.project(&pair[1]));
            assert!((projected - distance(&pair[0], &pair[1])).abs() < 0.01);
        }
    }
}
