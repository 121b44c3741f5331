//! Where a model runs.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ModelError;

/// Where a model runs. Every model takes one when it loads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Device {
    /// The fastest device that this build and this machine offer.
    #[default]
    Auto,
    /// The processor, on all of its cores.
    Cpu,
    /// The first NVIDIA GPU.
    Cuda,
    /// The GPU of a Mac.
    Metal,
}

impl Device {
    /// The device that `self` stands for in this build, never [`Auto`](Self::Auto). Starts nothing, so it is instant.
    pub fn resolve(self) -> Result<Self, ModelError> {
        let (cuda, metal) = (candle_core::utils::cuda_is_available(), candle_core::utils::metal_is_available());
        match self {
            Self::Auto | Self::Cuda if cuda => Ok(Self::Cuda),
            Self::Auto | Self::Metal if metal => Ok(Self::Metal),
            Self::Auto | Self::Cpu => Ok(Self::Cpu),
            Self::Cuda | Self::Metal => Err(ModelError::DeviceUnavailable(self)),
        }
    }

    pub(crate) fn open(self) -> Result<candle_core::Device, ModelError> {
        Ok(match self.resolve()? {
            Self::Auto | Self::Cpu => candle_core::Device::Cpu,
            Self::Cuda => candle_core::Device::new_cuda(0)?,
            Self::Metal => candle_core::Device::new_metal(0)?,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Cpu => "cpu",
            Self::Cuda => "cuda",
            Self::Metal => "metal",
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Device {
    type Err = ModelError;

    fn from_str(name: &str) -> Result<Self, ModelError> {
        [Self::Auto, Self::Cpu, Self::Cuda, Self::Metal]
            .into_iter()
            .find(|device| device.name() == name)
            .ok_or(ModelError::UnknownDevice)
    }
}

/// Leaves the cores to rayon, through two variables that candle reads.
///
/// candle has a second pool for element-wise operations, whose threads spin while they wait, and so take time from
/// models that already keep every core busy. And unless it is told rayon's size, it counts the cores again for every
/// product of matrices, which on Linux means reading `/proc/cpuinfo`.
///
/// # Safety
///
/// No other thread may be running, so call it first in `main`.
#[expect(unsafe_code, reason = "setting a variable is unsafe by nature")]
pub unsafe fn use_one_thread_pool() {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    for (name, threads) in [("CANDLE_NUM_THREADS", 1), ("RAYON_NUM_THREADS", cores)] {
        if std::env::var_os(name).is_none() {
            // SAFETY: the caller promises that no other thread reads the environment.
            unsafe { std::env::set_var(name, threads.to_string()) };
        }
    }
}
