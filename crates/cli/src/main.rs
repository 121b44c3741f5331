//! The `inkloom` command.
//!
//! Each subcommand is a module with its arguments and a `run` function. Slow work happens on other threads, as jobs
//! of the assist or as items of a batch. Files are written only by the main task, between its awaits, so Ctrl-C
//! can stop a command at any await and never meets half a file.

mod batch;
mod console;
mod convert;
mod eval;
mod generate;
mod jobs;
mod models;
mod output;
mod sitting;
mod train;
mod vectorize;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::console::Console;

/// The stack of a worker thread, in bytes. Drawing recurses through a document's groups, patterns and masks.
const STACK_BYTES: usize = 32 << 20;

/// Generates, finds, traces and converts vector drawings, on this machine.
#[derive(Parser)]
#[command(name = "inkloom", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make drawings from a description
    Generate(generate::Arguments),
    /// Turn pictures into paths
    Vectorize(vectorize::Arguments),
    /// Save drawings as SVG, SVGZ or PNG
    Convert(convert::Arguments),
    /// List, download or remove models
    #[command(subcommand)]
    Models(models::Command),
    /// Train our own models
    #[command(subcommand)]
    Train(train::Command),
    /// Measure our own models
    #[command(subcommand)]
    Eval(eval::Command),
}

/// Why a command did not succeed.
enum Failure {
    /// The work failed.
    Job(anyhow::Error),
    /// The arguments ask for something impossible. Nothing was done.
    WrongCall(String),
    /// Some of a batch failed, and each has said why.
    Reported,
    Interrupted,
}

impl<Cause: Into<anyhow::Error>> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self::Job(cause.into())
    }
}

#[expect(unsafe_code, reason = "sets a variable")]
fn main() -> ExitCode {
    // SAFETY: no other thread has started.
    unsafe { inkloom_neural::use_one_thread_pool() };
    let Arguments { command } = Arguments::parse();
    let console = Console::new();
    let outcome = run_until_interrupted(command, &console);
    console.clear_progress();
    let (code, message) = match outcome {
        Ok(()) => (0, None),
        Err(Failure::Job(cause)) => (1, Some(format!("{cause:#}"))),
        Err(Failure::Reported) => (1, None),
        Err(Failure::WrongCall(message)) => (2, Some(message)),
        // What a shell reports for a program that Ctrl-C has ended.
        Err(Failure::Interrupted) => (130, Some("interrupted".to_owned())),
    };
    if let Some(message) = message {
        console.error(message);
    }
    ExitCode::from(code)
}

fn run_until_interrupted(command: Command, console: &Console) -> Result<(), Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
    let outcome = runtime.block_on(async {
        tokio::select! {
            biased;
            Ok(()) = tokio::signal::ctrl_c() => Err(Failure::Interrupted),
            outcome = run(command, console) => outcome,
        }
    });
    // Work that was interrupted holds nothing worth waiting for.
    runtime.shutdown_background();
    outcome
}

async fn run(command: Command, console: &Console) -> Result<(), Failure> {
    match command {
        Command::Generate(arguments) => generate::run(arguments, console).await,
        Command::Vectorize(arguments) => vectorize::run(arguments, console).await,
        Command::Convert(arguments) => convert::run(arguments, console).await,
        Command::Models(command) => models::run(command, console).await,
        Command::Train(command) => train::run(command, console).await,
        Command::Eval(command) => eval::run(command, console).await,
    }
}
