//! Builds against CUDA on a machine that has no GPU.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use crate::process::{Run, command, step};

/// A driver runs kernels from a toolkit no newer than itself. This one suits driver 580 and later.
const TOOLKIT: [&str; 8] = [
    "cuda-version=13.0",
    "cuda-nvcc-impl",
    "cuda-cccl",
    "cuda-cudart-dev",
    "cuda-driver-dev",
    "cuda-nvrtc-dev",
    "libcublas-dev",
    "libcurand-dev",
];

/// The same version as cudarc writes it, and the compute capability of the H100 and H200.
const VERSIONS: [(&str, &str); 2] = [("CUDARC_CUDA_VERSION", "13000"), ("CUDA_COMPUTE_CAP", "90")];

/// What a machine with NVIDIA's driver and CUDA 13 can be relied on to have.
const LIBRARIES: [&str; 11] = [
    "libcuda.so.1",
    "libcudart.so.13",
    "libcublas.so.13",
    "libcublasLt.so.13",
    "libcurand.so.10",
    "libnvrtc.so.13",
    "libstdc++.so.6",
    "libgcc_s.so.1",
    "libm.so.6",
    "libc.so.6",
    "ld-linux-x86-64.so.2",
];

/// Makes `cargo` build with CUDA. Installs the toolkit in `target` if it is not there.
pub fn enable(cargo: &mut Command, target: &Path) -> Result<()> {
    let (toolkit, nvcc) = (target.join("toolkit"), target.join("nvcc"));
    // micromamba writes this last.
    if !toolkit.join("conda-meta/history").exists() {
        let create = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"];
        step("Install the CUDA toolkit", || command("micromamba").args(create).arg(&toolkit).args(TOOLKIT).run())
            .context("can't install nvcc, which takes micromamba")?;
    }
    fs::write(&nvcc, include_str!("nvcc.sh")).with_context(|| format!("can't write {}", nvcc.display()))?;
    command("chmod").arg("+x").arg(&nvcc).run()?;
    cargo.args(["--features", "inkloom-neural/cuda"]).env("CUDA_HOME", toolkit).env("NVCC", nvcc).envs(VERSIONS);
    Ok(())
}

/// Fails here, and not on a rented GPU, if `program` needs a library that a bare machine may lack.
pub fn check_libraries(program: &Path) -> Result<()> {
    let table = command("readelf").arg("--dynamic").arg(program).read()?;
    let foreign: Vec<_> = needed(&table).filter(|library| !LIBRARIES.contains(library)).collect();
    ensure!(foreign.is_empty(), "the trainer needs {}, which a bare machine may lack", foreign.join(" and "));
    Ok(())
}

/// The libraries in what `readelf --dynamic` prints.
fn needed(table: &str) -> impl Iterator<Item = &str> {
    table.lines().filter(|line| line.contains("(NEEDED)")).filter_map(|line| line.split(['[', ']']).nth(1))
}

#[cfg(all(test, target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
mod tests {
    use super::*;

    #[test]
    fn a_plain_program_needs_only_what_a_bare_machine_has() {
        let program = std::env::current_exe().unwrap();
        let table = command("readelf").arg("--dynamic").arg(&program).read().unwrap();
        assert!(needed(&table).any(|library| library == "libc.so.6"), "{table}");
        check_libraries(&program).unwrap();
    }
}
