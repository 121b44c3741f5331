//! The desktop editor's host: the window, files, dialogs and clipboard, and the assist's jobs on tokio.
//!
//! The editor itself runs as wasm in the page, so a drag never crosses into this process. The page sends every
//! committed change here, to the [`session`]'s own copy of the document, and that copy is what gets saved.
//! Every command is asynchronous and does its work on a blocking thread, so the window never waits.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod dialogs;
mod documents;
mod error;
mod incoming;
mod jobs;
mod menu;
#[cfg(test)]
mod protocol;
mod rasters;
mod session;

use inkloom_assist::{Assist, Store};

#[expect(unsafe_code, reason = "sets a variable")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    // SAFETY: no other thread has started.
    unsafe { inkloom_neural::use_one_thread_pool() };
    let builder = tauri::Builder::default();
    let builder =
        if cfg!(target_os = "macos") { builder.menu(menu::build).on_menu_event(menu::handle) } else { builder };
    builder
        .plugin(tauri_plugin_dialog::init())
        .manage(session::Shared::new()?)
        .manage(jobs::Jobs::new(Assist::new(Store::from_environment()?)))
        .invoke_handler(tauri::generate_handler![
            dialogs::choose_file,
            dialogs::choose_target,
            documents::read_drawing,
            documents::adopt_drawing,
            documents::mirror,
            documents::save,
            documents::export_png,
            documents::allow_outside_links,
            incoming::launch_files,
            incoming::describe_files,
            rasters::import_raster,
            rasters::paste,
            rasters::guide_pixels,
            jobs::start_job,
            jobs::cancel_job,
            jobs::missing_encoder_bytes,
        ])
        .run(tauri::generate_context!())?;
    Ok(())
}
