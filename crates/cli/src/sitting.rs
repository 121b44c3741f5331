//! Long work on a thread of its own, which Ctrl-C lets end in good order.

use std::thread::JoinHandle;

use inkloom_duet::DuetError;
use inkloom_neural::Cancel;
use tokio::sync::oneshot;

use crate::Failure;
use crate::console::Console;

/// Dropping it, as Ctrl-C does, waits until the work has stopped and saved what it must.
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

pub async fn run(
    console: &Console,
    work: impl FnOnce(&Cancel, &Console) -> Result<(), DuetError> + Send + 'static,
) -> Result<(), Failure> {
    let (cancel, (sender, outcome)) = (Cancel::default(), oneshot::channel());
    let thread = std::thread::spawn({
        let (cancel, console) = (cancel.clone(), console.clone());
        move || drop(sender.send(work(&cancel, &console)))
    });
    let _sitting = Sitting { cancel, thread: Some(thread) };
    Ok(outcome.await??)
}
