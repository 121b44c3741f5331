//! A model's matrices, kept end to end in one tensor so that an optimizer moves them all in a few operations.

use std::collections::HashMap;

use candle_core::safetensors::Load;
use candle_core::{DType, Device, Error, Result, Tensor};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use safetensors::SafeTensors;

use super::{Backend, Tape, TrainingError, Value};

/// A matrix that a model asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    /// Its name in a file of weights.
    pub name: String,
    pub(super) shape: (usize, usize),
    deviation: f32,
    pub(super) is_hidden: bool,
}

impl Matrix {
    /// A matrix that at first keeps the variance of its inputs.
    pub fn new(name: impl Into<String>, inputs: usize, outputs: usize) -> Self {
        Self {
            name: name.into(),
            shape: (inputs, outputs),
            deviation: (inputs as f32).sqrt().recip(),
            is_hidden: false,
        }
    }

    /// Multiplies its first values by `gain`.
    pub fn gain(self, gain: f32) -> Self {
        Self { deviation: self.deviation * gain, ..self }
    }

    /// Marks it as a map between hidden states, whose updates are orthogonalized.
    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    pub(super) fn len(&self) -> usize {
        self.shape.0 * self.shape.1
    }
}

/// Where a model gets its matrices.
pub type Source<'a> = &'a mut dyn FnMut(Matrix) -> Result<Value>;

/// All of a model's matrices, in 32-bit floats.
#[derive(Clone)]
pub struct Weights {
    /// Hidden matrices come first, with those of one shape together.
    pub(super) matrices: Vec<Matrix>,
    pub(super) numbers: Tensor,
}

impl Weights {
    /// Random weights for the model that `build` makes. The same seed gives the same weights on any device.
    pub fn random<Model>(seed: u64, build: impl FnOnce(Source) -> Result<Model>) -> Result<Self> {
        let mut random = StdRng::seed_from_u64(seed);
        Self::gather(build, |matrix| {
            let bound = matrix.deviation * 3f32.sqrt();
            Tensor::from_iter((0..matrix.len()).map(|_| random.random_range(-bound..=bound)), &Device::Cpu)
        })
    }

    /// Reads the matrices of the model that `build` makes from a safetensors file, of any precision.
    pub fn decode<Model>(
        bytes: &[u8],
        build: impl FnOnce(Source) -> Result<Model>,
    ) -> std::result::Result<Self, TrainingError> {
        let file = SafeTensors::deserialize(bytes).map_err(TrainingError::not_weights)?;
        let read = |matrix: &Matrix| {
            file.tensor(&matrix.name)?.load(&Device::Cpu)?.reshape(matrix.shape)?.flatten_all()?.to_dtype(DType::F32)
        };
        Self::gather(build, read).map_err(TrainingError::not_weights)
    }

    fn gather<Model>(
        build: impl FnOnce(Source) -> Result<Model>,
        mut numbers_of: impl FnMut(&Matrix) -> Result<Tensor>,
    ) -> Result<Self> {
        let mut all = Vec::new();
        build(&mut |matrix| {
            let numbers = numbers_of(&matrix)?;
            let value = Value::constant(numbers.reshape(matrix.shape)?);
            all.push((matrix, numbers));
            Ok(value)
        })?;
        all.sort_by_key(|(matrix, _)| (!matrix.is_hidden, matrix.shape));
        let (matrices, numbers): (_, Vec<_>) = all.into_iter().unzip();
        Ok(Self { matrices, numbers: Tensor::cat(&numbers, 0)? })
    }

    /// A safetensors file of the matrices in half precision, with `extras` beside them.
    pub fn encode(&self, extras: &HashMap<String, Tensor>) -> Result<Vec<u8>> {
        self.encode_as(DType::F16, extras)
    }

    pub(super) fn encode_as(&self, precision: DType, extras: &HashMap<String, Tensor>) -> Result<Vec<u8>> {
        let numbers = self.numbers.to_device(&Device::Cpu)?.to_dtype(precision)?;
        let mut tensors = extras.clone();
        tensors.extend(self.matrices.iter().map(|matrix| matrix.name.clone()).zip(self.cut(&numbers)?));
        Ok(safetensors::serialize(tensors, None)?)
    }

    /// How many numbers there are.
    pub fn count(&self) -> usize {
        self.numbers.elem_count()
    }

    /// The matrices, in the order of their gradients.
    pub fn matrices(&self) -> &[Matrix] {
        &self.matrices
    }

    /// The model that `build` makes from these weights, on `backend`. On a tape, which must be new, it is trained.
    pub fn lend<Model>(
        &self,
        backend: &Backend,
        tape: Option<&Tape>,
        build: impl FnOnce(Source) -> Result<Model>,
    ) -> Result<Model> {
        let value = |tensor| match tape {
            Some(tape) => Value::weight(tensor, tape),
            None => Value::constant(tensor),
        };
        self.supply(self.copy_to(backend)?.into_iter().map(value).collect(), build)
    }

    /// The model that `build` makes from these weights, on `backend`, made ready for sampling.
    pub fn freeze<Model>(&self, backend: &Backend, build: impl FnOnce(Source) -> Result<Model>) -> Result<Model> {
        self.supply(self.copy_to(backend)?.into_par_iter().map(Value::frozen).collect::<Result<_>>()?, build)
    }

    fn copy_to(&self, backend: &Backend) -> Result<Vec<Tensor>> {
        self.cut(&self.numbers.to_device(&backend.device)?.to_dtype(backend.precision)?)
    }

    fn supply<Model>(&self, values: Vec<Value>, build: impl FnOnce(Source) -> Result<Model>) -> Result<Model> {
        let values: HashMap<&str, Value> = self.matrices.iter().map(|matrix| &*matrix.name).zip(values).collect();
        build(&mut |Matrix { name, .. }| values.get(&*name).cloned().ok_or(Error::CannotFindTensor { path: name }))
    }

    /// Views of each matrix in `numbers`, which is laid out as the weights are.
    fn cut(&self, numbers: &Tensor) -> Result<Vec<Tensor>> {
        let mut start = 0;
        let view = |matrix: &Matrix| {
            start += matrix.len();
            numbers.narrow(0, start - matrix.len(), matrix.len())?.reshape(matrix.shape)
        };
        self.matrices.iter().map(view).collect()
    }
}
