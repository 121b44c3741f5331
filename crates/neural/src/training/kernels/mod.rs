//! The operations between the matrix products, forwards and backwards.
//!
//! [`plain`] states each in candle's own operations, for any device. On CUDA each is one fused kernel, because such
//! work is bound by memory there. Those take rows whose lengths eight divides.

#[cfg(feature = "cuda")]
pub(super) mod cuda;
mod plain;

use candle_core::{Result, Tensor};

use super::Backend;

/// Added to a mean square before its root is taken, as in Llama.
const EPSILON: f64 = 1e-6;

/// How the queries and keys of attention are prepared.
#[derive(Clone)]
pub(super) struct Heads {
    pub count: usize,
    /// Whether each query and key is scaled to a mean square of one.
    pub normalized: bool,
    /// For each place in the sequence, the cosine of the turn of each pair of neighbouring numbers; 32-bit floats.
    pub cosines: Tensor,
    pub sines: Tensor,
}

/// Declares functions that run the fused kernel where `$fits` holds on CUDA, and the plain form elsewhere.
macro_rules! kernels {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $kind:ty),*) -> $output:ty, if $fits:expr;)*) => {$(
        $(#[$doc])*
        pub(super) fn $name($($argument: $kind),*) -> Result<$output> {
            #[cfg(feature = "cuda")]
            if $fits {
                return cuda::$name($($argument),*);
            }
            plain::$name($($argument),*)
        }
    )*};
}

kernels! {
    fn add(left: &Tensor, right: &Tensor) -> Tensor, if cuda::takes(left);
    fn normalize(input: &Tensor) -> Tensor, if cuda::takes(input);
    fn normalize_backward(input: &Tensor, gradient: &Tensor) -> Tensor, if cuda::takes(input);
    fn gate(input: &Tensor) -> Tensor, if cuda::takes(input);
    fn gate_backward(input: &Tensor, gradient: &Tensor) -> Tensor, if cuda::takes(input);
    /// From `[sequence, place, 3 × width]` to queries, keys and values as `[3, sequence, head, place, head width]`.
    fn split_heads(input: &Tensor, heads: &Heads) -> Tensor, if cuda::takes(input);
    fn split_heads_backward(input: &Tensor, gradients: &[Tensor; 3], heads: &Heads) -> Tensor, if cuda::takes(input);
    /// Exchanges the middle two of four axes.
    fn swap(input: &Tensor) -> Tensor, if cuda::takes(input);
    /// The softmax of `scale` times each query's scores, over the keys up to its own. The queries are the last keys.
    fn causal_softmax(scores: &Tensor, scale: f32) -> Tensor, if cuda::takes(scores);
    fn causal_softmax_backward(shares: &Tensor, gradient: &Tensor, scale: f32) -> Tensor, if cuda::takes(shares);
    /// The loss of each row, and `weight` times its gradient.
    fn cross_entropy(logits: &Tensor, targets: &Tensor, weight: f32) -> (Tensor, Tensor), if cuda::takes(logits);
    fn marks(indices: &[u32], group: usize, width: usize, backend: &Backend) -> Tensor,
        if backend.device.is_cuda() && width.is_multiple_of(cuda::PACK);
}
