//! Why a job failed. Callers read this as the message of [`Event::Failed`](crate::Event::Failed).

use inkloom_document::OpenError;
use inkloom_duet::DuetError;
use inkloom_neural::{ModelError, StoreError};
use inkloom_trace::TraceError;

use crate::RequestError;
use crate::export::ExportError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum JobError {
    #[error(transparent)]
    Request(#[from] RequestError),
    #[error("none of the prompt's words is known; try a plain English name for the subject")]
    NothingFound,
    #[error("no drawing came of that prompt; try another seed, or other words")]
    NothingDrawn,
    #[error(transparent)]
    Duet(#[from] DuetError),
    #[error("a candidate cannot be read: {0}")]
    Candidate(#[from] OpenError),
    #[error(transparent)]
    Drawing(#[from] ExportError),
    #[error(transparent)]
    Trace(#[from] TraceError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Store(#[from] StoreError),
}
