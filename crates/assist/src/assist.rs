//! Starting jobs, and the models that they share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use inkloom_neural::{Device, ModelError, Siglip, Store};

use crate::context::Context;
use crate::{Job, Request, Settings, download, generate, vectorize};

/// Starts jobs. Making or cloning one is cheap: a model loads when a job first needs it, and then stays loaded for
/// all clones.
#[derive(Clone)]
pub struct Assist {
    store: Store,
    siglip: Arc<Mutex<HashMap<Device, Arc<Siglip>>>>,
}

impl Assist {
    /// An assist that finds its models in `store`.
    pub fn new(store: Store) -> Self {
        Self { store, siglip: Arc::default() }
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
                Request::Download { names } => download::run(&names, &context),
            }
        })
    }

    /// SigLIP on `device`. The lock is held while it loads, so two jobs never load it twice.
    pub(crate) fn siglip(&self, device: Device) -> Result<Arc<Siglip>, ModelError> {
        let mut loaded = self.siglip.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(siglip) = loaded.get(&device) {
            return Ok(siglip.clone());
        }
        let siglip = Arc::new(Siglip::load(&self.store, &device)?);
        loaded.insert(device, siglip.clone());
        Ok(siglip)
    }
}
