//! Skips work whose output is newer than its inputs, for the tools that don't do so themselves.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result};

/// Folders that tools fill, which are never a step's input.
const PRODUCED_FOLDERS: [&str; 2] = ["dist", "node_modules"];

/// Calls `make`, which must write `output`, unless none of `inputs` (files or folders) has changed since it last did.
pub fn refresh(output: &Path, inputs: &[PathBuf], make: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut newest_input = SystemTime::UNIX_EPOCH;
    for input in inputs {
        newest_input = newest_input.max(last_change(input).with_context(|| format!("can't read {}", input.display()))?);
    }
    if last_change(output).is_ok_and(|made| made >= newest_input) {
        return Ok(());
    }
    // Made later, the output's folder would count as a change to an input that holds it.
    if let Some(folder) = output.parent() {
        fs::create_dir_all(folder).with_context(|| format!("can't make {}", folder.display()))?;
    }
    let start = SystemTime::now();
    make()?;
    // Dated from the start, the output is older than an input that was saved while it was being made.
    let dated = File::options().write(true).open(output).and_then(|file| file.set_modified(start));
    dated.with_context(|| format!("{} was not written", output.display()))
}

/// When a file, or anything in a folder, last changed. A folder's own time tells of files removed from it.
fn last_change(path: &Path) -> io::Result<SystemTime> {
    let metadata = fs::symlink_metadata(path)?;
    let mut newest = metadata.modified()?;
    if metadata.is_dir() {
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            if !PRODUCED_FOLDERS.iter().any(|name| entry.file_name() == *name) {
                newest = newest.max(last_change(&entry.path())?);
            }
        }
    }
    Ok(newest)
}

#[cfg(test)]
mod tests {
    use std::{thread, time::Duration};

    use anyhow::bail;
    use tempfile::TempDir;

    use super::*;

    /// Longer than a tick of the clock that dates files.
    const TICK: Duration = Duration::from_millis(20);

    /// A folder of sources with its output in `dist`, built once.
    struct Site(TempDir);

    impl Site {
        fn built() -> Self {
            let site = Self(TempDir::new().unwrap());
            for file in ["src/main.ts", "src/parts/button.ts", "node_modules/cache"] {
                site.save(file);
            }
            assert!(site.rebuilds());
            site
        }

        fn save(&self, file: &str) {
            let path = self.0.path().join(file);
            thread::sleep(TICK);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "text").unwrap();
        }

        fn refresh(&self, make: impl FnOnce() -> Result<()>) -> Result<()> {
            refresh(&self.0.path().join("dist/index.html"), &[self.0.path().into()], make)
        }

        fn rebuilds(&self) -> bool {
            let mut ran = false;
            let make = || {
                ran = true;
                self.save("dist/index.html");
                Ok(())
            };
            self.refresh(make).unwrap();
            ran
        }
    }

    #[test]
    fn only_a_changed_source_rebuilds() {
        let site = Site::built();
        site.save("node_modules/cache");
        assert!(!site.rebuilds());
        site.save("src/parts/button.ts");
        assert!(site.rebuilds());
        assert!(!site.rebuilds());
    }

    #[test]
    fn a_removed_source_or_output_rebuilds() {
        let site = Site::built();
        for file in ["src/parts/button.ts", "dist/index.html"] {
            fs::remove_file(site.0.path().join(file)).unwrap();
            assert!(site.rebuilds(), "{file}");
        }
    }

    #[test]
    fn a_source_saved_during_the_build_rebuilds() {
        let site = Site::built();
        site.save("src/main.ts");
        let build_and_edit = || {
            site.save("src/main.ts");
            site.save("dist/index.html");
            Ok(())
        };
        site.refresh(build_and_edit).unwrap();
        assert!(site.rebuilds());
    }

    #[test]
    fn a_failed_build_is_tried_again() {
        let site = Site::built();
        site.save("src/main.ts");
        assert!(site.refresh(|| bail!("a syntax error")).is_err());
        assert!(site.rebuilds());
    }
}
