//! The folder of downloaded models.
//!
//! A file grows as `NAME/FILE.part` and takes its real name only once its size and checksum are the manifest's, so a
//! reader never meets half a model. Whoever changes a model's folder holds the system's lock on `NAME.lock`.

mod error;
mod fetch;
mod manifest;
mod part;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, io, thread};

pub use error::StoreError;
pub use manifest::{Model, ModelFile};

use crate::Cancel;

/// The model hub, unless `HF_ENDPOINT` names a mirror.
const DEFAULT_ENDPOINT: &str = "https://huggingface.co";

/// How often a download that waits for another looks again: short enough that cancelling feels instant.
const LOCK_POLL: Duration = Duration::from_millis(50);

/// How far the download of one model has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Bytes that are on disk, those of earlier tries included.
    pub done: u64,
    /// Bytes of the whole model.
    pub total: u64,
}

/// The folder of downloaded models, and the hub that fills it. Making one touches neither.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    endpoint: String,
    models: Arc<[Model]>,
}

impl Store {
    /// The user's store: `INKLOOM_MODELS` if that is set, or else `inkloom/models` in the system's cache folder.
    pub fn from_environment() -> Result<Self, StoreError> {
        let chosen = env::var_os("INKLOOM_MODELS").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("inkloom").join("models")));
        folder.map(Self::at).ok_or(StoreError::NoFolder)
    }

    /// A store in `folder`, of the built-in manifest's models, filled from `HF_ENDPOINT` or else the model hub.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let mirror = env::var("HF_ENDPOINT").ok().filter(|endpoint| !endpoint.is_empty());
        Self::new(folder, mirror.as_deref().unwrap_or(DEFAULT_ENDPOINT), Model::built_in())
    }

    /// A store in `folder`, of `models`, filled from the hub at `endpoint`.
    pub fn new(folder: impl Into<PathBuf>, endpoint: &str, models: Vec<Model>) -> Self {
        Self { folder: folder.into(), endpoint: endpoint.trim_end_matches('/').to_owned(), models: models.into() }
    }

    /// Where the models are kept.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Every model that can be downloaded.
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// The encoders that the assist uses.
    pub fn encoders(&self) -> impl Iterator<Item = &Model> {
        self.models.iter().filter(|model| model.assist)
    }

    /// The manifest's entry for `name`.
    pub fn model(&self, name: &str) -> Result<&Model, StoreError> {
        self.models.iter().find(|model| model.name == name).ok_or_else(|| StoreError::UnknownModel {
            name: name.to_owned(),
            known: self.models.iter().map(|model| model.name.as_str()).collect::<Vec<_>>().join(", "),
        })
    }

    /// Whether every file of `model` is there at its full size. Only [`download`](Self::download) reads checksums.
    pub fn is_downloaded(&self, model: &Model) -> bool {
        model.files.iter().all(|file| length(&self.path(model, file)) == Some(file.size))
    }

    /// The bytes that a download of `model` has yet to fetch.
    pub fn missing_bytes(&self, model: &Model) -> u64 {
        let missing = |file: &ModelFile| match self.path(model, file) {
            path if length(&path) == Some(file.size) => 0,
            path => file.size.saturating_sub(length(&part::path_beside(&path)).unwrap_or(0)),
        };
        model.files.iter().map(missing).sum()
    }

    /// Fetches what is missing of `name`, carrying on from an earlier try, and replaces any file whose checksum is
    /// wrong. If another download of it is running, in any process, this waits for that one first.
    pub fn download(&self, name: &str, cancel: &Cancel, mut report: impl FnMut(Progress)) -> Result<(), StoreError> {
        let model = self.model(name)?;
        let total = model.size();
        let _lock = loop {
            match self.lock(model) {
                Err(StoreError::Busy(_)) if cancel.is_cancelled() => return Err(StoreError::Cancelled),
                Err(StoreError::Busy(_)) => report(Progress { done: total - self.missing_bytes(model), total }),
                other => break other?,
            }
            thread::sleep(LOCK_POLL);
        };
        let folder = self.folder.join(&model.name);
        fs::create_dir_all(&folder).map_err(StoreError::at(&folder))?;
        let mut finished = 0;
        for file in &model.files {
            let url = format!("{}/{}/resolve/{}/{}", self.endpoint, model.repository, model.revision, file.name);
            let mut report_file = |done| report(Progress { done: finished + done, total });
            fetch::fetch(&url, file, &self.path(model, file), cancel, &mut report_file)?;
            report_file(file.size);
            finished += file.size;
        }
        Ok(())
    }

    /// Deletes the files of `name`, whole or partial, and returns the bytes freed. Files that the manifest does not
    /// name are left alone, since the folder may be one that the user chose.
    pub fn remove(&self, name: &str) -> Result<u64, StoreError> {
        let model = self.model(name)?;
        let folder = self.folder.join(&model.name);
        if !folder.exists() {
            return Ok(0);
        }
        let _lock = self.lock(model)?;
        let mut freed = 0;
        for whole in model.files.iter().map(|file| self.path(model, file)) {
            for path in [part::path_beside(&whole), whole] {
                if let Some(size) = length(&path) {
                    fs::remove_file(&path).map_err(StoreError::at(&path))?;
                    freed += size;
                }
            }
        }
        match fs::remove_dir(&folder) {
            Err(cause) if cause.kind() != io::ErrorKind::DirectoryNotEmpty => Err(StoreError::at(&folder)(cause)),
            _ => Ok(freed),
        }
    }

    pub(crate) fn downloaded_folder(&self, name: &str) -> Result<PathBuf, StoreError> {
        let downloaded = self.is_downloaded(self.model(name)?);
        downloaded.then(|| self.folder.join(name)).ok_or_else(|| StoreError::NotDownloaded(name.to_owned()))
    }

    fn path(&self, model: &Model, file: &ModelFile) -> PathBuf {
        self.folder.join(&model.name).join(&file.name)
    }

    /// The lock lasts until the file is dropped or the process ends, so a crash leaves nothing to clean up.
    fn lock(&self, model: &Model) -> Result<File, StoreError> {
        fs::create_dir_all(&self.folder).map_err(StoreError::at(&self.folder))?;
        let path = self.folder.join(format!("{}.lock", model.name));
        let file = File::options().create(true).write(true).truncate(false).open(&path);
        let file = file.map_err(StoreError::at(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(StoreError::Busy(model.name.clone())),
            Err(TryLockError::Error(cause)) => Err(StoreError::at(&path)(cause)),
        }
    }
}

fn length(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().map(|metadata| metadata.len())
}
