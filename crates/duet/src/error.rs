//! Why the model could not be trained or run.

use std::path::{Path, PathBuf};

use inkloom_formats::RasterError;
use inkloom_library::corpus::CorpusError;
use inkloom_neural::training::TrainingError;
use inkloom_neural::{ModelError, StoreError};
use inkloom_trace::TraceError;

/// Why the model could not be trained or run.
#[derive(Debug, thiserror::Error)]
pub enum DuetError {
    /// The device, the weights or a computation failed.
    #[error(transparent)]
    Training(#[from] TrainingError),
    /// The corpus could not be read.
    #[error(transparent)]
    Corpus(#[from] CorpusError),
    /// No corpus was named, and this system has no cache folder.
    #[error("name the corpus's folder with --corpus")]
    NoCorpus,
    /// The corpus has nothing to learn from.
    #[error("the corpus has no training icon that is simple enough to draw")]
    NoIcons,
    /// A folder to learn from has no drawing.
    #[error("{} holds no SVG icon", .0.display())]
    EmptyFolder(PathBuf),
    /// An encoder could not be fetched.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The client asked to stop.
    #[error("the work was cancelled")]
    Cancelled,
    /// A picture to draw has nothing in it.
    #[error("the image is all one colour, so there is nothing to draw")]
    Blank,
    /// A guide could not be traced.
    #[error(transparent)]
    Trace(#[from] TraceError),
    /// A sheet could not be encoded.
    #[error(transparent)]
    Raster(#[from] RasterError),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system or the file's reader reported.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
}

impl DuetError {
    /// Names `path` in an error that concerns it.
    pub(crate) fn at<Cause: std::error::Error + Send + Sync + 'static>(path: &Path) -> impl FnOnce(Cause) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause: cause.into() }
    }
}

impl From<ModelError> for DuetError {
    fn from(cause: ModelError) -> Self {
        Self::Training(cause.into())
    }
}

impl From<candle_core::Error> for DuetError {
    fn from(cause: candle_core::Error) -> Self {
        Self::Training(cause.into())
    }
}
