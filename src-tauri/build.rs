//! Tauri's own build step, which checks the capabilities against the plugins in use.

fn main() {
    tauri_build::build();
}
