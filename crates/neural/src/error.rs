//! Why a model could not load or run.

use std::error::Error;

use crate::{Device, StoreError};

/// Why a model could not load or run.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// The store does not hold the model.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The name of a device was not recognised.
    #[error("the devices are auto, cpu, cuda and metal")]
    UnknownDevice,
    /// The build has no back end for the device.
    #[error("this build cannot run on {0}; use the device cpu")]
    DeviceUnavailable(Device),
    /// A file in the store was changed after it was downloaded.
    #[error("{model} cannot be read ({cause}); `inkloom models download {model}` repairs it")]
    Damaged {
        /// The model's name in the store.
        model: &'static str,
        /// What the file's reader reported.
        cause: Box<dyn Error + Send + Sync>,
    },
    /// The tokenizer refused a text.
    #[error("the text cannot be split into tokens: {0}")]
    Tokenizer(Box<dyn Error + Send + Sync>),
    /// A computation failed, for example for want of memory on the device.
    #[error("the model failed: {0}")]
    Tensor(#[from] candle_core::Error),
    /// The caller asked to stop.
    #[error("cancelled")]
    Cancelled,
}
