//! Installs, builds and drives the npm project in `ui/`.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{
    freshness::refresh,
    native::{self, APP, CLI},
    process::{Run, command, step},
    project::Project,
};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// The oldest major release of Node.js that will do, as in `package.json`.
const NODE: u32 = 26;

/// The virtual screen of the tests that open a window: width and height in pixels, and bits a pixel.
const SCREEN: &str = "-screen 0 1440x900x24";

/// Fails unless a recent enough Node.js is installed. People install it in too many ways for us to pick one.
pub fn check_node() -> Result<()> {
    let needed = format!("the editor needs Node.js {NODE} or later, from https://nodejs.org");
    let version = command("node").arg("--version").read().context(needed.clone())?;
    ensure!(is_supported_node(&version), "{needed}: this machine has {version}");
    Ok(())
}

fn is_supported_node(version: &str) -> bool {
    let major = version.trim_start_matches('v').split('.').next();
    major.and_then(|major| major.parse().ok()).is_some_and(|major: u32| major >= NODE)
}

/// Installs the npm packages, unless they are newer than the lock file.
pub fn install(project: &Project) -> Result<()> {
    let installed = project.ui().join("node_modules/.package-lock.json");
    refresh(&installed, &[project.ui().join("package-lock.json")], || {
        step("Install the npm packages", || npm(project).args(["ci", "--include=dev", "--no-audit", "--no-fund"]).run())
    })
}

/// Brings `ui/dist` up to date. Writing the same files again would recompile the app, which embeds them.
pub fn build(project: &Project) -> Result<()> {
    let sources = [project.ui(), project.root.join("assets")];
    refresh(&project.ui().join("dist/index.html"), &sources, || run(project, "Build the UI", "build"))
}

/// Runs a script of `package.json` as the step `name`.
pub fn run(project: &Project, name: &str, script: &str) -> Result<()> {
    step(name, || npm(project).args(["run", script]).run())
}

/// Like [`run`], for a script that drives the release build in a window. The window opens on a screen of its own.
pub fn drive_window(project: &Project, name: &str, script: &str) -> Result<()> {
    if !cfg!(target_os = "linux") {
        eprintln!("warning: skipping \"{name}\": it needs WebKitWebDriver, which only Linux has");
        return Ok(());
    }
    step(name, || {
        command("xvfb-run")
            .args(["-a", "-s", SCREEN, NPM, "run", script])
            .current_dir(project.ui())
            .env("INKLOOM_APP", native::executable(project, APP))
            .env("INKLOOM_CLI", native::executable(project, CLI))
            // On a Wayland desktop, GTK would pass over the virtual screen for the real one.
            .env("GDK_BACKEND", "x11")
            .env_remove("WAYLAND_DISPLAY")
            .run()
    })
}

fn npm(project: &Project) -> Command {
    let mut npm = command(NPM);
    npm.current_dir(project.ui());
    npm
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn node_versions_compare_as_numbers() {
        for version in ["v26.0.0", "v27.1.0", "v100.0.0-nightly"] {
            assert!(is_supported_node(version), "{version}");
        }
        for version in ["v8.17.0", "v25.99.0", ""] {
            assert!(!is_supported_node(version), "{version}");
        }
    }
}
