//! The job that answers a prompt with drawings.

use inkloom_library::{Found, Library, Query};

use crate::context::{Context, Proposal};
use crate::error::JobError;
use crate::invent::invent;
use crate::ranking::{self, rank_by_sight};
use crate::{Candidate, Generate, Origin, Source, Topic};

/// The share of its score that an icon keeps if it lacks the style that was asked for. The library's score speaks only
/// of the subject, and good looks must not lift such an icon over one in the right style.
const OTHER_STYLE_SHARE: f32 = 0.6;

/// The log-odds by which a new drawing may trail the middle one of the library's icons, and still go beside them.
const TRAILING: f32 = 1.5;

/// The library's candidates are sent before any model loads.
pub(crate) fn run(request: &Generate, context: &Context) -> Result<(), JobError> {
    request.check()?;
    let mut query = Query::parse(&request.prompt);
    query.style = request.style.or(query.style);
    let count = request.count as usize;
    let proposals = match request.source {
        Source::Auto | Source::Library => search_library(&query, count, context)?,
        Source::Duet => invent(&query, count, context)?,
    };
    let candidates: Vec<_> = proposals.into_iter().map(|proposal| context.offer(proposal)).collect();
    match rank_by_sight(&request.prompt, &candidates, context) {
        Some(sights) if request.source == Source::Auto => add_new(request, &query, candidates, sights, context),
        _ => Ok(()),
    }
}

fn search_library(query: &Query, count: usize, context: &Context) -> Result<Vec<Proposal>, JobError> {
    let icons = Library::embedded().search(query, count);
    if icons.is_empty() {
        return Err(JobError::NothingFound);
    }
    if !icons.iter().any(Found::is_close) {
        context.notice(Topic::NothingClose, "The library has nothing close to that. These are its nearest icons.");
    }
    let propose = |icon: Found| {
        let share = if query.style.is_some_and(|style| style != icon.style) { OTHER_STYLE_SHARE } else { 1.0 };
        let origin = Origin::Library { credits: vec![icon.set.into()] };
        Proposal { name: icon.name, svg: icon.svg, origin, score: icon.score * share, painting: None }
    };
    Ok(icons.into_iter().map(propose).collect())
}

/// Offers those of Duet's drawings that SigLIP recognises about as surely as the library's, and ranks them all.
fn add_new(
    request: &Generate,
    query: &Query,
    mut candidates: Vec<Candidate>,
    mut sights: Vec<f32>,
    context: &Context,
) -> Result<(), JobError> {
    let mut new = match invent(query, request.count as usize / 2, context) {
        Err(JobError::NothingFound | JobError::NothingDrawn) => return Ok(()),
        new => new?,
    };
    // A trace follows every wobble of its guide, which shows beside a designer's icon.
    new.retain(|new| matches!(new.origin, Origin::Duet { traced: false, .. }));
    let seen = ranking::look(&request.prompt, new.iter().map(|new| new.svg.as_str()), context)?;
    let mut sorted = sights.clone();
    sorted.sort_by(f32::total_cmp);
    let least = sorted[sorted.len() / 2].clamp(0.0, ranking::RECOGNISED) - TRAILING;
    // A library icon's score says how well its name fits, and a new drawing has none to show.
    let ceiling = candidates.iter().map(|candidate| candidate.score).fold(1.0, f32::min);
    for (new, sight) in new.into_iter().zip(seen).filter(|&(_, sight)| sight >= least) {
        candidates.push(context.offer(Proposal { score: new.score * ceiling, ..new }));
        sights.push(sight);
    }
    ranking::send(&candidates, &sights, context);
    Ok(())
}
