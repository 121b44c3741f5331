//! An open device, and the numbers that it computes in.

use candle_core::{DType, Result, Shape, Tensor, WithDType};

use super::{Value, kernels};
use crate::{Device, ModelError};

/// An open device. CUDA computes in bfloat16, and the others in 32-bit floats.
#[derive(Clone, Debug)]
pub struct Backend {
    pub(super) device: candle_core::Device,
    pub(super) precision: DType,
}

impl Backend {
    /// The processor.
    pub const CPU: Self = Self { device: candle_core::Device::Cpu, precision: DType::F32 };

    /// Starts `device`.
    pub fn open(device: Device) -> std::result::Result<Self, ModelError> {
        let device = device.open()?;
        #[cfg(feature = "cuda")]
        if let candle_core::Device::Cuda(gpu) = &device {
            kernels::cuda::prepare(gpu)?;
        }
        Ok(Self { precision: if device.is_cuda() { DType::BF16 } else { DType::F32 }, device })
    }

    /// Whether this is the processor.
    pub fn is_cpu(&self) -> bool {
        self.device.is_cpu()
    }

    /// Copies `numbers` to the device, and multiplies them by `scale` there. Bytes travel faster than floats.
    pub fn numbers<Number: WithDType>(&self, numbers: &[Number], shape: impl Into<Shape>, scale: f64) -> Result<Value> {
        let numbers = Tensor::from_slice(numbers, shape.into(), &self.device)?.to_dtype(self.precision)?;
        Ok(Value::constant(if scale == 1.0 { numbers } else { (numbers * scale)? }))
    }

    /// For each group of `group` indices, a row of `width` that counts how often the group names each column.
    ///
    /// Its product with a table is a sum of embeddings. An index of `width` or more names nothing.
    pub fn marks(&self, indices: &[u32], group: usize, width: usize) -> Result<Value> {
        kernels::marks(indices, group, width, self).map(Value::constant)
    }

    pub(super) fn indices(&self, indices: &[u32]) -> Result<Tensor> {
        Tensor::from_slice(indices, indices.len(), &self.device)
    }

    /// For each group of `group` indices, those rows of `table` side by side. No gradient reaches the table.
    pub fn look_up(&self, table: &Value, indices: &[u32], group: usize) -> Result<Value> {
        let rows = table.tensor().index_select(&self.indices(indices)?, 0)?;
        rows.reshape((indices.len() / group, ())).map(Value::constant)
    }
}
