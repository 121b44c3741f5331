//! What can be asked of the assist.

use std::sync::Arc;

use image::RgbaImage;
use inkloom_geometry::Sketch;
use inkloom_library::Style;
use inkloom_neural::Device;
use inkloom_trace::Options as TraceOptions;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The longest prompt, in characters. A long description of an icon has about 200.
pub const MAX_PROMPT_CHARS: usize = 2000;

/// The candidates that a job offers unless asked for another number: one row of the tray.
pub const DEFAULT_COUNT: u32 = 4;

/// The most candidates of one job, so that two digits number their files.
pub const MAX_COUNT: u32 = 99;

/// One job's work.
#[derive(Clone, Debug)]
pub enum Request {
    /// Drawings from a description.
    Generate(Generate),
    /// Paths from a picture.
    Vectorize(Vectorize),
    /// Shapes moved onto a picture.
    Fit(Fit),
    /// Fetches models into the store.
    Download {
        /// Their names. None means the encoders that the assist uses.
        names: Vec<String>,
    },
}

/// Asks for drawings of what a prompt describes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Generate {
    /// What to draw, in at most [`MAX_PROMPT_CHARS`] characters. It may name a style and colours.
    pub prompt: String,
    /// Overrides any style that the prompt names.
    pub style: Option<Style>,
    /// Where the drawings come from.
    pub source: Source,
    /// How many different drawings, from 1 to [`MAX_COUNT`].
    pub count: u32,
}

impl Generate {
    /// Asks for [`DEFAULT_COUNT`] drawings of `prompt`, from any source.
    pub fn new(prompt: impl Into<String>) -> Self {
        Self { prompt: prompt.into(), style: None, source: Source::Auto, count: DEFAULT_COUNT }
    }

    /// Whether the request is within the limits. A job checks this too.
    pub fn check(&self) -> Result<(), RequestError> {
        if self.prompt.chars().nth(MAX_PROMPT_CHARS).is_some() {
            Err(RequestError::LongPrompt)
        } else if self.prompt.trim().is_empty() {
            Err(RequestError::EmptyPrompt)
        } else if !(1..=MAX_COUNT).contains(&self.count) {
            Err(RequestError::Count(self.count))
        } else {
            Ok(())
        }
    }
}

/// Why a request is refused before any work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RequestError {
    /// The prompt has nothing but spaces.
    #[error("the prompt is empty")]
    EmptyPrompt,
    /// The prompt is past [`MAX_PROMPT_CHARS`].
    #[error("the prompt is longer than the limit of {MAX_PROMPT_CHARS} characters")]
    LongPrompt,
    /// The count is zero or past [`MAX_COUNT`].
    #[error("a job gives from 1 to {MAX_COUNT} candidates, not {0}")]
    Count(u32),
}

/// Asks for the paths that draw a picture.
#[derive(Clone, Debug)]
pub struct Vectorize {
    /// The picture, which is also the job's guide.
    pub image: Arc<RgbaImage>,
    /// What draws the paths.
    pub source: VectorizeSource,
    /// The tracer's choices. Duet heeds only the one about the background.
    pub options: TraceOptions,
}

/// Asks for rough shapes to be settled onto a picture.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The picture.
    pub image: Arc<RgbaImage>,
    /// The shapes.
    pub sketch: Sketch,
}

/// What draws the paths of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VectorizeSource {
    /// The tracer, which follows any picture closely.
    #[default]
    Trace,
    /// Duet, which draws an icon as its artist might have: in few strokes and shapes.
    Duet,
}

/// Where drawings for a prompt come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    /// The library. At the best effort, Duet then adds up to half as many again, if they look as good.
    #[default]
    Auto,
    /// The embedded library of openly licensed icons.
    Library,
    /// New drawings by Duet, our own model.
    Duet,
}

/// How much time a job may spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Effort {
    /// Loads no encoder.
    #[default]
    Fast,
    /// Has an encoder choose among guides, and rank candidates again after they are offered.
    Best,
}

/// What every job takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The same request and seed give the same drawings. The library and the tracer use no chance, and ignore it.
    pub seed: u32,
    /// Where models run.
    pub device: Device,
    /// How much time the job may spend.
    pub effort: Effort,
}
