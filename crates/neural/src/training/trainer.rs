//! The training loop.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZero;
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

use candle_core::safetensors::load_buffer;
use candle_core::{DType, Device, Tensor};
use rayon::prelude::*;

use super::optimizer::Optimizer;
use super::{Backend, Source, Tape, TrainingError, Weights};
use crate::Cancel;

/// Steps over which a new optimizer's learning rate rises, at most.
const WARM_UP_STEPS: f64 = 200.0;
/// The fraction of a plan after which the rate has risen, however few its steps.
const WARM_UP: f64 = 0.05;
/// The fraction of a plan, at its end, over which the learning rate falls.
const COOL_DOWN: f64 = 0.6;
/// The last learning rate, as a fraction of the highest.
const LAST_RATE: f64 = 0.02;

/// What a model is trained on.
pub trait Course: Sync {
    /// Examples that go through the model together.
    type Batch: Send + Sync;

    /// The batches of one step, which must depend on nothing but the arguments. `progress` runs from 0 to 1.
    fn prepare(&self, step: u64, progress: f64) -> Vec<Self::Batch>;

    /// Builds the model from `source` and runs it on `batch`.
    fn losses(&self, batch: &Self::Batch, source: Source, backend: &Backend) -> candle_core::Result<Vec<Loss>>;
}

/// The loss over one kind of token in a batch.
pub struct Loss {
    /// The kind of token.
    pub name: &'static str,
    /// The sum over the tokens, which stays on the device until it is reported.
    pub sum: Tensor,
    /// How many tokens there were.
    pub tokens: usize,
}

/// How long a whole training run is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// A number of steps. On the processor such a run repeats exactly, however often it is stopped and resumed.
    Steps(u64),
    /// Time spent training, over all sittings.
    Time(Duration),
}

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The whole run, over which the learning rate rises, holds and falls.
    pub length: Length,
    /// When to stop this sitting, if the run has not ended.
    pub sitting: Duration,
    /// The highest learning rate.
    pub learning_rate: f64,
    /// The time between reports.
    pub report_every: Duration,
}

impl Plan {
    fn progress(&self, step: u64, trained: Duration) -> f64 {
        match self.length {
            Length::Steps(steps) => step as f64 / steps.max(1) as f64,
            Length::Time(time) => trained.div_duration_f64(time.max(Duration::from_nanos(1))),
        }
    }

    fn rate(&self, step: u64, progress: f64) -> f64 {
        let rising = ((step + 1) as f64 / WARM_UP_STEPS).max(progress / WARM_UP);
        let falling = ((1.0 - progress) / COOL_DOWN).max(LAST_RATE);
        self.learning_rate * rising.min(falling).min(1.0)
    }
}

/// What happened since the last report.
#[derive(Clone, Debug)]
pub struct Report {
    /// The fraction of the run that is done.
    pub progress: f64,
    /// The mean loss of each kind of token, in nats.
    pub losses: BTreeMap<&'static str, f32>,
    /// Tokens predicted in a second.
    pub tokens_per_second: f64,
    /// The fraction of the time that went in waiting for batches.
    pub waiting: f64,
    /// Whether the sitting ends here.
    pub is_last: bool,
}

/// Weights on their way along a [`Course`].
pub struct Trainer {
    /// The weights so far.
    pub weights: Weights,
    /// Steps taken.
    pub step: u64,
    /// Time spent.
    pub trained: Duration,
    optimizer: Optimizer,
    backend: Backend,
}

impl Trainer {
    /// Starts from `weights`, with a new optimizer.
    pub fn new(mut weights: Weights, backend: &Backend) -> Result<Self, TrainingError> {
        weights.numbers = weights.numbers.to_device(&backend.device)?;
        let optimizer = Optimizer::new(&weights)?;
        Ok(Self { weights, step: 0, trained: Duration::ZERO, optimizer, backend: backend.clone() })
    }

    /// Everything that is needed to carry on, as a file of weights in full precision with `extras` beside them.
    pub fn checkpoint(&self, extras: &HashMap<String, Tensor>) -> Result<Vec<u8>, TrainingError> {
        let clock = Tensor::new(&[self.step as f64, self.trained.as_secs_f64()], &Device::Cpu)?;
        let mut extras = extras.clone();
        let Optimizer { mean, mean_square } = &self.optimizer;
        for (name, tensor) in [("trainer.mean", mean), ("trainer.mean_square", mean_square), ("trainer.clock", &clock)]
        {
            extras.insert(name.to_owned(), tensor.to_device(&Device::Cpu)?);
        }
        Ok(self.weights.encode_as(DType::F32, &extras)?)
    }

    /// Carries on from a [`checkpoint`](Self::checkpoint), whose weights the caller has decoded.
    pub fn resume(weights: Weights, checkpoint: &[u8], backend: &Backend) -> Result<Self, TrainingError> {
        let mut tensors = load_buffer(checkpoint, &backend.device).map_err(TrainingError::not_weights)?;
        let mut take = |name| tensors.remove(name).ok_or_else(|| TrainingError::NotWeights(format!("no {name}")));
        let optimizer = Optimizer { mean: take("trainer.mean")?, mean_square: take("trainer.mean_square")? };
        let clock = take("trainer.clock")?;
        let read = |index| clock.get(index)?.to_scalar::<f64>();
        let trained = Duration::try_from_secs_f64(read(1)?).map_err(TrainingError::not_weights)?;
        Ok(Self { step: read(0)? as u64, trained, optimizer, ..Self::new(weights, backend)? })
    }

