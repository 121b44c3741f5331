//! The working end of a running job: what it may read, and how it speaks.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use inkloom_duet::{Client, DuetError, Sampling};
use inkloom_neural::Cancel;
use tokio::sync::mpsc::UnboundedSender;

use crate::{Assist, Candidate, Event, Origin, Painting, Settings, Stage, Topic, job};

/// The least time between two reports of one stage: smooth to the eye, and no flood for a window's message queue.
pub(crate) const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// Everything that a job's `run` function has besides its request. It may be shared among threads.
pub(crate) struct Context {
    pub(crate) assist: Assist,
    pub(crate) settings: Settings,
    pub(crate) cancel: Cancel,
    events: UnboundedSender<Event>,
    started: Instant,
    offered: AtomicU32,
    last_report: Mutex<Option<(Stage, Instant)>>,
}

impl Context {
    pub(crate) fn new(
        assist: Assist,
        settings: Settings,
        events: UnboundedSender<Event>,
        cancel: Cancel,
        started: Instant,
    ) -> Self {
        Self { assist, settings, cancel, events, started, offered: AtomicU32::new(0), last_report: Mutex::new(None) }
    }

    pub(crate) fn send(&self, event: Event) {
        job::send(&self.events, event);
    }

    /// Reports progress, as often as is convenient: only a stage's start and end are sure to be passed on.
    pub(crate) fn progress(&self, stage: Stage, fraction: f32) {
        let mut last = self.last_report.lock().unwrap_or_else(PoisonError::into_inner);
        let recent = last.is_some_and(|(reported, time)| reported == stage && time.elapsed() < PROGRESS_INTERVAL);
        if !recent || fraction >= 1.0 {
            *last = Some((stage, Instant::now()));
            self.send(Event::Progress { stage, fraction });
        }
    }

    pub(crate) fn notice(&self, topic: Topic, message: impl Into<String>) {
        self.send(Event::Notice { topic, message: message.into() });
    }

    /// Numbers and times a drawing, and sends it as a candidate.
    pub(crate) fn offer(&self, Proposal { name, svg, origin, score, painting }: Proposal) -> Candidate {
        let id = self.offered.fetch_add(1, Ordering::Relaxed);
        let ms = u32::try_from(self.started.elapsed().as_millis()).unwrap_or(u32::MAX);
        let candidate = Candidate { id, svg, name, origin, score, ms, painting };
        self.send(Event::Candidate(candidate.clone()));
        candidate
    }

    pub(crate) fn has_offered_nothing(&self) -> bool {
        self.offered.load(Ordering::Relaxed) == 0
    }

    /// Duet's usual sampling, with the job's seed.
    pub(crate) fn sampling(&self) -> Sampling {
        Sampling { seed: self.settings.seed.into(), ..Sampling::DEFAULT }
    }
}

impl Client for Context {
    fn carry_on(&self) -> Result<(), DuetError> {
        if self.cancel.is_cancelled() { Err(DuetError::Cancelled) } else { Ok(()) }
    }
}

/// A [`Candidate`] that has not been offered yet.
pub(crate) struct Proposal {
    pub name: String,
    pub svg: String,
    pub origin: Origin,
    pub score: f32,
    pub painting: Option<Painting>,
}
