//! A causal transformer in Llama's pattern: RMS norms, rotary positions and SwiGLU.
//!
//! It takes and gives states, so what a token is belongs to the model around it. A Llama checkpoint fits once each
//! norm's gain is multiplied into the matrix after it, and the halves of each query and key head are interleaved.

use candle_core::{Result, Tensor};
use serde::{Deserialize, Serialize};

use super::kernels::{self, Heads};
use super::{Cache, Matrix, Source, Value};

/// The sizes of a [`Decoder`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DecoderConfig {
    /// Numbers in a state.
    pub width: usize,
    /// Blocks of attention and a feed-forward network.
    pub layers: usize,
    /// Heads of attention.
    pub heads: usize,
    /// Gated units in a feed-forward network.
    pub hidden: usize,
    /// The ratio between the fastest and slowest rotary frequencies.
    pub rotary_base: f32,
    /// Whether queries and keys are normalized, which bounds the scores and so allows high learning rates.
    pub normalized_heads: bool,
    /// What scores are multiplied by before the softmax.
    pub score_scale: f32,
}

struct Block {
    attend: Value,
    merge: Value,
    expand: Value,
    contract: Value,
}

/// A stack of blocks in which each place sees itself and those before it.
pub struct Decoder {
    config: DecoderConfig,
    blocks: Vec<Block>,
}

impl Decoder {
    /// Takes the matrices from `source`.
    pub fn new(config: DecoderConfig, source: Source) -> Result<Self> {
        let DecoderConfig { width, hidden, layers, .. } = config;
        // What the blocks add to the state starts with the same total variance however many they are.
        let added = (2.0 * layers as f32).sqrt().recip();
        let block = |layer| {
            let mut matrix = |name, inputs, outputs, gain| {
                source(Matrix::new(format!("decoder.{layer}.{name}"), inputs, outputs).gain(gain).hidden())
            };
            Ok(Block {
                attend: matrix("attend", width, 3 * width, 1.0)?,
                merge: matrix("merge", width, width, added)?,
                expand: matrix("expand", width, 2 * hidden, 1.0)?,
                contract: matrix("contract", hidden, width, added)?,
            })
        };
        Ok(Self { config, blocks: (0..layers).map(block).collect::<Result<_>>()? })
    }

    /// The normalized last states for `[sequence, place, width]` inputs. With a cache, the inputs follow the places
    /// in it and are added to it; that is for sampling, not for training.
    pub fn forward(&self, mut states: Value, mut cache: Option<&mut Cache>) -> Result<Value> {
        let heads = self.heads(cache.as_ref().map_or(0, |cache| cache.places), states.tensor())?;
        for (layer, block) in self.blocks.iter().enumerate() {
            let cache = cache.as_deref_mut().map(|cache| (cache, layer));
            let gathered = self.attend(&states.normalize()?.project(&block.attend)?, &heads, cache)?;
            states = states.plus(&gathered.project(&block.merge)?)?;
            states = states.plus(&states.normalize()?.project(&block.expand)?.gate()?.project(&block.contract)?)?;
        }
        if let Some(cache) = cache {
            cache.places += states.dims()[1];
        }
        states.normalize()
    }

    fn heads(&self, seen: usize, states: &Tensor) -> Result<Heads> {
        let DecoderConfig { width, heads, rotary_base, normalized_heads, .. } = self.config;
        let (places, pairs) = (states.dim(1)?, width / heads / 2);
        let rates: Vec<f32> = (0..pairs).map(|pair| rotary_base.powf(-(pair as f32) / pairs as f32)).collect();
        let angles = (seen..seen + places).flat_map(|place| rates.iter().map(move |rate| place as f32 * rate));
        let angles = Tensor::from_iter(angles, states.device())?.reshape((places, pairs))?;
        Ok(Heads { count: heads, normalized: normalized_heads, cosines: angles.cos()?, sines: angles.sin()? })
    }

    fn attend(&self, projected: &Value, heads: &Heads, cache: Option<(&mut Cache, usize)>) -> Result<Value> {
        let (input, heads, scale) = (projected.tensor().clone(), heads.clone(), self.config.score_scale);
        let (sequences, places, _) = input.dims3()?;
        let parts = kernels::split_heads(&input, &heads)?;
        let (queries, keys, values) = (parts.get(0)?, parts.get(1)?, parts.get(2)?);
        let [keys, values] = match cache {
            Some((cache, layer)) => cache.extend(layer, [keys, values])?,
            None => [keys, values],
        };
        let shares = kernels::causal_softmax(&queries.matmul(&keys.t()?)?, scale)?;
        let gathered = kernels::swap(&shares.matmul(&values)?)?.reshape((sequences, places, ()))?;
        Ok(Value::derive(gathered, &[projected], move |gradient, _| {
            let gradient = kernels::swap(&gradient.reshape((sequences, places, heads.count, ()))?)?;
            let scores = kernels::causal_softmax_backward(&shares, &gradient.matmul(&values.t()?)?, scale)?;
            let parts = [scores.matmul(&keys)?, scores.t()?.matmul(&queries)?, shares.t()?.matmul(&gradient)?];
            kernels::split_heads_backward(&input, &parts, &heads)
        }))
    }
}
