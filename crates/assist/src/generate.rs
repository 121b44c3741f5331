//! The job that answers a prompt with drawings.

use inkloom_library::{Found, Library, Query};

use crate::context::Context;
use crate::error::JobError;
use crate::{Candidate, Credit, Generate, Origin, Source, Topic, ranking};

/// The share of its score that an icon keeps if it lacks the style that was asked for. The library's score speaks only
/// of the subject, and good looks must not lift such an icon over one in the right style.
const OTHER_STYLE_SHARE: f32 = 0.6;

/// Every candidate is sent before any model loads.
pub(crate) fn run(request: &Generate, context: &Context) -> Result<(), JobError> {
    request.check()?;
    let candidates = match request.source {
        Source::Auto | Source::Library => search_library(request, context)?,
    };
    ranking::rank_by_sight(&request.prompt, &candidates, context);
    Ok(())
}

fn search_library(request: &Generate, context: &Context) -> Result<Vec<Candidate>, JobError> {
    let mut query = Query::parse(&request.prompt);
    query.style = request.style.or(query.style);
    let icons = Library::embedded().search(&query, request.count as usize);
    if icons.is_empty() {
        return Err(JobError::NothingFound);
    }
    if !icons.iter().any(Found::is_close) {
        context.notice(Topic::NothingClose, "The library has nothing close to that. These are its nearest icons.");
    }
    let offer = |icon: Found| {
        let credit =
            Credit { set: icon.set.id.clone(), name: icon.set.name.clone(), license: icon.set.license.clone() };
        let share = if query.style.is_some_and(|style| style != icon.style) { OTHER_STYLE_SHARE } else { 1.0 };
        context.offer(icon.name, icon.svg, Origin::Library { credits: vec![credit] }, icon.score * share)
    };
    Ok(icons.into_iter().map(offer).collect())
}
