//! Builds the workspace for this machine, so that each dependency compiles once.
//!
//! Cargo compiles a dependency again for every profile and every set of features. The features depend on which
//! packages are selected, and on whether any selected target may use dev-dependencies. So every command here takes
//! the release profile and the whole workspace, and counts the dev-dependencies in.

use std::{env::consts::EXE_SUFFIX, path::PathBuf, process::Command};

use anyhow::Result;

use crate::{
    process::{Run, step},
    project::Project,
};

/// The desktop editor.
pub const APP: &str = "inkloom-app";
/// The command line.
pub const CLI: &str = "inkloom";
/// The program that prepares the icon pack.
pub const DATA: &str = "inkloom-data";

/// `cargo SUBCOMMAND` on the whole workspace.
pub fn cargo(project: &Project, subcommand: &str) -> Command {
    let mut cargo = project.cargo(subcommand);
    cargo.args(["--profile", "release", "--workspace"]);
    cargo
}

/// Builds the named programs.
pub fn build(project: &Project, programs: &[&str]) -> Result<()> {
    let selection = programs.iter().flat_map(|program| ["--bin", program]);
    // Asking for the examples is the cheapest way to count the dev-dependencies in: no test is compiled.
    step(&format!("Build {}", programs.join(" and ")), || {
        cargo(project, "build").args(selection).arg("--examples").run()
    })
}

/// Where [`build`] leaves a program.
pub fn executable(project: &Project, program: &str) -> PathBuf {
    project.target.join("release").join(format!("{program}{EXE_SUFFIX}"))
}
