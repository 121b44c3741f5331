//! The real `inkloom` binary, run in a scratch folder.

#![allow(clippy::unwrap_used)]

mod convert;
mod duet;
mod generate;
mod models;
mod scratch;
mod vectorize;
