//! Opening and saving on disk. A save either happens whole or leaves the earlier file as it was.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::{MAX_BYTES, OpenError, SvgFile};

/// A failure with a file, which names it.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The file couldn't be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file's contents aren't a document.
    #[error("{}: {cause}", path.display())]
    Contents {
        /// The file.
        path: PathBuf,
        /// What is wrong with them.
        cause: OpenError,
    },
}

impl SvgFile {
    /// Opens an SVG or SVGZ file.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| FileError::Io { path: path.to_owned(), cause })?;
        Self::from_bytes(bytes).map_err(|cause| FileError::Contents { path: path.to_owned(), cause })
    }

    /// The contents to save at `path`: compressed if its name ends in `.svgz`.
    pub fn bytes_for(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        let compressed = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svgz"));
        self.to_bytes(compressed).map_err(|cause| FileError::Io { path: path.to_owned(), cause })
    }
}

/// Replaces the file at `path` in one step, keeping its permissions. A symbolic link keeps pointing at it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // A rename would replace a write-protected file, or a device such as /dev/null, without complaint.
    match fs::metadata(&target) {
        Ok(existing) if !existing.is_file() => return Err(io::Error::other("not an ordinary file")),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(bytes)?;
    file.commit()
}
