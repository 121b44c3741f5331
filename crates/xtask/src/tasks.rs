//! The steps of each command, in order.

use std::{ffi::OsString, path::PathBuf};

use anyhow::Result;

use crate::{
    native::{self, APP, CLI, DATA},
    process::{Run, command, step},
    project::Project,
    system::{self, Purpose},
    toolchain, ui, wasm,
};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

/// `cargo xtask app --no-run`
pub fn build_app(project: &Project) -> Result<()> {
    set_up(project, Purpose::App)?;
    build_programs(project)?;
    if let Err(error) = download_encoders(project) {
        eprintln!("warning: {error:#}. The editor works without the encoders, and offers to fetch them.");
    }
    eprintln!("The editor is {}", native::executable(project, APP).display());
    Ok(())
}

/// `cargo xtask app`
pub fn open_app(project: &Project, files: &[PathBuf]) -> Result<()> {
    build_app(project)?;
    command(native::executable(project, APP)).args(files).run()
}

/// `cargo xtask test`. Each check comes as early as what it needs allows, and the first to fail ends the run.
pub fn test(project: &Project) -> Result<()> {
    step("Every check and test", || {
        toolchain::ensure_linters()?;
        step("Check the Rust's format", || project.cargo("fmt").args(["--all", "--check"]).run())?;
        set_up(project, Purpose::Tests)?;

        // The UI's checks read the wasm's declarations, and clippy expands the macro that embeds the built UI.
        wasm::build(project)?;
        ui::run(project, "Lint the UI", "lint")?;
        ui::run(project, "Check the UI's types", "check")?;
        ui::run(project, "Test the UI", "test")?;
        ui::build(project)?;
        step("Lint the wasm", || wasm::cargo(project, "clippy")?.args(DENY_WARNINGS).run())?;
        step("Lint the workspace", || native::cargo(project, "clippy").arg("--all-targets").args(DENY_WARNINGS).run())?;

        native::build(project, &[APP, CLI])?;
        download_encoders(project)?;
        step("Test the workspace", || native::cargo(project, "test").arg("--no-fail-fast").run())?;
        ui::drive_window(project, "Test the window", "e2e")
    })
}

/// `cargo xtask bench`
pub fn bench(project: &Project) -> Result<()> {
    set_up(project, Purpose::Tests)?;
    build_programs(project)?;
    download_encoders(project)?;
    // The pattern takes the files in `benches/` alone. `--benches` would link an empty harness for every crate.
    step("Time the workspace", || native::cargo(project, "bench").args(["--bench", "*"]).run())?;
    ui::drive_window(project, "Time the window", "bench")
}

/// `cargo xtask data`
pub fn data(project: &Project, arguments: &[OsString]) -> Result<()> {
    native::build(project, &[DATA])?;
    command(native::executable(project, DATA)).args(arguments).run()
}

fn set_up(project: &Project, purpose: Purpose) -> Result<()> {
    ui::check_node()?;
    system::ensure_packages(purpose)?;
    ui::install(project)
}

fn build_programs(project: &Project) -> Result<()> {
    wasm::build(project)?;
    ui::build(project)?;
    native::build(project, &[APP, CLI])
}

fn download_encoders(project: &Project) -> Result<()> {
    step("Fetch the encoders", || command(native::executable(project, CLI)).args(["models", "download"]).run())
}
