//! `inkloom train`.

use std::thread::JoinHandle;

use clap::Subcommand;
use inkloom_duet::DuetError;
use inkloom_duet::train::{self, Options};
use inkloom_neural::Cancel;
use tokio::sync::oneshot;

use crate::Failure;
use crate::console::Console;

#[derive(Subcommand)]
pub enum Command {
    /// Train the model that paints a guide and then draws it
    Duet(Options),
}

/// Training on another thread. Dropping it, as Ctrl-C does, waits until the step has ended and been saved.
struct Sitting {
    cancel: Cancel,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Sitting {
    fn drop(&mut self) {
        self.cancel.cancel();
        // A panic has been printed already, and shows in the outcome that was never sent.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

pub async fn run(Command::Duet(options): Command, console: &Console) -> Result<(), Failure> {
    let (cancel, (sender, outcome), out) = (Cancel::default(), oneshot::channel(), options.out.clone());
    let thread = std::thread::spawn({
        let (cancel, console) = (cancel.clone(), console.clone());
        move || drop(sender.send(train_duet(&options, &cancel, &console)))
    });
    let _sitting = Sitting { cancel, thread: Some(thread) };
    outcome.await??;
    console.result(format_args!("The weights, loss curves and sample sheet are in {}", out.display()));
    Ok(())
}

fn train_duet(options: &Options, cancel: &Cancel, console: &Console) -> Result<(), DuetError> {
    console.progress("Preparing the icons", 0.0);
    let corpus = train::open_corpus(options.corpus.as_deref(), options.icons)?;
    train::run(options, &corpus, cancel, |progress| {
        console.note(progress);
        console.progress("Training", progress.report.progress as f32);
    })?;
    Ok(())
}
