//! The streaming, cancellable jobs that the app and the command line share.
//!
//! [`Assist::start`] takes a [`Request`], runs it on one of tokio's blocking threads and returns a [`Job`], whose
//! [`Event`]s end with exactly one of done, cancelled or failed. A job only proposes: it changes no document and
//! writes no drawing. What its caller then saves goes through [`export`], which adds the licence notices.
//!
//! Each kind of job is one module with a `run` function. It reads its settings and models from a `Context`, sends
//! events through it, and returns early with `?` when it fails or is cancelled.

mod assist;
mod context;
mod download;
mod error;
mod event;
pub mod export;
mod fit;
mod generate;
mod invent;
mod job;
mod ranking;
mod request;
mod vectorize;

pub use assist::Assist;
pub use event::{Candidate, Credit, Event, Guide, Origin, Painting, Rank, Stage, Topic};
pub use inkloom_geometry::Sketch;
pub use inkloom_library::Style;
pub use inkloom_neural::{Device, Store};
pub use inkloom_trace::{Lines, Options as TraceOptions, Swatch};
pub use job::{CancelHandle, Job};
pub use request::{
    DEFAULT_COUNT, Effort, Fit, Generate, MAX_COUNT, MAX_PROMPT_CHARS, Request, RequestError, Settings, Source,
    Vectorize, VectorizeSource,
};
