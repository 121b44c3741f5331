//! Why a command failed. The page gets the message, and shows it as it is.

use std::convert::Infallible;
use std::path::PathBuf;

use inkloom_assist::export::ExportError;
use inkloom_document::{EditError, FileError, OpenError, ResolveError};
use inkloom_formats::RasterError;
use serde::{Serialize, Serializer};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Resolve(#[from] ResolveError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error("{name}: {cause}")]
    Raster { name: String, cause: RasterError },
    #[error("The guide's pixels are missing from this file.")]
    MissingGuide,
    #[error("{} already exists. To replace it, choose it by its full name.", .0.display())]
    Exists(PathBuf),
    #[error("The clipboard can't be read: {0}")]
    Clipboard(Box<dyn std::error::Error + Send + Sync>),
    #[error("The copy that gets saved has fallen out of step with the canvas ({0}). The file on disk is unchanged.")]
    OutOfStep(#[from] EditError),
    #[error("Internal error: {0}")]
    Message(#[from] serde_json::Error),
    #[error("Internal error: {0}")]
    Bundle(#[from] postcard::SerializerError<Infallible, Infallible>),
    #[error("Internal error: {0}")]
    Tauri(#[from] tauri::Error),
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
