//! Normal equations: small dense ones for a piece, and banded ones for a chain of pieces.

/// The normal equations of a weighted least-squares problem in `N` unknowns.
pub struct Block<const N: usize> {
    matrix: [[f64; N]; N],
    slope: [f64; N],
    /// The weighted sum of the squared residuals, before any step.
    pub error: f64,
}

impl<const N: usize> Default for Block<N> {
    fn default() -> Self {
        Self { matrix: [[0.0; N]; N], slope: [0.0; N], error: 0.0 }
    }
}

impl<const N: usize> Block<N> {
    /// Adds a residual that changes with the unknowns by `gradient`.
    #[inline(always)]
    pub fn add(&mut self, residual: f64, gradient: &[f64; N], weight: f64) {
        for row in 0..N {
            let weighted = weight * gradient[row];
            self.slope[row] += weighted * residual;
            for (entry, other) in self.matrix[row].iter_mut().zip(gradient) {
                *entry += weighted * other;
            }
        }
        self.error += weight * residual * residual;
    }

    /// The step that minimizes the error when each unknown also resists by `stiffness`, and the error after it.
    pub fn solve(mut self, stiffness: [f64; N]) -> Option<([f64; N], f64)> {
        for (index, resistance) in stiffness.into_iter().enumerate() {
            self.matrix[index][index] += resistance;
        }
        let mut step = self.slope.map(|slope| -slope);
        cholesky(self.matrix.as_flattened_mut(), &mut step, |_| 0, |row| row * N)?;
        let gain: f64 = step.iter().zip(self.slope).map(|(step, slope)| step * slope).sum();
        Some((step, (self.error + gain).max(0.0)))
    }
}

/// Normal equations that store each row only from its first entry that can be non-zero.
#[derive(Clone)]
pub struct Skyline {
    first: Vec<usize>,
    /// Where each row's column zero would be in `entries`.
    origin: Vec<usize>,
    entries: Vec<f64>,
    slope: Vec<f64>,
    /// The weighted sum of the squared residuals, before any step.
    pub error: f64,
}

impl Skyline {
    /// Empty equations in which row `r` has entries from column `first[r]` to the diagonal.
    pub fn new(first: Vec<usize>) -> Self {
        let mut length = 0;
        let place = |(row, &first): (usize, &usize)| {
            let origin = length - first;
            length += row + 1 - first;
            origin
        };
        let origin = first.iter().enumerate().map(place).collect();
        Self { slope: vec![0.0; first.len()], entries: vec![0.0; length], first, origin, error: 0.0 }
    }

    /// Adds `block`, whose unknowns are ours at `places`. Those without a place are held still.
    pub fn add<const N: usize>(&mut self, block: &Block<N>, places: &[Option<usize>; N]) {
        let placed = || places.iter().enumerate().filter_map(|(local, place)| Some((local, (*place)?)));
        for (local_row, row) in placed() {
            self.slope[row] += block.slope[local_row];
            for (local_column, column) in placed().filter(|&(_, column)| column <= row) {
                self.entries[self.origin[row] + column] += block.matrix[local_row][local_column];
            }
        }
        self.error += block.error;
    }

    /// Adds a residual that is the unknown at `place` itself.
    pub fn add_single(&mut self, place: usize, residual: f64, weight: f64) {
        self.entries[self.origin[place] + place] += weight;
        self.slope[place] += weight * residual;
        self.error += weight * residual * residual;
    }

    /// The step that minimizes the error.
    pub fn solve(mut self) -> Option<Vec<f64>> {
        let mut step: Vec<f64> = self.slope.iter().map(|slope| -slope).collect();
        cholesky(&mut self.entries, &mut step, |row| self.first[row], |row| self.origin[row])?;
        Some(step)
    }
}

/// Solves a symmetric system in place, reading its lower triangle. Fails unless it is positive definite.
#[inline(always)]
fn cholesky(
    entries: &mut [f64],
    values: &mut [f64],
    first: impl Fn(usize) -> usize,
    origin: impl Fn(usize) -> usize,
) -> Option<()> {
    for row in 0..values.len() {
        let here = origin(row);
        for column in first(row)..=row {
            let there = origin(column);
            let shared = first(row).max(first(column))..column;
            let mut rest = entries[here + column];
            for earlier in shared {
                rest -= entries[here + earlier] * entries[there + earlier];
            }
            entries[here + column] = match column < row {
                true => rest / entries[there + column],
                false if rest > 0.0 => rest.sqrt(),
                false => return None,
            };
        }
        let known: f64 = (first(row)..row).map(|column| entries[here + column] * values[column]).sum();
        values[row] = (values[row] - known) / entries[here + row];
    }
    for row in (0..values.len()).rev() {
        values[row] /= entries[origin(row) + row];
        for column in first(row)..row {
            values[column] -= entries[origin(row) + column] * values[row];
        }
    }
    values.iter().all(|value| value.is_finite()).then_some(())
}
