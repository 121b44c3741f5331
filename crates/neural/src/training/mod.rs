//! What our own models are built from and trained with.
//!
//! A model asks a [`Source`] for its matrices and computes with [`Value`]s. When the source is a [`Tape`], each
//! operation leaves its backward step there; otherwise the same code only runs forwards. A [`Course`] supplies the
//! batches and their losses, and the [`Trainer`] moves the [`Weights`] along it.
//!
//! The tape stands in for candle's own, which cuts gradients at its fused operations and passes over each gradient
//! four more times than it must. Every operation has a plain form in candle, and a fused one for CUDA.

mod backend;
mod cache;
mod check;
mod decoder;
mod error;
mod kernels;
mod optimizer;
mod tape;
#[cfg(test)]
mod tests;
mod trainer;
mod value;
mod weights;

pub use backend::Backend;
pub use cache::Cache;
pub use check::{Agreement, compare_with_cpu};
pub use decoder::{Decoder, DecoderConfig};
pub use error::TrainingError;
pub use tape::Tape;
pub use trainer::{Course, Length, Loss, Plan, Report, Trainer, evaluate, gradients};
pub use value::Value;
pub use weights::{Matrix, Source, Weights};
