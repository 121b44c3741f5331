//! The caller's end of a running job.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use inkloom_neural::Cancel;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, WeakUnboundedSender, unbounded_channel};

use crate::Event;
use crate::error::JobError;

/// A running job. Dropping it cancels the work.
#[derive(Debug)]
pub struct Job {
    events: UnboundedReceiver<Event>,
    handle: CancelHandle,
    ended: bool,
}

/// Cancels a [`Job`] from anywhere.
#[derive(Clone, Debug)]
pub struct CancelHandle {
    flag: Cancel,
    waker: WeakUnboundedSender<Event>,
}

impl CancelHandle {
    /// Makes [`Event::Cancelled`] the job's next event, at once. The work itself stops at its next step.
    /// Does nothing to a job whose last event has been read.
    pub fn cancel(&self) {
        self.flag.cancel();
        if let Some(waker) = self.waker.upgrade() {
            send(&waker, Event::Cancelled);
        }
    }
}

impl Job {
    /// Runs `work` on a blocking thread of the current tokio runtime, and turns how it ends into the last event.
    pub(crate) fn spawn(
        work: impl FnOnce(UnboundedSender<Event>, Cancel) -> Result<(), JobError> + Send + 'static,
    ) -> Self {
        let (sender, events) = unbounded_channel();
        let flag = Cancel::default();
        let handle = CancelHandle { flag: flag.clone(), waker: sender.downgrade() };
        tokio::task::spawn_blocking(move || {
            // Unwind safety: a job shares only the loaded models, which are read and never written.
            let last = match catch_unwind(AssertUnwindSafe(|| work(sender.clone(), flag))) {
                Ok(Ok(())) => Event::Done,
                Ok(Err(error)) => Event::Failed { message: error.to_string() },
                Err(panic) => Event::Failed { message: format!("internal error: {}", panic_message(&*panic)) },
            };
            send(&sender, last);
        });
        Self { events, handle, ended: false }
    }

    /// The next event, or `None` after the last. Safe to use in `select!`: no event is lost if the future is dropped.
    pub async fn next(&mut self) -> Option<Event> {
        if self.ended {
            return None;
        }
        let event = match self.events.recv().await {
            // However the work then ends, it is because it was cancelled.
            Some(event) if !self.handle.flag.is_cancelled() => event,
            // The channel closes early only if the runtime shuts down before the work starts.
            _ => Event::Cancelled,
        };
        self.ended = event.is_last();
        Some(event)
    }

    /// A handle that cancels this job.
    pub fn cancel_handle(&self) -> CancelHandle {
        self.handle.clone()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.handle.flag.cancel();
    }
}

/// Sending fails only when the [`Job`] was dropped, and then nobody wants the event.
pub(crate) fn send(sender: &UnboundedSender<Event>, event: Event) {
    let _ = sender.send(event);
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("the job panicked")
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn a_panic_becomes_the_last_event() {
        let mut job = Job::spawn(|_, _| panic!("index {} is out of range", 3));
        assert_eq!(job.next().await, Some(Event::Failed { message: "internal error: index 3 is out of range".into() }));
        assert_eq!(job.next().await, None);
    }

    #[tokio::test]
    async fn cancelling_does_not_wait_for_work_that_is_stuck() {
        let (release, stuck) = mpsc::channel::<()>();
        let mut job = Job::spawn(move |_, _| {
            stuck.recv().unwrap_err();
            Ok(())
        });
        let handle = job.cancel_handle();
        let (event, ()) = tokio::join!(job.next(), async { handle.cancel() });
        assert_eq!(event, Some(Event::Cancelled));
        drop(release);
        assert_eq!(job.next().await, None);
    }

    #[tokio::test]
    async fn dropping_a_job_cancels_its_work() {
        let (sender, flags) = mpsc::channel();
        let job = Job::spawn(move |_, flag| {
            sender.send(flag).unwrap();
            Ok(())
        });
        let flag = flags.recv_timeout(Duration::from_secs(60)).unwrap();
        assert!(!flag.is_cancelled());
        drop(job);
        assert!(flag.is_cancelled());
    }
}
