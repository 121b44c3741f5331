//! English for the library: a dictionary, and word vectors distilled from MiniLM.

mod dictionary;
mod projection;
pub mod vectors;

pub use dictionary::{Dictionary, WORDNET};
