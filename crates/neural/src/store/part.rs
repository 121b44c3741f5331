//! A file on its way into the store, and its checksum.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::{ModelFile, StoreError};
use crate::Cancel;

/// Bytes moved at a time: large enough to hide system calls, small enough for smooth progress and quick cancelling.
pub(super) const CHUNK: usize = 256 * 1024;

/// Where the unfinished download of `path` is kept.
pub(super) fn path_beside(path: &Path) -> PathBuf {
    path.with_added_extension("part")
}

/// Whether `path` already is the file that `expected` describes.
pub(super) fn is_intact(path: &Path, expected: &ModelFile, cancel: &Cancel) -> Result<bool, StoreError> {
    match File::open(path) {
        Ok(mut file) => Ok(Tally::of(&mut file, path, cancel)?.matches(expected)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(cause) => Err(StoreError::at(path)(cause)),
    }
}

/// The length and hash of the bytes seen so far.
#[derive(Default)]
struct Tally {
    length: u64,
    hash: Sha256,
}

impl Tally {
    fn of(file: &mut File, path: &Path, cancel: &Cancel) -> Result<Self, StoreError> {
        let mut tally = Self::default();
        let mut chunk = vec![0; CHUNK];
        while !cancel.is_cancelled() {
            match file.read(&mut chunk).map_err(StoreError::at(path))? {
                0 => return Ok(tally),
                count => tally.add(&chunk[..count]),
            }
        }
        Err(StoreError::Cancelled)
    }

    fn add(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        self.hash.update(bytes);
    }

    fn matches(&self, expected: &ModelFile) -> bool {
        let sha256: String = self.hash.clone().finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        self.length == expected.size && sha256 == expected.sha256
    }
}

/// An unfinished download. It is hashed as it grows, so finishing needs no second pass.
pub(super) struct Part {
    path: PathBuf,
    file: File,
    tally: Tally,
}

impl Part {
    /// Opens the unfinished download of `destination`, with whatever an earlier try left in it.
    pub(super) fn open(destination: &Path, cancel: &Cancel) -> Result<Self, StoreError> {
        let path = path_beside(destination);
        let file = File::options().create(true).read(true).write(true).truncate(false).open(&path);
        let mut file = file.map_err(StoreError::at(&path))?;
        let tally = Tally::of(&mut file, &path, cancel)?;
        Ok(Self { path, file, tally })
    }

    pub(super) fn length(&self) -> u64 {
        self.tally.length
    }

    pub(super) fn matches(&self, expected: &ModelFile) -> bool {
        self.tally.matches(expected)
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<(), StoreError> {
        self.tally.add(bytes);
        self.file.write_all(bytes).map_err(StoreError::at(&self.path))
    }

    pub(super) fn clear(&mut self) -> Result<(), StoreError> {
        self.tally = Tally::default();
        self.file = File::create(&self.path).map_err(StoreError::at(&self.path))?;
        Ok(())
    }

    /// Gives the file its real name, once its bytes are safe from a power cut.
    pub(super) fn finish(self, destination: &Path) -> Result<(), StoreError> {
        self.file.sync_all().map_err(StoreError::at(&self.path))?;
        drop(self.file);
        fs::rename(&self.path, destination).map_err(StoreError::at(destination))
    }
}
