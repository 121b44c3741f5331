//! Packs the trainer, as much of the corpus as fits and a script into one folder, for a machine with nothing else.

mod cuda;

use std::{
    env::consts::{ARCH, OS},
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::{
    native,
    process::{Run, command, step},
    project::Project,
    tasks,
};

const TRAINER: &str = "inkloom-train";

/// The most bytes in a bundle.
const MAX_BYTES: u64 = 24 << 20;

/// Every processor beside a Hopper GPU has AVX2, which the trainer's preparation of batches gains from.
const RUST_FLAGS: &str = "-Ctarget-cpu=x86-64-v3";

/// `cargo xtask gpu-bundle`
pub fn build(project: &Project, cpu: bool) -> Result<()> {
    ensure!((OS, ARCH) == ("linux", "x86_64"), "the bundle is for x86-64 Linux, and can be built only there");
    let corpus = dirs::cache_dir().context("this system has no cache folder")?.join("inkloom-data/corpus");
    if !corpus.exists() {
        tasks::data(project, &["corpus".into()])?;
    }
    let trainer = build_trainer(project, cpu)?;
    let (name, device) = if cpu { ("cpu-bundle", "cpu") } else { ("gpu-bundle", "cuda") };
    let bundle = project.root.join("dist").join(name);
    let Packed { icons, all_icons, bytes } =
        step("Pack the bundle", || pack(&trainer, device, &corpus, &bundle, MAX_BYTES))
            .with_context(|| format!("can't fill {}", bundle.display()))?;
    let mebibytes = bytes as f64 / f64::from(1 << 20);
    eprintln!("dist/{name} is {mebibytes:.1} MiB, with the {icons} highest-weighted of {all_icons} icons");
    eprintln!("Run it with: sh dist/{name}/run.sh MINUTES FOLDER");
    Ok(())
}

/// Both kinds of bundle share one target folder and one set of flags, so they differ in CUDA alone.
fn build_trainer(project: &Project, cpu: bool) -> Result<PathBuf> {
    let target = project.target.join("cuda");
    let mut cargo = native::cargo(project, "build");
    cargo
        .args(["--bin", TRAINER])
        .env("CARGO_TARGET_DIR", &target)
        .env("CARGO_ENCODED_RUSTFLAGS", RUST_FLAGS)
        .env("CARGO_PROFILE_RELEASE_INCREMENTAL", "true");
    if !cpu {
        cuda::enable(&mut cargo, &target)?;
    }
    step("Build the trainer", || cargo.run())?;
    let trainer = target.join("release").join(TRAINER);
    cuda::check_libraries(&trainer)?;
    Ok(trainer)
}

#[derive(Debug, PartialEq)]
struct Packed {
    icons: usize,
    all_icons: usize,
    bytes: u64,
}

/// Makes the folder `bundle` anew, of at most `limit` bytes.
fn pack(trainer: &Path, device: &str, corpus: &Path, bundle: &Path, limit: u64) -> Result<Packed> {
    if bundle.exists() {
        fs::remove_dir_all(bundle)?;
    }
    fs::create_dir_all(bundle.join("corpus"))?;
    let (script, archive) = (include_str!("run.sh").replace("@DEVICE@", device), bundle.join(format!("{TRAINER}.gz")));
    fs::write(bundle.join("run.sh"), &script)?;
    command("gzip").args(["--stdout", "--no-name"]).arg(trainer).stdout(File::create(&archive)?).run()?;
    let copy = |name: &str| fs::copy(corpus.join(name), bundle.join("corpus").join(name));
    let mut bytes = script.len() as u64 + archive.metadata()?.len() + copy("index")?;

    let shards = shards(corpus)?;
    let mut icons = 0;
    for (name, count) in &shards {
        if bytes + corpus.join(name).metadata()?.len() > limit {
            break;
        }
        bytes += copy(name)?;
        icons += count;
    }
    ensure!(icons > 0, "the trainer leaves no room for icons in {limit} bytes");
    Ok(Packed { icons, all_icons: shards.iter().map(|(_, count)| count).sum(), bytes })
}

/// Each shard of a corpus with its count of icons, best first. Their names tell both: `003-8192.shard`.
fn shards(corpus: &Path) -> Result<Vec<(String, usize)>> {
    let mut shards = Vec::new();
    for entry in fs::read_dir(corpus)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let count = name.strip_suffix(".shard").and_then(|stem| stem.split_once('-')?.1.parse().ok());
        shards.extend(count.map(|count| (name, count)));
    }
    shards.sort();
    Ok(shards)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Packs a trainer that prints its arguments and whose check exits with `check`, and shards of 10,000 bytes.
    fn bundle(folder: &Path, check: u8, limit: u64) -> Result<Packed> {
        let (trainer, corpus) = (folder.join("trainer"), folder.join("corpus"));
        fs::write(&trainer, format!("#!/bin/sh\necho \"$@\"\n[ $1 != check ] || exit {check}\n"))?;
        fs::create_dir_all(&corpus)?;
        for name in ["index", "000-5.shard", "001-7.shard", "002-3.shard"] {
            fs::write(corpus.join(name), [0; 10_000])?;
        }
        pack(&trainer, "cpu", &corpus, &folder.join("a bundle"), limit)
    }

    fn run(folder: &Path, arguments: &[&str]) -> Result<String> {
        command("sh").arg(folder.join("a bundle/run.sh")).args(arguments).read()
    }

    #[test]
    fn the_first_shards_that_fit_are_taken() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(bundle(folder.path(), 0, 50_000).unwrap().icons, 15);
        let packed = bundle(folder.path(), 0, 39_000).unwrap();
        assert!((packed.icons, packed.all_icons) == (12, 15) && packed.bytes <= 39_000, "{packed:?}");
        assert_eq!(shards(&folder.path().join("a bundle/corpus")).unwrap().len(), 2);
        assert!(bundle(folder.path(), 0, 15_000).unwrap_err().to_string().contains("no room"));
    }

    #[test]
    fn the_script_checks_and_then_trains() {
        let folder = tempfile::tempdir().unwrap();
        bundle(folder.path(), 0, MAX_BYTES).unwrap();
        let corpus = folder.path().join("a bundle/corpus");
        let train = format!("train --corpus {} --device cpu --minutes 2.5 --out here --seed 1", corpus.display());
        assert_eq!(
            run(folder.path(), &["2.5", "here", "--seed", "1"]).unwrap(),
            format!("check --device cpu\n{train}")
        );
        assert_eq!(run(folder.path(), &["--", "--help"]).unwrap(), "--help");
        assert!(run(folder.path(), &["2"]).unwrap_err().to_string().contains("usage"));
    }

    #[test]
    fn a_failed_check_ends_the_run() {
        let folder = tempfile::tempdir().unwrap();
        bundle(folder.path(), 3, MAX_BYTES).unwrap();
        assert!(run(folder.path(), &["1", "here"]).unwrap_err().to_string().contains("exit status: 3"));
    }
}
