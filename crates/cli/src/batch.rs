//! Working through many inputs, several at a time.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;

use anyhow::Context;

use crate::Failure;
use crate::console::Console;

/// Runs `work(input, target)` for each pair, and hands each result to `finish(input, target, result)` on this task, in
/// order. An input that fails is reported, with its name, and the others carry on.
pub async fn run<Made: Send + 'static, Work: Future<Output = anyhow::Result<Made>> + Send + 'static>(
    inputs: &[PathBuf],
    targets: &[PathBuf],
    console: &Console,
    work: impl Fn(PathBuf, PathBuf) -> Work,
    mut finish: impl FnMut(&Path, &Path, Made) -> anyhow::Result<()>,
) -> Result<(), Failure> {
    // One more than the cores keeps them busy while a file is written, and bounds the pictures in memory.
    let at_once = available_parallelism().map_or(1, usize::from) + 1;
    let mut waiting = inputs.iter().zip(targets);
    let mut running = VecDeque::new();
    let mut outcome = Ok(());
    for done in 0..inputs.len() {
        let start = |(input, target): (&PathBuf, &PathBuf)| tokio::spawn(work(input.clone(), target.clone()));
        running.extend(waiting.by_ref().take(at_once - running.len()).map(start));
        if inputs.len() > 1 {
            console.progress(format_args!("{done} of {} files", inputs.len()), done as f32 / inputs.len() as f32);
        }
        let Some(task) = running.pop_front() else { break };
        let (input, target) = (&inputs[done], &targets[done]);
        let made = task.await.with_context(|| input.display().to_string()).flatten();
        if let Err(cause) = made.and_then(|made| finish(input, target, made)) {
            console.error(format_args!("{cause:#}"));
            outcome = Err(Failure::Reported);
        }
    }
    outcome
}

/// Runs blocking `work` on another thread. A panic becomes an error.
pub async fn off_thread<Made: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<Made> + Send + 'static,
) -> anyhow::Result<Made> {
    tokio::task::spawn_blocking(work).await?
}
