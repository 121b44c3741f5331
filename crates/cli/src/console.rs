//! Everything that the command prints: results on stdout; notes, errors and progress on stderr.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

/// The steps of the progress bar, more than any terminal has columns.
const STEPS: u64 = 1000;

/// The terminal. Clones share one progress bar, which shows only if stderr is a terminal.
#[derive(Clone)]
pub struct Console {
    bar: ProgressBar,
}

impl Console {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").expect("the template is valid");
        Self { bar: ProgressBar::new(STEPS).with_style(style) }
    }

    /// A console that prints the same lines and shows no progress.
    pub fn without_progress() -> Self {
        Self { bar: ProgressBar::hidden() }
    }

    pub fn progress(&self, doing: impl Display, fraction: f32) {
        self.bar.set_message(doing.to_string());
        self.bar.set_position((fraction * STEPS as f32) as u64);
    }

    pub fn clear_progress(&self) {
        self.bar.finish_and_clear();
    }

    pub fn result(&self, line: impl Display) {
        self.print(io::stdout(), line);
    }

    pub fn note(&self, line: impl Display) {
        self.print(io::stderr(), format_args!("note: {line}"));
    }

    pub fn warning(&self, line: impl Display) {
        self.print(io::stderr(), format_args!("warning: {line}"));
    }

    pub fn error(&self, line: impl Display) {
        self.print(io::stderr(), format_args!("error: {line}"));
    }

    /// Lines quote file names and files' contents, whose control characters must not reach the terminal.
    fn print(&self, mut stream: impl Write, line: impl Display) {
        let line = line.to_string().replace(char::is_control, " ");
        // A reader that has left, as `head` does, is no reason to stop writing files.
        let _ = if self.bar.message().is_empty() {
            writeln!(stream, "{line}")
        } else {
            self.bar.suspend(|| writeln!(stream, "{line}"))
        };
    }
}

/// A size as people compare downloads: whole megabytes.
pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}
