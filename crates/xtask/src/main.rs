//! Sets up, builds, tests and times the project: `cargo xtask`.
//!
//! [`tasks`] lists the steps of each command in order. A step installs something that the machine lacks
//! ([`system`], [`toolchain`]) or builds one part ([`wasm`], then [`ui`], then [`native`], each embedding the one
//! before). [`bundle`] packs the trainer for another machine.
//! This crate imports no product crate, so it builds before any of that has happened.

mod bundle;
mod freshness;
mod native;
mod process;
mod project;
mod system;
mod tasks;
mod toolchain;
mod ui;
mod wasm;

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Parser;

use crate::project::Project;

/// Sets up, builds, tests and times Inkloom. Each command installs what it needs.
#[derive(Debug, Parser, PartialEq)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the editor and open it
    App {
        /// Stop after the build
        #[arg(long, conflicts_with = "files")]
        no_run: bool,
        /// Files to open
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Run every check and test
    Test,
    /// Run every benchmark
    Bench,
    /// Build the editor's wasm and its bindings for the UI
    Wasm,
    /// Pack the CUDA trainer and its corpus into dist/gpu-bundle
    GpuBundle {
        /// Leave CUDA out, and write dist/cpu-bundle to rehearse with
        #[arg(long)]
        cpu: bool,
    },
    /// Run inkloom-data, which prepares the icon pack and the corpus
    #[command(disable_help_flag = true)]
    Data {
        /// Passed on as they are
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

impl Task {
    fn run(self) -> Result<()> {
        let project = &Project::locate()?;
        match self {
            Self::App { no_run: true, .. } => tasks::build_app(project),
            Self::App { no_run: false, files } => tasks::open_app(project, &files),
            Self::Test => tasks::test(project),
            Self::Bench => tasks::bench(project),
            Self::Wasm => wasm::build(project),
            Self::GpuBundle { cpu } => bundle::build(project, cpu),
            Self::Data { arguments } => tasks::data(project, &arguments),
        }
    }
}

fn main() -> ExitCode {
    match Task::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_passes_flags_on_even_help() {
        let task = Task::try_parse_from(["xtask", "data", "--help", "pack", "-o", "out"]).unwrap();
        assert_eq!(task, Task::Data { arguments: ["--help", "pack", "-o", "out"].map(OsString::from).into() });
    }
}
