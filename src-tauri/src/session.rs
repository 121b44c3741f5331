//! The open file: the host's copy of the document, where it lives, and the pictures behind its guides.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use inkloom_document::{Disk, GuideId, SvgFile};
use inkloom_editor::Editor;
use inkloom_formats::RgbaImage;

use crate::error::Result;

pub struct Session {
    pub file: SvgFile,
    /// `None` until a new document is first saved.
    pub path: Option<PathBuf>,
    pub disk: Disk,
    /// Pictures as they were imported, where the guide that gets saved is a smaller copy.
    pub originals: HashMap<GuideId, Arc<RgbaImage>>,
    /// The picture that a job last worked on.
    pub last_traced: Option<(GuideId, Arc<RgbaImage>)>,
    /// A file that has been read, and that takes this one's place once the page has opened it too.
    pub next: Option<Box<Session>>,
}

impl Session {
    /// The file at `path`, or a new document.
    pub fn open(path: Option<PathBuf>) -> Result<Self> {
        let (file, disk) = match &path {
            Some(path) => (SvgFile::open(path)?, Disk::beside(path)),
            None => (SvgFile::from_bytes(Editor::BLANK.into())?, Disk::default()),
        };
        Ok(Self { file, path, disk, originals: HashMap::new(), last_traced: None, next: None })
    }
}

/// The session, as commands reach it.
pub struct Shared(Arc<Mutex<Session>>);

impl Shared {
    pub fn new() -> Result<Self> {
        Ok(Self(Arc::new(Mutex::new(Session::open(None)?))))
    }

    /// Runs `work` on a blocking thread. A panic there is an error, and leaves the document to be saved.
    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Session) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let session = self.0.clone();
        blocking(move || work(&mut session.lock().unwrap_or_else(PoisonError::into_inner))).await
    }
}

/// Runs `work` off the window's thread and off tokio's workers.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tauri::async_runtime::spawn_blocking(work).await?
}
