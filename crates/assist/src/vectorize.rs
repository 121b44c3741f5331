//! The job that turns a picture into paths.

use inkloom_trace::{Observer, Options, trace};

use crate::context::Context;
use crate::error::JobError;
use crate::{Event, Origin, Stage, Vectorize};

pub(crate) fn run(request: &Vectorize, context: &Context) -> Result<(), JobError> {
    context.send(Event::Guide(request.image.clone().into()));
    let options = Options { colors: request.colors, remove_background: request.remove_background };
    let drawing = trace(&request.image, &options, context)?;
    // A score ranks a job's candidates, and this is the only one.
    context.offer("Traced image".to_owned(), drawing.to_svg(), Origin::Trace, 1.0);
    Ok(())
}

impl Observer for Context {
    fn progress(&self, fraction: f32) {
        self.progress(Stage::Tracing, fraction);
    }

    fn cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }
}
