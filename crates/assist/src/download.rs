//! The job that fetches models.

use inkloom_neural::Model;

use crate::Stage;
use crate::context::Context;
use crate::error::JobError;

/// Progress counts the bytes of all the models together.
pub(crate) fn run(names: &[String], context: &Context) -> Result<(), JobError> {
    let store = context.assist.store();
    let models: Vec<&Model> = match names {
        [] => store.encoders().collect(),
        names => names.iter().map(|name| store.model(name)).collect::<Result<_, _>>()?,
    };
    let total: u64 = models.iter().map(|model| model.size()).sum();
    let mut finished = 0;
    for model in models {
        store.download(&model.name, &context.cancel, |progress| {
            context.progress(Stage::Downloading, (finished + progress.done) as f32 / total as f32);
        })?;
        finished += model.size();
    }
    Ok(())
}
