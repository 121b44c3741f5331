//! Devices, the model store, pretrained encoders and the training loop.
//!
//! The [`Store`] turns an entry of `models/manifest.json` into verified files on disk. An encoder loads those files
//! onto a [`Device`] and turns text or pictures into vectors of length one, so that a dot product measures likeness.
//! Our own models are built from the parts in [`training`].

mod cancel;
mod checkpoint;
mod device;
mod dino;
mod error;
mod layers;
mod minilm;
mod siglip;
mod store;
mod tokenizer;
pub mod training;

pub use cancel::Cancel;
pub use device::{Device, use_one_thread_pool};
pub use dino::{Dino, Features};
pub use error::ModelError;
pub use minilm::MiniLm;
pub use siglip::Siglip;
pub use store::{Model, ModelFile, Progress, Store, StoreError};
