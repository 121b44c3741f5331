//! Writing drawings out, with the licence notices that their library shapes require.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use image::RgbaImage;
use inkloom_document::{Document, FileError, ResolveError, Resources, Warning, write_atomically};
use inkloom_formats::{RasterError, encode_png, rasterize};
use inkloom_library::{IconSet, Library};

/// The file that holds the notices of a folder, and the ending of the one that holds those of a single drawing.
const NOTICES: &str = "NOTICES.txt";

/// Why an export failed. What was at its path before is as it was.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The document cannot be drawn.
    #[error(transparent)]
    Resolve(#[from] ResolveError),
    /// The picture would be empty or too large.
    #[error(transparent)]
    Raster(#[from] RasterError),
    /// A file cannot be written.
    #[error(transparent)]
    File(#[from] FileError),
}

/// What the designer should hear after an export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exported {
    /// The notices that were written beside it, if it holds library shapes.
    pub notices: Option<PathBuf>,
    /// What could not be drawn as the document has it.
    pub warnings: BTreeSet<Warning>,
}

/// Writes `document` to `path` as a PNG, `width` pixels wide or else at its own size, and its notices beside that.
pub fn export_png(
    document: &Document,
    resources: &dyn Resources,
    width: Option<u32>,
    path: &Path,
) -> Result<Exported, ExportError> {
    let (picture, warnings) = draw(document, resources, width)?;
    write_file(path, &encode_png(&picture)?)?;
    Ok(Exported { notices: write_notices(path, document.credited_sets())?, warnings })
}

/// The pixels that [`export_png`] writes, and what could not be drawn as the document has it.
pub fn draw(
    document: &Document,
    resources: &dyn Resources,
    width: Option<u32>,
) -> Result<(RgbaImage, BTreeSet<Warning>), ExportError> {
    let (tree, warnings) = document.to_usvg(resources)?;
    Ok((rasterize(&tree, width)?, warnings))
}

/// Writes the notices of `sets` beside `drawing`, as `NAME.NOTICES.txt`, and returns that path if there are any.
///
/// [`Document::credited_sets`] gives a drawing's sets.
pub fn write_notices<'a>(
    drawing: &Path,
    sets: impl IntoIterator<Item = &'a str>,
) -> Result<Option<PathBuf>, FileError> {
    let Some(notices) = notices(&BTreeSet::from_iter(sets)) else { return Ok(None) };
    let path = drawing.with_extension(NOTICES);
    write_file(&path, notices.as_bytes())?;
    Ok(Some(path))
}

/// Adds the notices of `sets` to `NOTICES.txt` in `folder`, and returns that path if there are any.
///
/// What the file already says stays, since the folder may hold other work.
pub fn add_folder_notices<'a>(
    folder: &Path,
    sets: impl IntoIterator<Item = &'a str>,
) -> Result<Option<PathBuf>, FileError> {
    let mut sets = BTreeSet::from_iter(sets);
    if notices(&sets).is_none() {
        return Ok(None);
    }
    let path = folder.join(NOTICES);
    let earlier = match fs::read(&path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(FileError::Io { path, cause }),
        earlier => earlier.unwrap_or_default(),
    };
    let said = String::from_utf8_lossy(&earlier);
    let is_credited = |set: &&IconSet| said.contains(&set.notice());
    let credited: BTreeSet<_> = Library::embedded().sets().iter().filter(is_credited).map(|set| &*set.id).collect();
    sets.retain(|set| !credited.contains(set));
    if let Some(added) = notices(&sets) {
        // If the file still ends with our own text, that is written anew, so that it has one introduction.
        let before_ours = notices(&credited).and_then(|ours| earlier.strip_suffix(ours.as_bytes()));
        let merged = before_ours.zip(notices(&(&sets | &credited)));
        let (kept, added) = merged.unwrap_or((&earlier, added));
        let gap: &[u8] = if kept.is_empty() || kept.ends_with(b"\n") { b"" } else { b"\n" };
        write_file(&path, &[kept, gap, added.as_bytes()].concat())?;
    }
    Ok(Some(path))
}

/// [`write_atomically`], with an error that names the file.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_atomically(path, bytes).map_err(|cause| FileError::Io { path: path.to_owned(), cause })
}

/// Without sets, the library is not even opened.
fn notices(sets: &BTreeSet<&str>) -> Option<String> {
    if sets.is_empty() { None } else { Library::embedded().notices(sets) }
}
