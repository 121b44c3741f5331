//! Runs other programs, and announces and times the steps that do so.

use std::{
    env,
    ffi::OsStr,
    iter,
    process::{Command, ExitStatus},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

/// A command whose environment is the one that the user's shell would have given it.
///
/// `cargo run` describes this crate in variables that some build scripts watch (ring's does). Passed on, they would
/// rebuild those crates each time that someone went from `cargo xtask` to plain `cargo` or back.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command
}

/// Ways to run a command whose errors name it.
pub trait Run {
    /// Runs it on the user's terminal.
    fn run(&mut self) -> Result<()>;
    /// Runs it quietly and returns what it printed, trimmed.
    fn read(&mut self) -> Result<String>;
    /// The program and its arguments, for messages.
    fn line(&self) -> String;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| cannot_start(self))?;
        ensure!(status.success(), failed(self, status));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| cannot_start(self))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{}\n{}", failed(self, output.status), complaint.trim());
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    fn line(&self) -> String {
        let words = iter::once(self.get_program()).chain(self.get_args());
        words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
    }
}

fn cannot_start(command: &Command) -> String {
    format!("can't start `{}`", command.get_program().display())
}

fn failed(command: &Command, status: ExitStatus) -> String {
    format!("`{}` failed ({status})", command.line())
}

/// Does `work` under a heading, then prints how it ended and how long it took.
pub fn step<T>(name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    eprintln!("==> {name}");
    let start = Instant::now();
    let result = work();
    let outcome = if result.is_ok() { "took" } else { "failed after" };
    eprintln!("<== {name}: {outcome} {}", duration_text(start.elapsed()));
    result
}

fn duration_text(duration: Duration) -> String {
    match duration.as_secs() {
        0..60 => format!("{:.1} s", duration.as_secs_f32()),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_program_is_named() {
        let error = command("inkloom-no-such-program").arg("--version").run().unwrap_err();
        assert_eq!(error.to_string(), "can't start `inkloom-no-such-program`");
    }

    #[test]
    fn a_failure_gives_the_command_and_its_complaint() {
        let error = command("rustc").arg("--no-such-flag").read().unwrap_err().to_string();
        assert!(error.starts_with("`rustc --no-such-flag` failed"), "{error}");
        assert!(error.contains("Unrecognized option"), "{error}");
    }

    #[cfg(unix)]
    #[test]
    fn children_do_not_inherit_this_crates_description() {
        let variables = command("env").read().unwrap();
        assert!(variables.lines().any(|line| line.starts_with("PATH=")));
        assert!(!variables.contains("CARGO_PKG_NAME=") && !variables.contains("CARGO_MANIFEST_DIR="));
    }
}
