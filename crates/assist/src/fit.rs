//! The job that settles a designer's shapes onto a picture.

use inkloom_trace::fit_sketch;

use crate::context::Context;
use crate::{Event, Fit};

pub(crate) fn run(request: &Fit, context: &Context) {
    context.send(Event::Fitted { sketch: fit_sketch(&request.sketch, &request.image) });
}
