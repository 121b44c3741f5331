//! Writing drawings out, with the licence notices that their library shapes require.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use image::RgbaImage;
use inkloom_document::{Document, FileError, ResolveError, Resources, SvgFile, Warning, write_atomically};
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
    let notices = write_with_notices(path, &encode_png(&picture)?, &notices_beside(path), document.credited_sets())?;
    Ok(Exported { notices, warnings })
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

/// Saves `file` at `path` with its notices beside that, and returns their path if it needs any.
pub fn save(file: &SvgFile, path: &Path) -> Result<Option<PathBuf>, FileError> {
    write_with_notices(path, &file.bytes_for(path)?, &notices_beside(path), file.document.credited_sets())
}

/// `NAME.NOTICES.txt`, which a drawing shares with its exports of the same name.
pub fn notices_beside(drawing: &Path) -> PathBuf {
    drawing.with_extension(NOTICES)
}

/// `NOTICES.txt`, for a whole folder of drawings.
pub fn notices_in(folder: &Path) -> PathBuf {
    folder.join(NOTICES)
}

/// Writes a drawing that holds shapes from `sets`, and returns the path of `notices` if those sets require any.
///
/// The notices are written first, so that no failure leaves a drawing without them. What their file already says
/// stays, since it may cover other drawings.
pub fn write_with_notices<'a>(
    path: &Path,
    bytes: &[u8],
    notices: &Path,
    sets: impl IntoIterator<Item = &'a str>,
) -> Result<Option<PathBuf>, FileError> {
    let notices = add_notices(notices.to_owned(), BTreeSet::from_iter(sets))?;
    write_file(path, bytes)?;
    Ok(notices)
}

fn add_notices(path: PathBuf, mut sets: BTreeSet<&str>) -> Result<Option<PathBuf>, FileError> {
    if notices(&sets).is_none() {
        return Ok(None);
    }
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
