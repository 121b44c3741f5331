//! Jobs and exports as the app uses them, on the real library, tracer and encoders.

#![allow(clippy::unwrap_used)]

mod duet;
mod export;
mod jobs;

use inkloom_assist::{Assist, Candidate, Effort, Event, Generate, Job, Request, Settings, Store};

/// Every event of a job, of which exactly the last must be a last event.
async fn events(mut job: Job) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(event) = job.next().await {
        events.push(event);
    }
    assert_eq!(events.iter().position(Event::is_last), Some(events.len() - 1));
    events
}

fn candidates(events: &[Event]) -> Vec<&Candidate> {
    events
        .iter()
        .filter_map(|event| if let Event::Candidate(candidate) = event { Some(candidate) } else { None })
        .collect()
}

fn generate(store: Store, prompt: &str, effort: Effort) -> Job {
    Assist::new(store).start(Request::Generate(Generate::new(prompt)), Settings { effort, ..Settings::default() })
}

/// The user's store, which these tests only read.
fn full_store() -> Store {
    let store = Store::from_environment().unwrap();
    assert_eq!(Assist::new(store.clone()).missing_encoder_bytes(), None, "run `inkloom models download` first");
    store
}
