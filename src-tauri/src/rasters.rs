//! Pictures that become guides: from files, from the clipboard, and out of an opened document.

use std::path::PathBuf;
use std::sync::Arc;

use clipboard_rs::common::RustImage;
use clipboard_rs::{Clipboard, ClipboardContext, ContentFormat};
use inkloom_document::GuideId;
use inkloom_formats::{RgbaImage, decode, encode_png};
use serde::Serialize;
use tauri::ipc::Response;
use tauri::{State, Url};
use ts_rs::TS;

use crate::error::{Error, Result};
use crate::incoming::{Incoming, describe_files, file_name};
use crate::session::{Session, Shared, blocking};

/// The longest side of a guide as it is shown and saved, in pixels. Tracing uses the whole picture, but a
/// photograph kept whole could take a document past its size limit.
const MAX_GUIDE_SIDE: u32 = 4096;

/// A picture that is ready to be added as a guide.
#[derive(Debug, Serialize, TS)]
pub struct Picture {
    id: GuideId,
    width: u32,
    height: u32,
}

/// What the clipboard held.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum Pasted {
    Files(Vec<Incoming>),
    Picture(Picture),
    Nothing,
}

#[tauri::command]
pub async fn import_raster(path: PathBuf, session: State<'_, Shared>) -> Result<Picture> {
    let image =
        blocking(move || inkloom_formats::open(&path).map_err(|cause| Error::Raster { name: file_name(&path), cause }));
    keep(image.await?, &session).await
}

#[tauri::command]
pub async fn paste(session: State<'_, Shared>) -> Result<Pasted> {
    let (files, image) = blocking(|| {
        let clipboard = ClipboardContext::new().map_err(Error::Clipboard)?;
        let files: Vec<PathBuf> =
            clipboard.get_files().unwrap_or_default().into_iter().filter_map(local_file).collect();
        let has_image = files.is_empty() && clipboard.has(ContentFormat::Image);
        let image = has_image.then(|| clipboard.get_image()?.to_rgba8()).transpose().map_err(Error::Clipboard)?;
        Ok((files, image))
    })
    .await?;
    Ok(match image {
        Some(image) => Pasted::Picture(keep(image, &session).await?),
        None if files.is_empty() => Pasted::Nothing,
        None => Pasted::Files(describe_files(files)),
    })
}

/// A guide's width and height as little-endian `u32`s, then its rows of straight RGBA.
#[tauri::command]
pub async fn guide_pixels(id: GuideId, session: State<'_, Shared>) -> Result<Response> {
    let image = session.with(move |session| saved_guide(session, &id)).await?;
    Ok(Response::new([&image.width().to_le_bytes(), &image.height().to_le_bytes(), &image.as_raw()[..]].concat()))
}

/// The best pixels that we have for tracing a guide. They are kept for the next trace, which a preview soon asks for.
pub fn full_picture(session: &mut Session, id: &GuideId) -> Result<Arc<RgbaImage>> {
    let last = session.last_traced.as_ref().filter(|(last, _)| last == id).map(|(_, image)| image);
    let image =
        session.originals.get(id).or(last).cloned().map_or_else(|| saved_guide(session, id).map(Arc::new), Ok)?;
    session.last_traced = Some((id.clone(), image.clone()));
    Ok(image)
}

fn saved_guide(session: &Session, id: &GuideId) -> Result<RgbaImage> {
    let png = session.file.guide_png(id).ok_or(Error::MissingGuide)?;
    decode(&png).map_err(|cause| Error::Raster { name: "The guide".to_owned(), cause })
}

/// Encodes the pixels afresh, so that nothing else of the designer's file is ever saved.
async fn keep(image: RgbaImage, session: &Shared) -> Result<Picture> {
    let (width, height) = image.dimensions();
    let (png, original) = blocking(move || {
        let longest = width.max(height);
        let side = |side: u32| (u64::from(side) * u64::from(MAX_GUIDE_SIDE)).div_ceil(longest.into()) as u32;
        let smaller = (longest > MAX_GUIDE_SIDE).then(|| image::imageops::thumbnail(&image, side(width), side(height)));
        let png = encode_png(smaller.as_ref().unwrap_or(&image));
        Ok((png.map_err(|cause| Error::Raster { name: "The guide".to_owned(), cause })?, smaller.map(|_| image)))
    })
    .await?;
    session
        .with(move |session| {
            let id = session.file.add_guide(&png);
            session.originals.extend(original.map(|image| (id.clone(), Arc::new(image))));
            Ok(Picture { id, width, height })
        })
        .await
}

/// X11 and Wayland list copied files as URLs, and the other systems as paths.
fn local_file(entry: String) -> Option<PathBuf> {
    if entry.contains("://") { Url::parse(&entry).ok()?.to_file_path().ok() } else { Some(entry.into()) }
}
