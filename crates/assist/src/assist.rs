//! Starting jobs, and the models that they share.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use inkloom_duet::{Duet, DuetError, Sampler, shipped};
use inkloom_neural::training::Backend;
use inkloom_neural::{Device, ModelError, Siglip, Store};

use crate::context::Context;
use crate::{Job, Request, Settings, download, fit, generate, vectorize};

/// Starts jobs. Making or cloning one is cheap: a model loads when a job first needs it, and then stays loaded for
/// all clones.
#[derive(Clone)]
pub struct Assist {
    store: Store,
    siglip: Arc<Loaded<Siglip>>,
    duet: Arc<Loaded<Sampler>>,
    duet_weights: Option<PathBuf>,
}

/// A model on each device that has needed it.
type Loaded<Model> = Mutex<HashMap<Device, Arc<Model>>>;

impl Assist {
    /// An assist that finds its models in `store`.
    pub fn new(store: Store) -> Self {
        Self { store, siglip: Arc::default(), duet: Arc::default(), duet_weights: None }
    }

    /// The same, with Duet read from this file of weights in place of the built-in ones.
    pub fn with_duet_weights(self, duet_weights: Option<PathBuf>) -> Self {
        Self { duet: Arc::default(), duet_weights, ..self }
    }

    /// Where the models are kept.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The bytes left to download before [`Effort::Best`](crate::Effort::Best) has its encoders, or `None` if it has.
    pub fn missing_encoder_bytes(&self) -> Option<u64> {
        let missing = self.store.encoders().filter(|model| !self.store.is_downloaded(model));
        missing.map(|model| self.store.missing_bytes(model)).reduce(|sum, bytes| sum + bytes)
    }

    /// Starts `request` and returns at once. Whatever is wrong with it arrives as the job's last event.
    ///
    /// # Panics
    ///
    /// Outside a tokio runtime.
    pub fn start(&self, request: Request, settings: Settings) -> Job {
        let (assist, started) = (self.clone(), Instant::now());
        Job::spawn(move |events, cancel| {
            let settings = Settings { device: settings.device.resolve()?, ..settings };
            let context = Context::new(assist, settings, events, cancel, started);
            match request {
                Request::Generate(request) => generate::run(&request, &context),
                Request::Vectorize(request) => vectorize::run(&request, &context),
                Request::Fit(request) => {
                    fit::run(&request, &context);
                    Ok(())
                }
                Request::Download { names } => download::run(&names, &context),
            }
        })
    }

    pub(crate) fn siglip(&self, device: Device) -> Result<Arc<Siglip>, ModelError> {
        load_once(&self.siglip, device, || Siglip::load(&self.store, &device))
    }

    pub(crate) fn duet(&self, device: Device) -> Result<Arc<Sampler>, DuetError> {
        load_once(&self.duet, device, || {
            let duet = self.duet_weights.as_deref().map_or_else(|| Ok(shipped::duet()), Duet::open)?;
            Sampler::new(&duet, &Backend::open(device)?)
        })
    }
}

/// The lock is held while a model loads, so two jobs never load it twice.
fn load_once<Model, Error>(
    loaded: &Loaded<Model>,
    device: Device,
    load: impl FnOnce() -> Result<Model, Error>,
) -> Result<Arc<Model>, Error> {
    let mut loaded = loaded.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(model) = loaded.get(&device) {
        return Ok(model.clone());
    }
    let model = Arc::new(load()?);
    loaded.insert(device, model.clone());
    Ok(model)
}
