//! Files on their way in, whether launched with, dropped, pasted or chosen.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

pub const DRAWING_EXTENSIONS: &[&str] = &["svg", "svgz"];

/// A file that the designer has handed to the app.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Incoming {
    path: PathBuf,
    name: String,
    /// A drawing opens as the document. Anything else is taken for a picture to vectorize.
    is_drawing: bool,
}

impl From<PathBuf> for Incoming {
    fn from(path: PathBuf) -> Self {
        Self { name: file_name(&path), is_drawing: has_extension(&path, DRAWING_EXTENSIONS), path }
    }
}

/// The files named on the command line.
#[tauri::command]
pub fn launch_files() -> Vec<Incoming> {
    describe_files(std::env::args_os().skip(1).map(PathBuf::from).collect())
}

#[tauri::command]
pub fn describe_files(paths: Vec<PathBuf>) -> Vec<Incoming> {
    paths.into_iter().map(Incoming::from).collect()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
