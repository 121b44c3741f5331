//! Builds `inkloom-web` for wasm and writes its JavaScript bindings into the UI's sources.

use std::{path::Path, process::Command, slice};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::{
    freshness::refresh,
    process::{Run, step},
    project::Project,
    toolchain::{self, WASM},
};

/// `cargo SUBCOMMAND` on `inkloom-web`, for wasm. Installs the target if it is missing.
pub fn cargo(project: &Project, subcommand: &str) -> Result<Command> {
    toolchain::ensure_wasm_library()?;
    let mut cargo = project.cargo(subcommand);
    cargo
        .args(["--release", "--package", "inkloom-web", "--target", WASM])
        .env("CARGO_TARGET_DIR", project.wasm_target());
    Ok(cargo)
}

/// Brings `ui/src/generated/wasm` up to date.
pub fn build(project: &Project) -> Result<()> {
    let mut cargo = cargo(project, "build")?;
    step("Build the wasm", || cargo.run())?;

    let module = project.wasm_target().join(WASM).join("release/inkloom_web.wasm");
    let bindings = project.ui().join("src/generated/wasm");
    let written_last = bindings.join("inkloom_web_bg.wasm.d.ts");
    refresh(&written_last, slice::from_ref(&module), || step("Write the wasm's bindings", || bind(&module, &bindings)))
}

/// Does what `wasm-bindgen --target web` does. As a library, its version always matches the lock file's.
fn bind(module: &Path, bindings: &Path) -> Result<()> {
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(bindings)
        .with_context(|| format!("wasm-bindgen failed on {}", module.display()))
}
