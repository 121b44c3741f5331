//! The system's dialogs for choosing files.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use tauri::{State, Window, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};
use ts_rs::TS;

use crate::error::{Error, Result};
use crate::incoming::{DRAWING_EXTENSIONS, Incoming, has_extension};
use crate::session::{Shared, blocking};

/// What is about to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Target {
    /// The document, to its own file if it has one.
    Save,
    /// The document, to a file that the designer names.
    SaveAs,
    /// A picture of the page.
    Png,
}

#[tauri::command]
pub async fn choose_file(pictures_only: bool, window: Window, session: State<'_, Shared>) -> Result<Option<Incoming>> {
    let dialog = dialog(&window, session.with(|session| Ok(session.path.clone())).await?.as_deref());
    let (title, name, extensions) = match pictures_only {
        true => ("Vectorize an image", "Images", inkloom_formats::EXTENSIONS.to_vec()),
        false => ("Open", "Drawings and images", [DRAWING_EXTENSIONS, inkloom_formats::EXTENSIONS].concat()),
    };
    // GTK's filters mind the case, and cameras write `.JPG`.
    let capitals: Vec<String> = extensions.iter().map(|extension| extension.to_uppercase()).collect();
    let extensions: Vec<&str> = extensions.into_iter().chain(capitals.iter().map(String::as_str)).collect();
    let dialog = dialog.set_title(title).add_filter(name, &extensions);
    blocking(|| Ok(dialog.blocking_pick_file().and_then(|file| file.into_path().ok()).map(Incoming::from))).await
}

/// Where to write, or `None` if the designer thought better of it.
#[tauri::command]
pub async fn choose_target(target: Target, window: Window, session: State<'_, Shared>) -> Result<Option<PathBuf>> {
    let own = session.with(|session| Ok(session.path.clone())).await?;
    let (title, name, extensions) = match target {
        Target::Save if own.is_some() => return Ok(own),
        Target::Save | Target::SaveAs => ("Save as", "SVG drawings", DRAWING_EXTENSIONS),
        Target::Png => ("Export PNG", "PNG images", &["png"][..]),
    };
    let stem = own.as_deref().and_then(Path::file_stem).map_or("Untitled".into(), |stem| stem.to_string_lossy());
    let dialog = dialog(&window, own.as_deref())
        .set_title(title)
        .add_filter(name, extensions)
        .set_file_name(format!("{stem}.{}", extensions[0]));
    blocking(move || {
        let chosen = dialog.blocking_save_file().and_then(|file| file.into_path().ok());
        chosen.map(|path| with_extension(path, extensions)).transpose()
    })
    .await
}

fn dialog(window: &Window, document: Option<&Path>) -> FileDialogBuilder<Wry> {
    let dialog = window.dialog().file().set_parent(window);
    match document.and_then(|path| std::path::absolute(path).ok()).as_deref().and_then(Path::parent) {
        Some(folder) => dialog.set_directory(folder),
        None => dialog,
    }
}

/// GTK's dialog adds no extension, and has then not asked about replacing the file that has one.
fn with_extension(path: PathBuf, extensions: &[&str]) -> Result<PathBuf> {
    if has_extension(&path, extensions) {
        return Ok(path);
    }
    let full = path.with_added_extension(extensions[0]);
    if full.exists() { Err(Error::Exists(full)) } else { Ok(full) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_extension_is_added_but_never_onto_an_existing_file() {
        let folder = tempfile::tempdir().unwrap();
        let named = |name: &str| with_extension(folder.path().join(name), DRAWING_EXTENSIONS);
        assert_eq!(named("logo v1.2").unwrap(), folder.path().join("logo v1.2.svg"));
        std::fs::write(folder.path().join("logo.svg"), "earlier work").unwrap();
        assert!(matches!(named("logo"), Err(Error::Exists(_))));
        assert!(named("logo.svg").is_ok());
    }
}
