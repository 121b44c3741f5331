//! Completes the Rust toolchain: the standard library for wasm, rustfmt and clippy.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{
    process::{Run, command, step},
    project::Project,
};

/// The target that the canvas and the editor compile to.
pub const WASM: &str = "wasm32-unknown-unknown";

/// What lies between two flags in `CARGO_ENCODED_RUSTFLAGS`. That variable outranks every other source of flags, and
/// lets one hold a space.
const FLAG_SEPARATOR: &str = "\x1f";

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

/// Makes sure that rustc has a standard library for wasm, and returns the variable, if any, that leads cargo to it.
pub fn ensure_wasm_library(project: &Project) -> Result<Option<(&'static str, String)>> {
    let installed = command("rustc").args(["--print", "target-libdir", "--target", WASM]).read()?;
    if Path::new(&installed).is_dir() {
        return Ok(None);
    }
    let version = command("rustc").arg("--version").read()?;
    let version = version.split_whitespace().nth(1).context("rustc didn't give its version")?;
    let sysroot = project.wasm_target().join(format!("sysroot-{version}"));
    if !libraries_in(&sysroot).is_dir() {
        match step("Install the wasm target", || command("rustup").args(["target", "add", WASM]).run()) {
            Ok(()) => return Ok(None),
            Err(error) => eprintln!("note: {error:#}"),
        }
        step("Build the wasm target from source", || build_sysroot(version, &sysroot)).with_context(|| {
            format!(
                "Rust's {WASM} target is missing. Install it with `rustup target add {WASM}` or your system's \
                 package manager, or install micromamba so that it can be built from source. That build failed"
            )
        })?;
    }
    let own_flags = env::var("RUSTFLAGS").unwrap_or_default();
    let sysroot_flag = format!("--sysroot={}", sysroot.display());
    let flags: Vec<_> = own_flags.split_whitespace().chain([sysroot_flag.as_str()]).collect();
    Ok(Some(("CARGO_ENCODED_RUSTFLAGS", flags.join(FLAG_SEPARATOR))))
}

/// The command that installs packages of conda-forge, to be named next, in the new folder `prefix`.
pub fn micromamba(prefix: &Path) -> Command {
    let mut micromamba = command("micromamba");
    micromamba.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
    micromamba.arg(prefix);
    micromamba
}

fn libraries_in(sysroot: &Path) -> PathBuf {
    sysroot.join("lib/rustlib").join(WASM).join("lib")
}

/// Compiles the standard library from conda-forge's copy of its source, for a machine where rustup can't fetch it.
fn build_sysroot(version: &str, sysroot: &Path) -> Result<()> {
    // Outside the checkout, or cargo would take the library's crates for strays from our workspace.
    let scratch = tempfile::tempdir().context("can't make a temporary folder")?;
    let (source, products) = (scratch.path().join("source"), scratch.path().join("target"));
    micromamba(&source).arg("--no-deps").arg(format!("rust-src=={version}")).run()?;
    // The flags are those of Rust's own release builds. RUSTC_BOOTSTRAP lets a stable compiler take them.
    let flags = ["-Zforce-unstable-if-unmarked", "-Cpanic=abort", "-Cembed-bitcode=yes"];
    command("cargo")
        .current_dir(source.join("lib/rustlib/src/rust/library/sysroot"))
        .args(["build", "--release", "--locked", "--features", "compiler-builtins-mem", "--target", WASM])
        .env("CARGO_TARGET_DIR", &products)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join(FLAG_SEPARATOR))
        .env("RUSTC_BOOTSTRAP", "1")
        .run()?;
    copy_libraries(&products.join(WASM).join("release/deps"), &libraries_in(sysroot))
        .with_context(|| format!("can't fill {}", sysroot.display()))
}

/// Makes the folder `to`, whole or not at all, from the `.rlib` files in `from`.
fn copy_libraries(from: &Path, to: &Path) -> Result<()> {
    let partial = to.with_extension("partial");
    fs::create_dir_all(&partial)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "rlib") {
            fs::copy(entry.path(), partial.join(entry.file_name()))?;
        }
    }
    Ok(fs::rename(partial, to)?)
}