    /// Trains until the run or the sitting ends, or `cancel` is set. Other threads prepare the coming batches.
    /// `report` is called at intervals, and after the last step.
    pub fn run<Error: From<TrainingError>>(
        &mut self,
        course: &impl Course,
        plan: &Plan,
        cancel: &Cancel,
        mut report: impl FnMut(&Self, Report) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (began, first_step, trained_before) = (Instant::now(), self.step, self.trained);
        let progress_at = |step| plan.progress(step, trained_before + began.elapsed());
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let workers = if self.backend.is_cpu() { 1 } else { cores.saturating_sub(1).max(1) };
        std::thread::scope(|scope| {
            let start_worker = |worker: usize| {
                let (sender, receiver) = sync_channel(1);
                let mut steps = (first_step + worker as u64..).step_by(workers);
                scope.spawn(move || {
                    steps.try_for_each(|step| sender.send(course.prepare(step, progress_at(step))).ok())
                });
                receiver
            };
            let queues: Vec<_> = (0..workers).map(start_worker).collect();
            let (mut losses, mut since, mut waited) = (Vec::new(), Instant::now(), Duration::ZERO);
            let mut queues = queues.iter().cycle();
            let is_over = |step| progress_at(step) >= 1.0 || began.elapsed() >= plan.sitting || cancel.is_cancelled();
            let mut over = is_over(self.step);
            while !over {
                let asked = Instant::now();
                let Some(Ok(batches)) = queues.next().map(|queue| queue.recv()) else { break };
                waited += asked.elapsed();
                losses.extend(self.learn(course, &batches, plan.rate(self.step, progress_at(self.step)))?);
                over = is_over(self.step);
                if over || since.elapsed() >= plan.report_every {
                    let means = means(&losses).map_err(TrainingError::from)?;
                    if means.values().any(|loss| !loss.is_finite()) {
                        return Err(TrainingError::Diverged(self.step).into());
                    }
                    let (tokens, spent) = (losses.drain(..).map(|loss| loss.tokens).sum::<usize>(), since.elapsed());
                    self.trained = trained_before + began.elapsed();
                    let news = Report {
                        progress: progress_at(self.step).min(1.0),
                        losses: means,
                        tokens_per_second: tokens as f64 / spent.as_secs_f64(),
                        waiting: waited.div_duration_f64(spent),
                        is_last: over,
                    };
                    report(self, news)?;
                    (since, waited) = (Instant::now(), Duration::ZERO);
                }
            }
            Ok(())
        })
    }

    /// One step. Element-wise operations use one thread, so on the processor each batch gets its own.
    fn learn<C: Course>(&mut self, course: &C, batches: &[C::Batch], rate: f64) -> Result<Vec<Loss>, TrainingError> {
        let (weights, backend) = (&self.weights, &self.backend);
        let flat = |batch| {
            let (losses, gradients) = gradients(course, batch, weights, backend)?;
            let parts = gradients.into_iter().zip(&weights.matrices).map(|(gradient, matrix)| match gradient {
                Some(gradient) => gradient.flatten_all(),
                None => Tensor::zeros(matrix.len(), backend.precision, &backend.device),
            });
            Ok((losses, Tensor::cat(&parts.collect::<Result<Vec<_>, _>>()?, 0)?.to_dtype(DType::F32)?))
        };
        let results: candle_core::Result<Vec<_>> =
            if backend.is_cpu() { batches.par_iter().map(flat).collect() } else { batches.iter().map(flat).collect() };
        let (losses, gradients): (Vec<_>, Vec<_>) = results?.into_iter().unzip();
        if let Some((first, others)) = gradients.split_first() {
            let gradient = others.iter().try_fold(first.clone(), |sum, next| sum + next)?;
            self.optimizer.step(&mut self.weights, &gradient, self.step, rate, &self.backend)?;
        }
        self.step += 1;
        Ok(losses.into_iter().flatten().collect())
    }
}

/// The losses of `batch`, and the gradient of each of the [`Weights::matrices`] that they depend on.
pub fn gradients<C: Course>(
    course: &C,
    batch: &C::Batch,
    weights: &Weights,
    backend: &Backend,
) -> candle_core::Result<(Vec<Loss>, Vec<Option<Tensor>>)> {
    let tape = Tape::default();
    let losses = weights.lend(backend, Some(&tape), |source| course.losses(batch, source, backend))?;
    Ok((losses, tape.rewind(weights.matrices.len())?))
}

/// The mean loss of each kind of token over `batches`, in nats.
pub fn evaluate<C: Course>(
    course: &C,
    batches: &[C::Batch],
    weights: &Weights,
    backend: &Backend,
) -> candle_core::Result<BTreeMap<&'static str, f32>> {
    let mut losses = Vec::new();
    for batch in batches {
        losses.extend(weights.lend(backend, None, |source| course.losses(batch, source, backend))?);
    }
    means(&losses)
}

pub(super) fn means(losses: &[Loss]) -> candle_core::Result<BTreeMap<&'static str, f32>> {
    let mut totals = BTreeMap::<_, (f64, usize)>::new();
    for loss in losses.iter().filter(|loss| loss.tokens > 0) {
        let (sum, tokens) = totals.entry(loss.name).or_default();
        *sum += f64::from(loss.sum.to_scalar::<f32>()?);
        *tokens += loss.tokens;
    }
    Ok(totals.into_iter().map(|(name, (sum, tokens))| (name, (sum / tokens as f64) as f32)).collect())
}
