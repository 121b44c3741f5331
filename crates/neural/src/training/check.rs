//! Checks a device against the processor.

use candle_core::{DType, Device, Result, Tensor};

use super::trainer::means;
use super::{Backend, Course, Weights, gradients};

/// The relative error that rounding to bfloat16 explains. A wrong kernel is off by tens of per cent.
const TOLERANCE: f32 = 0.1;

/// How far a device's results are from the processor's.
#[derive(Clone, Debug)]
pub struct Agreement {
    /// The name of each loss and its relative error.
    pub losses: Vec<(String, f32)>,
    /// The name of each matrix, and the length of its gradient's error as a fraction of that gradient's.
    pub gradients: Vec<(String, f32)>,
}

impl Agreement {
    /// The results whose errors rounding does not explain.
    pub fn faults(&self) -> impl Iterator<Item = &(String, f32)> {
        self.losses.iter().chain(&self.gradients).filter(|(_, error)| error.is_nan() || *error > TOLERANCE)
    }
}

/// Runs `batch` forwards and backwards on `backend` and on the processor.
pub fn compare_with_cpu<C: Course>(
    course: &C,
    batch: &C::Batch,
    weights: &Weights,
    backend: &Backend,
) -> Result<Agreement> {
    let (expected_losses, expected) = gradients(course, batch, weights, &Backend::CPU)?;
    let (found_losses, found) = gradients(course, batch, weights, backend)?;
    let losses = means(&expected_losses)?.into_iter().zip(means(&found_losses)?.into_values());
    let losses = losses.map(|((name, expected), found)| (name.to_owned(), (found / expected - 1.0).abs())).collect();
    let length = |tensor: &Tensor| tensor.sqr()?.sum_all()?.sqrt()?.to_scalar::<f32>();
    let mut gradients = Vec::new();
    for ((matrix, expected), found) in weights.matrices().iter().zip(expected).zip(found) {
        if let Some((expected, found)) = expected.zip(found) {
            let error = (found.to_device(&Device::Cpu)?.to_dtype(DType::F32)? - &expected)?;
            gradients.push((matrix.name.clone(), length(&error)? / length(&expected)?.max(f32::MIN_POSITIVE)));
        }
    }
    Ok(Agreement { losses, gradients })
}
