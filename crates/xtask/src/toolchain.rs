//! Completes the Rust toolchain: the standard library for wasm, rustfmt and clippy.

use std::path::Path;

use anyhow::{Context, Result};

use crate::process::{Run, command, step};

/// The target that the canvas and the editor compile to.
pub const WASM: &str = "wasm32-unknown-unknown";

/// Installs rustfmt and clippy if they are missing.
pub fn ensure_linters() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if command("cargo").args([subcommand, "--version"]).read().is_err() {
            step(&format!("Install {component}"), || command("rustup").args(["component", "add", component]).run())
                .with_context(|| format!("{component} is missing: install it the way that you installed Rust"))?;
        }
    }
    Ok(())
}

/// Installs the standard library for wasm if it is missing.
pub fn ensure_wasm_library() -> Result<()> {
    let folder = command("rustc").args(["--print", "target-libdir", "--target", WASM]).read()?;
    if Path::new(&folder).is_dir() {
        return Ok(());
    }
    step("Install the wasm target", || command("rustup").args(["target", "add", WASM]).run())
        .with_context(|| format!("the {WASM} target is missing: install it the way that you installed Rust"))
}
