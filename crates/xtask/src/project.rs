//! Where the sources and the build products are.

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result};

use crate::process::{Run, command};

/// The checkout that `cargo xtask` was called in.
pub struct Project {
    /// The folder of the workspace's manifest.
    pub root: PathBuf,
    /// Cargo's target folder, wherever the environment or a configuration file has put it.
    pub target: PathBuf,
}

impl Project {
    /// Asks cargo. A path fixed at compile time would be wrong once two checkouts shared a target folder.
    pub fn locate() -> Result<Self> {
        let metadata = command("cargo").args(["metadata", "--no-deps", "--format-version", "1"]).read()?;
        let metadata: serde_json::Value = serde_json::from_str(&metadata).context("can't read cargo's metadata")?;
        let folder = |key: &str| {
            metadata[key].as_str().map(PathBuf::from).with_context(|| format!("cargo's metadata has no {key}"))
        };
        Ok(Self { root: folder("workspace_root")?, target: folder("target_directory")? })
    }

    /// `cargo SUBCOMMAND`, run at the root.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = command("cargo");
        // A relative CARGO_TARGET_DIR would name another folder from the root.
        cargo.current_dir(&self.root).env("CARGO_TARGET_DIR", &self.target).arg(subcommand);
        cargo
    }

    /// The target folder of everything built for wasm. It has its own lock, so it never waits for a native build.
    pub fn wasm_target(&self) -> PathBuf {
        self.target.join("wasm")
    }

    /// The npm project.
    pub fn ui(&self) -> PathBuf {
        self.root.join("ui")
    }
}
