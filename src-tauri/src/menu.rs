//! The menu bar on macOS, whose standard Quit would end the app without asking about unsaved work.

use tauri::menu::{Menu, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Manager, Wry};

const QUIT: &str = "quit";

pub fn build(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    let quit = MenuItem::with_id(app, QUIT, "Quit Inkloom", true, Some("CmdOrCtrl+Q"))?;
    let own = SubmenuBuilder::new(app, "Inkloom").about(None).separator().hide().hide_others().separator().item(&quit);
    // Text fields get their shortcuts from these items.
    let edit = SubmenuBuilder::new(app, "Edit").undo().redo().separator().cut().copy().paste().select_all();
    Menu::with_items(app, &[&own.build()?, &edit.build()?])
}

/// Quitting asks the window to close, as its own button does. The app ends with its last window.
pub fn handle(app: &AppHandle, event: MenuEvent) {
    if event.id() == QUIT
        && let Some(Err(error)) = app.get_webview_window("main").map(|window| window.close())
    {
        eprintln!("the window can't be closed: {error}");
    }
}
