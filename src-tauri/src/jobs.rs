//! Runs the assist's jobs for the page, and streams their events back to it.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use inkloom_assist::{
    Assist, CancelHandle, Effort, Event, Fit, Generate, Request, Settings, Sketch, TraceOptions, Vectorize,
    VectorizeSource,
};
use inkloom_document::GuideId;
use serde::Deserialize;
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, State};
use ts_rs::TS;

use crate::error::Result;
use crate::rasters::full_picture;
use crate::session::Shared;

/// A job as the page asks for it. Pictures are named by their guides, as their pixels are here already.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum JobRequest {
    Generate(Generate),
    Vectorize {
        guide: GuideId,
        options: TraceOptions,
    },
    Fit {
        guide: GuideId,
        #[ts(type = "unknown")]
        sketch: Sketch,
    },
    DownloadEncoders,
}

pub struct Jobs {
    assist: Assist,
    /// By the id of the channel that each reports on.
    running: Mutex<HashMap<u32, CancelHandle>>,
}

impl Jobs {
    pub fn new(assist: Assist) -> Self {
        Self { assist, running: Mutex::default() }
    }

    fn running(&self) -> MutexGuard<'_, HashMap<u32, CancelHandle>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Returns as soon as the job has started. From then on it can be cancelled by the id of `events`.
#[tauri::command]
pub async fn start_job(request: JobRequest, seed: u32, events: Channel<Event>, app: AppHandle) -> Result<()> {
    let picture = async |guide| app.state::<Shared>().with(move |session| full_picture(session, &guide)).await;
    let request = match request {
        JobRequest::Generate(generate) => Request::Generate(generate),
        JobRequest::Vectorize { guide, options } => {
            Request::Vectorize(Vectorize { image: picture(guide).await?, source: VectorizeSource::Trace, options })
        }
        JobRequest::Fit { guide, sketch } => Request::Fit(Fit { image: picture(guide).await?, sketch }),
        JobRequest::DownloadEncoders => Request::Download { names: Vec::new() },
    };
    let jobs = app.state::<Jobs>();
    let mut job = jobs.assist.start(request, Settings { seed, effort: Effort::Best, ..Settings::default() });
    jobs.running().insert(events.id(), job.cancel_handle());
    tauri::async_runtime::spawn(async move {
        // If the page has gone, dropping the job cancels it.
        while let Some(event) = job.next().await
            && events.send(event).is_ok()
        {}
        app.state::<Jobs>().running().remove(&events.id());
    });
    Ok(())
}

#[tauri::command]
pub fn cancel_job(id: u32, jobs: State<'_, Jobs>) {
    if let Some(job) = jobs.running().get(&id) {
        job.cancel();
    }
}

/// How much is left to download before candidates can be ranked by their looks, or `None` if nothing is.
#[tauri::command(async)]
pub fn missing_encoder_bytes(jobs: State<'_, Jobs>) -> Option<u64> {
    jobs.assist.missing_encoder_bytes()
}
