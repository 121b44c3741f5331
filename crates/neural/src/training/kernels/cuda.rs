//! Launches the kernels of `fused.cu`, which NVRTC compiles when the device opens.

#![expect(unsafe_code, reason = "the driver's calls are unsafe by nature")]

use std::sync::OnceLock;

use candle_core::cuda_backend::cudarc::driver::{DevicePtr, LaunchConfig, PushKernelArg, result, sys};
use candle_core::cuda_backend::cudarc::nvrtc::{CompileOptions, compile_ptx_with_opts};
use candle_core::cuda_backend::{CudaStorageSlice, WrapErr};
use candle_core::{CudaDevice, D, DType, Error, Result, Shape, Storage, Tensor, bail};

use super::{Backend, Heads};

/// Numbers that a thread moves at once.
pub const PACK: usize = 8;
/// Threads that share a row.
const LANES: usize = 8;
const BLOCK_THREADS: u32 = 256;

static PTX: OnceLock<String> = OnceLock::new();

/// Compiles the kernels, and sets the device up for many short-lived tensors on one thread.
pub fn prepare(device: &CudaDevice) -> Result<()> {
    let options = CompileOptions { arch: Some("compute_80"), use_fast_math: Some(true), ..Default::default() };
    let ptx = compile_ptx_with_opts(include_str!("fused.cu"), options).map_err(Error::wrap)?;
    PTX.get_or_init(|| ptx.to_src());
    // By default the pool returns its memory at each wait, and the next step spends its time mapping it again.
    let mut kept_bytes = u64::MAX;
    // SAFETY: the device is open, and the attribute is a `u64`. All work goes to the one stream, which orders it.
    unsafe {
        device.disable_event_tracking();
        let pool = result::device::get_default_mem_pool(device.cuda_stream().context().cu_device()).w()?;
        let threshold = sys::CUmemPool_attribute::CU_MEMPOOL_ATTR_RELEASE_THRESHOLD;
        result::mem_pool::set_attribute(pool, threshold, (&raw mut kept_bytes).cast()).w()
    }
}

pub fn takes(tensor: &Tensor) -> bool {
    tensor.device().is_cuda() && tensor.dims().last().is_some_and(|length| length.is_multiple_of(PACK))
}

fn address(tensor: &Tensor) -> Result<u64> {
    let (storage, layout) = tensor.storage_and_layout();
    let (Storage::Cuda(storage), true) = (&*storage, layout.is_contiguous()) else {
        bail!("a fused kernel takes contiguous tensors on the GPU")
    };
    let stream = storage.device.cuda_stream();
    let base = match &storage.slice {
        CudaStorageSlice::BF16(slice) => slice.device_ptr(&stream).0,
        CudaStorageSlice::F32(slice) => slice.device_ptr(&stream).0,
        CudaStorageSlice::U32(slice) => slice.device_ptr(&stream).0,
        _ => bail!("a fused kernel takes no {:?}", tensor.dtype()),
    };
    Ok(base + (layout.start_offset() * tensor.dtype().size_in_bytes()) as u64)
}

/// Runs a kernel that fills a new tensor of `shape`. Its parameters are the thread count, `inputs`, that tensor, and
/// `words`: lengths, or the bits of a float.
fn launch(name: &str, threads: usize, inputs: &[&Tensor], shape: impl Into<Shape>, words: &[usize]) -> Result<Tensor> {
    let device = inputs[0].device();
    // SAFETY: each kernel writes all of its output.
    let output = unsafe { Tensor::empty(shape, DType::BF16, device)? };
    let addresses = inputs.iter().copied().chain([&output]).map(address).collect::<Result<Vec<_>>>()?;
    let words: Vec<u32> = words.iter().map(|&word| word as u32).collect();
    let threads = u32::try_from(threads).map_err(Error::wrap)?;
    let Some(ptx) = PTX.get() else { bail!("the fused kernels are not compiled") };
    let function = device.as_cuda_device()?.get_or_load_custom_func(name, "inkloom", ptx)?;
    let mut call = function.builder();
    call.arg(&threads);
    for address in &addresses {
        call.arg(address);
    }
    for word in &words {
        call.arg(word);
    }
    let grid_dim = (threads.div_ceil(BLOCK_THREADS), 1, 1);
    // SAFETY: each caller below derives the thread count and lengths from the tensors that it passes.
    unsafe { call.launch(LaunchConfig { grid_dim, block_dim: (BLOCK_THREADS, 1, 1), shared_mem_bytes: 0 }) }.w()?;
    Ok(output)
}

