//! Why a job failed. Callers read this as the message of [`Event::Failed`](crate::Event::Failed).

use inkloom_formats::RasterError;
use inkloom_neural::{ModelError, StoreError};
use inkloom_trace::TraceError;

use crate::{MAX_COUNT, MAX_PROMPT_CHARS};

#[derive(Debug, thiserror::Error)]
pub(crate) enum JobError {
    #[error("the prompt is empty")]
    EmptyPrompt,
    #[error("the prompt is longer than the limit of {MAX_PROMPT_CHARS} characters")]
    LongPrompt,
    #[error("a job gives from 1 to {MAX_COUNT} candidates, not {0}")]
    Count(u32),
    #[error("the library knows none of the prompt's words; try a plain English name for the subject")]
    NothingFound,
    #[error("a candidate cannot be read: {0}")]
    Candidate(#[from] usvg::Error),
    #[error(transparent)]
    Raster(#[from] RasterError),
    #[error(transparent)]
    Trace(#[from] TraceError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Store(#[from] StoreError),
}
