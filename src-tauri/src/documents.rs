//! Commands on the open document: opening, keeping in step with the page, saving and exporting.

use std::path::PathBuf;

use inkloom_assist::export;
use inkloom_document::{Bundle, Change, EditError};
use serde::Serialize;
use tauri::State;
use tauri::ipc::Response;
use ts_rs::TS;

use crate::error::Result;
use crate::incoming::file_name;
use crate::session::{Session, Shared, blocking};

/// A file that was saved or exported.
#[derive(Debug, Serialize, TS)]
pub struct Written {
    name: String,
    /// The name of the licence notices beside it, if it holds library shapes.
    notices: Option<String>,
}

/// Reads the file at `path`, or makes a new document, without yet letting go of the open one.
///
/// The reply is the length of the text as a little-endian `u32`, the text, and the bundle of its fonts and images.
#[tauri::command]
pub async fn read_drawing(path: Option<PathBuf>, session: State<'_, Shared>) -> Result<Response> {
    let (next, reply) = blocking(|| {
        let next = Session::open(path)?;
        let text = next.file.document.to_string();
        let reply = [&(text.len() as u32).to_le_bytes()[..], text.as_bytes(), &bundle(&next)?].concat();
        Ok((next, reply))
    })
    .await?;
    session.with(|session| Ok(session.next.replace(Box::new(next)))).await?;
    Ok(Response::new(reply))
}

/// The page has opened what [`read_drawing`] gave it.
#[tauri::command]
pub async fn adopt_drawing(session: State<'_, Shared>) -> Result<()> {
    session
        .with(|session| {
            *session = *session.next.take().ok_or(EditError::Missing)?;
            Ok(())
        })
        .await
}

/// Replays what the page's editor did. `changes` is the JSON of a `Vec<Change>`.
#[tauri::command]
pub async fn mirror(changes: String, session: State<'_, Shared>) -> Result<()> {
    session
        .with(move |session| {
            for change in serde_json::from_str::<Vec<Change>>(&changes)? {
                session.file.document.replay(change)?;
            }
            session.file.document.take_touched();
            Ok(())
        })
        .await
}

/// Saves to `path`, provided that our copy has reached the page's `state`.
#[tauri::command]
pub async fn save(path: PathBuf, state: u32, session: State<'_, Shared>) -> Result<Written> {
    session
        .with(move |session| {
            if session.file.document.state() != state {
                return Err(EditError::Conflict.into());
            }
            let notices = export::save(&session.file, &path)?;
            session.path = Some(path.clone());
            Ok(Written { name: file_name(&path), notices: notices.as_deref().map(file_name) })
        })
        .await
}

#[tauri::command]
pub async fn export_png(path: PathBuf, width: u32, session: State<'_, Shared>) -> Result<Written> {
    let (document, disk) = session.with(|session| Ok((session.file.document.clone(), session.disk.clone()))).await?;
    blocking(move || {
        let exported = export::export_png(&document, &disk, Some(width), &path)?;
        Ok(Written { name: file_name(&path), notices: exported.notices.as_deref().map(file_name) })
    })
    .await
}

/// The designer lets this document show images from outside its folder. The reply is its new bundle.
#[tauri::command]
pub async fn allow_outside_links(session: State<'_, Shared>) -> Result<Response> {
    session
        .with(|session| {
            session.disk = session.disk.clone().allowing_outside(true);
            bundle(session).map(Response::new)
        })
        .await
}

fn bundle(session: &Session) -> Result<Vec<u8>> {
    Ok(postcard::to_vec(&Bundle::gather(&session.file.document, &session.disk)?)?)
}