/// Runs a kernel over the rows of its first input, which gives the output's shape. The row's length leads `words`.
fn launch_rows(name: &str, inputs: &[&Tensor], words: &[usize]) -> Result<Tensor> {
    let length = inputs[0].dim(D::Minus1)?;
    let words = [&[length / PACK], words].concat();
    launch(name, inputs[0].elem_count() / length * LANES, inputs, inputs[0].shape(), &words)
}

fn packs(tensor: &Tensor) -> usize {
    tensor.elem_count() / PACK
}

fn bits(number: f32) -> usize {
    number.to_bits() as usize
}

pub fn add(left: &Tensor, right: &Tensor) -> Result<Tensor> {
    if left.shape() != right.shape() {
        bail!("cannot add {:?} to {:?}", right.shape(), left.shape());
    }
    launch("add", packs(left), &[left, right], left.shape(), &[])
}

pub fn normalize(input: &Tensor) -> Result<Tensor> {
    launch_rows("normalize", &[input], &[])
}

pub fn normalize_backward(input: &Tensor, gradient: &Tensor) -> Result<Tensor> {
    launch_rows("normalize_backward", &[input, gradient], &[])
}

pub fn gate(input: &Tensor) -> Result<Tensor> {
    let half = input.dim(D::Minus1)? / 2;
    if !half.is_multiple_of(PACK) {
        bail!("the fused gate takes no rows of {half} outputs");
    }
    let shape = [&input.dims()[..input.rank() - 1], &[half]].concat();
    launch("gate", packs(input) / 2, &[input], shape, &[half / PACK])
}

pub fn gate_backward(input: &Tensor, gradient: &Tensor) -> Result<Tensor> {
    launch("gate_backward", packs(gradient), &[input, gradient], input.shape(), &[gradient.dim(D::Minus1)? / PACK])
}

fn head_words(input: &Tensor, heads: &Heads) -> Result<[usize; 4]> {
    let head_width = input.dim(2)? / (3 * heads.count);
    if !matches!(head_width, 8 | 16 | 32 | 64 | 128 | 256) {
        bail!("the fused attention takes no heads of width {head_width}");
    }
    Ok([input.dim(1)?, heads.count, head_width / PACK, heads.normalized.into()])
}

pub fn split_heads(input: &Tensor, heads: &Heads) -> Result<Tensor> {
    let words @ [places, count, head_packs, _] = head_words(input, heads)?;
    let shape = (3, input.dim(0)?, count, places, head_packs * PACK);
    launch("split_heads", packs(input), &[input, &heads.cosines, &heads.sines], shape, &words)
}

pub fn split_heads_backward(input: &Tensor, [queries, keys, values]: &[Tensor; 3], heads: &Heads) -> Result<Tensor> {
    let inputs = [input, queries, keys, values, &heads.cosines, &heads.sines];
    launch("split_heads_backward", packs(input), &inputs, input.shape(), &head_words(input, heads)?)
}

pub fn swap(input: &Tensor) -> Result<Tensor> {
    let (first, second, third, length) = input.dims4()?;
    launch("swap", packs(input), &[input], (first, third, second, length), &[second, third, length / PACK])
}

pub fn causal_softmax(scores: &Tensor, scale: f32) -> Result<Tensor> {
    launch_rows("causal_softmax", &[scores], &[scores.dim(D::Minus2)?, bits(scale)])
}

pub fn causal_softmax_backward(shares: &Tensor, gradient: &Tensor, scale: f32) -> Result<Tensor> {
    launch_rows("causal_softmax_backward", &[shares, gradient], &[shares.dim(D::Minus2)?, bits(scale)])
}

pub fn cross_entropy(logits: &Tensor, targets: &Tensor, weight: f32) -> Result<(Tensor, Tensor)> {
    if targets.dims1()? != logits.dim(0)? {
        bail!("{:?} targets do not match {:?} logits", targets.shape(), logits.shape());
    }
    let losses = Tensor::zeros(targets.shape(), DType::F32, targets.device())?;
    let gradient = launch_rows("cross_entropy", &[logits, targets, &losses], &[bits(weight)])?;
    Ok((losses, gradient))
}

pub fn marks(indices: &[u32], group: usize, width: usize, backend: &Backend) -> Result<Tensor> {
    let rows = indices.len() / group;
    launch("marks", rows * width / PACK, &[&backend.indices(indices)?], (rows, width), &[width / PACK, group])
}
