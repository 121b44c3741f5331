//! DuetSVG: one causal transformer that paints a small guide image, then draws paths over it.
//!
//! A [`Prompt`] becomes word vectors. A [`Sampler`] paints a [`Guide`] as 144 codes of the [`Codebook`], then writes
//! [`tokens`] with a pen that sees the guide and what it has yet to draw. A grammar makes every sample a valid drawing,
//! and [`finish`] fits and tidies it. [`Sampler::create`] does all of that for a [`Client`], choosing among guides,
//! and [`Sampler::redraw`] starts from a picture. [`train`] turns a corpus of icons into the weights of a [`Duet`],
//! and [`eval`] measures them.

mod codebook;
mod duet;
mod error;
pub mod eval;
pub mod finish;
mod guide;
mod model;
mod pen;
mod prompt;
mod redraw;
mod sampler;
pub mod shipped;
mod studio;
pub mod tokens;
pub mod train;

pub use codebook::{Code, Codebook};
pub use duet::{Config, Duet};
pub use error::DuetError;
pub use guide::Guide;
pub use prompt::{Prompt, Task, Traits};
pub use redraw::Redrawing;
pub use sampler::{Distance, Draft, Painting, Sampler, Sampling};
pub use studio::{Client, Creation};

/// Replaces a file of results whole, or not at all.
fn write(path: &std::path::Path, bytes: &[u8]) -> Result<(), DuetError> {
    inkloom_document::write_atomically(path, bytes).map_err(DuetError::at(path))
}
