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
        factor(self.matrix.as_flattened_mut(), N, |_| 0, |row| row * N)?;
        substitute(self.matrix.as_flattened(), &mut step, |_| 0, |row| row * N)?;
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

    /// Adds a residual that changes with each unknown in `terms` by the factor beside its place.
    pub fn add_terms(&mut self, residual: f64, terms: &[(usize, f64)], weight: f64) {
        for &(row, by_row) in terms {
            self.slope[row] += weight * by_row * residual;
            for &(column, by_column) in terms.iter().filter(|term| term.0 <= row) {
                self.entries[self.origin[row] + column] += weight * by_row * by_column;
            }
        }
        self.error += weight * residual * residual;
    }

    /// Adds a residual that is the unknown at `place` itself.
    pub fn add_single(&mut self, place: usize, residual: f64, weight: f64) {
        self.add_terms(residual, &[(place, 1.0)], weight);
    }

    /// The step that minimizes the error.
    pub fn solve(self) -> Option<Vec<f64>> {
        self.factor()?.step()
    }

    /// The error that `step` would leave.
    pub fn error_after(&self, step: &[f64]) -> f64 {
        let row = |row: usize| {
            let entries = &self.entries[self.origin[row] + self.first[row]..][..row - self.first[row] + 1];
            let lower: f64 = entries.iter().zip(&step[self.first[row]..]).map(|(entry, step)| entry * step).sum();
            step[row] * (2.0 * (self.slope[row] + lower) - entries[entries.len() - 1] * step[row])
        };
        self.error + (0..step.len()).map(row).sum::<f64>()
    }

    /// The equations in a form that answers many questions. Fails unless they have one solution.
    pub fn factor(mut self) -> Option<Factored> {
        factor(&mut self.entries, self.slope.len(), |row| self.first[row], |row| self.origin[row])?;
        Some(Factored(self))
    }
}

/// The Cholesky factor of a [`Skyline`].
pub struct Factored(Skyline);

impl Factored {
    /// The step that minimizes the error.
    pub fn step(&self) -> Option<Vec<f64>> {
        let Skyline { first, origin, entries, slope, .. } = &self.0;
        let mut step: Vec<f64> = slope.iter().map(|slope| -slope).collect();
        substitute(entries, &mut step, |row| first[row], |row| origin[row])?;
        Some(step)
    }

    /// The variance of a sum of unknowns, each given by its place and factor. Moving that sum by `x` from the
    /// solution, with all else free to follow, adds `x² / variance` to the error.
    pub fn variance(&self, terms: &[(usize, f64)]) -> f64 {
        let Skyline { first, origin, entries, .. } = &self.0;
        let mut values = vec![0.0; first.len()];
        terms.iter().for_each(|&(place, factor)| values[place] += factor);
        let start = terms.iter().map(|term| term.0).min().unwrap_or(values.len());
        forwards(entries, &mut values, start, |row| first[row], |row| origin[row]);
        values.iter().map(|value| value * value).sum()
    }
}

/// Replaces the lower triangle of a symmetric matrix by its Cholesky factor. Fails unless it is positive definite.
#[inline(always)]
fn factor(
    entries: &mut [f64],
    size: usize,
    first: impl Fn(usize) -> usize,
    origin: impl Fn(usize) -> usize,
) -> Option<()> {
    for row in 0..size {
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
    }
    Some(())
}

/// Divides `values`, which are zero before `start`, by the factor.
#[inline(always)]
fn forwards(
    entries: &[f64],
    values: &mut [f64],
    start: usize,
    first: impl Fn(usize) -> usize,
    origin: impl Fn(usize) -> usize,
) {
    for row in start..values.len() {
        let known: f64 =
            (first(row).max(start)..row).map(|column| entries[origin(row) + column] * values[column]).sum();
        values[row] = (values[row] - known) / entries[origin(row) + row];
    }
}

/// Divides `values` by the factor and then by its transpose.
#[inline(always)]
fn substitute(
    entries: &[f64],
    values: &mut [f64],
    first: impl Fn(usize) -> usize,
    origin: impl Fn(usize) -> usize,
) -> Option<()> {
    forwards(entries, values, 0, &first, &origin);
    for row in (0..values.len()).rev() {
        values[row] /= entries[origin(row) + row];
        for column in first(row)..row {
            values[column] -= entries[origin(row) + column] * values[row];
        }
    }
    values.iter().all(|value| value.is_finite()).then_some(())
}
