//! The store against a server on this machine, and the encoders against transformers.

#![allow(clippy::unwrap_used)]

mod encoders;
mod hub;
mod store;
