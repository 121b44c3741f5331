//! Why the store could not do what was asked.

use std::io;
use std::path::{Path, PathBuf};

/// Why the store could not do what was asked.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The manifest has no such model.
    #[error("there is no model named {name}; the models are {known}")]
    UnknownModel {
        /// The name that was asked for.
        name: String,
        /// The manifest's names, separated by commas.
        known: String,
    },
    /// The model's files are not all in the store.
    #[error("{0} is not downloaded; run `inkloom models download {0}`")]
    NotDownloaded(String),
    /// Another download holds the model's files.
    #[error("{0} is being downloaded by another job; try again when that has ended")]
    Busy(String),
    /// The system names no cache folder.
    #[error("there is no cache folder for models; set INKLOOM_MODELS to one")]
    NoFolder,
    /// The disk refused.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The network or the server failed. What had arrived is kept for the next try.
    #[error("{url}: {cause}")]
    Network {
        /// The address of the file.
        url: String,
        /// What went wrong.
        cause: String,
    },
    /// The server sent something other than the manifest's file.
    #[error("{url}: the server sent a file with the wrong {what}, so it was not kept")]
    Mismatch {
        /// The address of the file.
        url: String,
        /// `"size"` or `"checksum"`.
        what: &'static str,
    },
    /// The caller asked to stop. What had arrived is kept for the next try.
    #[error("cancelled")]
    Cancelled,
}

impl StoreError {
    /// For `map_err`: names the path in a disk error.
    pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}
