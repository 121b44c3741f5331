//! Why training stopped.

use crate::ModelError;

/// Why training stopped, or weights could not be read.
#[derive(Debug, thiserror::Error)]
pub enum TrainingError {
    /// The device is not there, or a computation failed on it.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// The bytes are not weights of this model.
    #[error("these are not weights of this model: {0}")]
    NotWeights(String),
    /// A loss stopped being a number.
    #[error("the loss overflowed before step {0}; resume with a lower learning rate")]
    Diverged(u64),
}

impl TrainingError {
    /// Wraps what a reader of weights reported.
    pub fn not_weights(cause: impl ToString) -> Self {
        Self::NotWeights(cause.to_string())
    }
}

impl From<candle_core::Error> for TrainingError {
    fn from(cause: candle_core::Error) -> Self {
        Self::Model(cause.into())
    }
}
