//! A folder to run the command in, with an empty model store of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use image::RgbaImage;
use tempfile::TempDir;

pub struct Scratch {
    folder: TempDir,
}

pub struct Ran {
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The `candidates` that `--json` printed.
    pub fn candidates(&self) -> Vec<serde_json::Value> {
        serde_json::from_str::<serde_json::Value>(&self.stdout).unwrap()["candidates"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub fn assert_says(&self, parts: &[&str]) {
        assert!(parts.iter().all(|part| self.stderr.contains(part)), "{parts:?} is not all in: {}", self.stderr);
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbaImage {
        image::load_from_memory(&self.bytes(name)).unwrap().into_rgba8()
    }

    /// An SVG file, drawn by the command.
    pub fn drawn(&self, name: &str) -> RgbaImage {
        self.run(0, &["convert", name, "--width", "64", "-o", "drawn/it.png"]);
        self.picture("drawn/it.png")
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inkloom"));
        command.args(arguments).current_dir(self.folder.path()).env("INKLOOM_MODELS", self.path("models"));
        command
    }

    /// Runs the command and checks its exit code.
    #[track_caller]
    pub fn run(&self, code: i32, arguments: &[&str]) -> Ran {
        finish(code, &mut self.command(arguments))
    }
}

#[track_caller]
pub fn finish(code: i32, command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "{command:?}: {stderr}");
    Ran { stdout, stderr }
}
