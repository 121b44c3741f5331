//! The record of a computation, played backwards to find its gradients.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use candle_core::{Result, Tensor};

use super::kernels;

/// From the gradient of a result and the number of one of its operands, to the gradient of that operand.
pub(super) type Backward = Box<dyn FnMut(&Tensor, usize) -> Result<Tensor> + Send>;

struct Step {
    /// The step that made each operand, or `None` for a constant.
    operands: Vec<Option<usize>>,
    /// `None` for a weight.
    backward: Option<Backward>,
    gradient: Option<Tensor>,
}

impl Step {
    fn receive(&mut self, gradient: Tensor) -> Result<()> {
        self.gradient = Some(match self.gradient.take() {
            Some(earlier) => kernels::add(&earlier, &gradient)?,
            None => gradient,
        });
        Ok(())
    }
}

/// The operations that led from weights to a loss, in order. Clones share the record.
#[derive(Clone, Default)]
pub struct Tape(Arc<Mutex<Vec<Step>>>);

impl Tape {
    fn steps(&self) -> MutexGuard<'_, Vec<Step>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn record(&self, operands: Vec<Option<usize>>, backward: Option<Backward>) -> usize {
        let mut steps = self.steps();
        steps.push(Step { operands, backward, gradient: None });
        steps.len() - 1
    }

    /// Adds to the gradient of a step's result. A loss starts the backward pass this way.
    pub(super) fn seed(&self, step: usize, gradient: Tensor) -> Result<()> {
        self.steps()[step].receive(gradient)
    }

    /// Empties the tape, and gives the gradient of each of its first `weights` steps, if the loss depends on it.
    pub(super) fn rewind(&self, weights: usize) -> Result<Vec<Option<Tensor>>> {
        let mut steps = std::mem::take(&mut *self.steps());
        for _ in weights..steps.len() {
            let Some(Step { operands, backward: Some(mut backward), gradient: Some(gradient) }) = steps.pop() else {
                continue;
            };
            for (number, operand) in operands.into_iter().enumerate() {
                if let Some(operand) = operand {
                    steps[operand].receive(backward(&gradient, number)?)?;
                }
            }
        }
        Ok(steps.into_iter().map(|step| step.gradient).collect())
    }
}
