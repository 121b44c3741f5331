//! DuetSVG: one causal transformer that paints a small guide image, then draws paths over it.
//!
//! A [`Prompt`] becomes word vectors. A [`Sampler`] paints a [`Guide`] as 144 codes of the [`Codebook`], then writes
//! [`tokens`] with a pen that sees the guide and what it has yet to draw. A grammar makes every sample a valid drawing.
//! [`train`] turns a corpus of icons into the weights of a [`Duet`].

mod codebook;
mod duet;
mod error;
mod guide;
mod model;
mod pen;
mod prompt;
mod sampler;
pub mod tokens;
pub mod train;

pub use codebook::{Code, Codebook};
pub use duet::{Config, Duet};
pub use error::DuetError;
pub use guide::Guide;
pub use prompt::{Prompt, Task, Traits};
pub use sampler::{Sampler, Sampling};
