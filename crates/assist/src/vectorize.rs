//! The job that turns a picture into paths.

use inkloom_duet::Sampling;
use inkloom_trace::{Observer, preview, trace};

use crate::context::{Context, Proposal};
use crate::error::JobError;
use crate::{Effort, Event, Origin, Stage, Topic, Vectorize, VectorizeSource};

/// The drafts that Duet makes of a picture, at the fast effort and at the best. It can see one in eight ways.
const DRAFTS: [u8; 2] = [4, 8];

pub(crate) fn run(request: &Vectorize, context: &Context) -> Result<(), JobError> {
    context.send(Event::Guide(request.image.clone().into()));
    let (svg, origin) = match request.source {
        VectorizeSource::Trace => {
            let is_watched = context.settings.effort == Effort::Best;
            if let Some(rough) = is_watched.then(|| preview(&request.image, &request.options)).flatten() {
                context.send(Event::Preview { svg: rough.to_svg() });
            }
            let drawing = trace(&request.image, &request.options, context)?;
            context.send(Event::Palette { colors: drawing.palette() });
            (drawing.to_svg(), Origin::Trace)
        }
        VectorizeSource::Duet => (redraw(request, context)?, Origin::Duet { traced: false, credits: Vec::new() }),
    };
    // A score ranks a job's candidates, and this is the only one.
    context.offer(Proposal { name: "Traced image".to_owned(), svg, origin, score: 1.0, painting: None });
    Ok(())
}

fn redraw(request: &Vectorize, context: &Context) -> Result<String, JobError> {
    context.progress(Stage::Drawing, 0.0);
    let drafts = DRAFTS[usize::from(context.settings.effort == Effort::Best)];
    let sampling = Sampling { drafts, ..context.sampling() };
    let redrawn = context.assist.duet(context.settings.device)?.redraw(&request.image, &sampling, context)?;
    if !redrawn.is_faithful {
        let message =
            "Duet draws simple icons, and has missed some of this picture. The tracer follows it more closely.";
        context.notice(Topic::Unfaithful, message);
    }
    let mut drawing = redrawn.fitted;
    drawing.shapes.splice(..0, redrawn.background.filter(|_| !request.options.remove_background));
    Ok(drawing.to_svg(None))
}

impl Observer for Context {
    fn progress(&self, fraction: f32) {
        self.progress(Stage::Tracing, fraction);
    }

    fn cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }
}
