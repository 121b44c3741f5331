//! Ranking candidates again once SigLIP has looked at them.

use image::RgbaImage;
use inkloom_document::{Disk, Document};
use inkloom_neural::Siglip;

use crate::context::Context;
use crate::error::JobError;
use crate::{Candidate, Effort, Event, Rank, Stage, Topic, export};

/// What one unit of SigLIP's log-odds costs, as a share of a candidate's score. A wrong subject usually trails a
/// right one by four or more, which outweighs a well-matched name; good drawings of one subject differ by one or two.
const SHARE_PER_LOG_ODDS: f32 = 0.1;

/// The log-odds that it takes to pass the candidate ahead. The source's order holds its judgement of quality and
/// variety, and the tray should not reshuffle over noise.
const LOG_ODDS_PER_PLACE: f32 = 0.75;

/// The log-odds at which SigLIP has plainly recognised the subject (95%). More says nothing of which drawing is better.
pub(crate) const RECOGNISED: f32 = 3.0;

/// At the best effort sends a new ranking of `candidates`, and gives SigLIP's log-odds for each; at any, says if the
/// encoders for that are missing. The candidates are usable either way, so this never fails the job.
pub(crate) fn rank_by_sight(prompt: &str, candidates: &[Candidate], context: &Context) -> Option<Vec<f32>> {
    if candidates.len() < 2 {
        return None;
    }
    if let Some(bytes) = context.assist.missing_encoder_bytes() {
        let message = format!(
            "With the encoders (a download of {} MB), candidates would also be ranked by how they look.",
            bytes.div_ceil(1_000_000)
        );
        context.notice(Topic::EncodersMissing, message);
        return None;
    }
    if context.settings.effort == Effort::Fast {
        return None;
    }
    let sights = look(prompt, candidates.iter().map(|candidate| candidate.svg.as_str()), context);
    let explain = |error| context.notice(Topic::RankingFailed, format!("Candidates were not ranked by looks: {error}"));
    sights.inspect(|sights| send(candidates, sights, context)).map_err(explain).ok()
}

pub(crate) fn send(candidates: &[Candidate], sights: &[f32], context: &Context) {
    context.send(Event::Ranking { ranks: blend(candidates, sights) });
}

/// SigLIP's log-odds that each SVG shows the prompt.
pub(crate) fn look<'a>(
    prompt: &str,
    drawings: impl Iterator<Item = &'a str>,
    context: &Context,
) -> Result<Vec<f32>, JobError> {
    context.progress(Stage::Ranking, 0.0);
    let siglip = context.assist.siglip(context.settings.device)?;
    let pictures = drawings.map(|svg| picture(svg, &siglip)).collect::<Result<Vec<_>, _>>()?;
    let sights = siglip.score_icons(prompt, &pictures, &context.cancel)?;
    context.progress(Stage::Ranking, 1.0);
    Ok(sights)
}

fn picture(svg: &str, siglip: &Siglip) -> Result<RgbaImage, JobError> {
    Ok(export::draw(&Document::parse(svg)?, &Disk::default(), Some(siglip.image_side()))?.0)
}

/// Each candidate keeps its own score, less a share for its place and for how far it trails the best-seen one.
fn blend(candidates: &[Candidate], sights: &[f32]) -> Vec<Rank> {
    let standing = |(place, sight): (usize, &f32)| sight.min(RECOGNISED) - LOG_ODDS_PER_PLACE * place as f32;
    let standings: Vec<_> = sights.iter().enumerate().map(standing).collect();
    let best = standings.iter().copied().fold(f32::MIN, f32::max);
    let rank = |(candidate, standing): (&Candidate, f32)| Rank {
        id: candidate.id,
        score: candidate.score * ((standing - best) * SHARE_PER_LOG_ODDS).exp(),
    };
    let mut ranks: Vec<_> = candidates.iter().zip(standings).map(rank).collect();
    ranks.sort_by(|left, right| right.score.total_cmp(&left.score));
    ranks
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use inkloom_library::{Library, Query};
    use inkloom_neural::{Cancel, Store};

    use super::*;
    use crate::{Assist, Origin, Settings};

    fn candidate(id: u32, score: f32, svg: String) -> Candidate {
        Candidate { id, svg, name: String::new(), origin: Origin::Trace, score, ms: 0, painting: None }
    }

    fn ids(ranks: &[Rank]) -> Vec<u32> {
        ranks.iter().map(|rank| rank.id).collect()
    }

    #[test]
    fn small_differences_in_looks_keep_the_order() {
        let candidates: Vec<_> = (0..3).map(|id| candidate(id, 1.0, String::new())).collect();
        assert_eq!(ids(&blend(&candidates, &[1.0, 1.6, 2.2])), [0, 1, 2]);
        assert_eq!(ids(&blend(&candidates, &[3.0, 6.0, 9.0])), [0, 1, 2]);
    }

    #[test]
    fn a_wrong_subject_sinks_even_with_the_best_name() {
        let assist = Assist::new(Store::from_environment().unwrap());
        let (events, _) = tokio::sync::mpsc::unbounded_channel();
        let context = Context::new(assist, Settings::default(), events, Cancel::default(), Instant::now());
        let icon = |subject| Library::embedded().search(&Query::parse(subject), 1).remove(0).svg;
        let candidates = [candidate(0, 1.0, icon("calendar")), candidate(1, 0.8, icon("bicycle"))];
        for (prompt, order) in [("a bicycle", [1, 0]), ("a calendar", [0, 1])] {
            let sights = look(prompt, candidates.iter().map(|candidate| candidate.svg.as_str()), &context).unwrap();
            assert_eq!(ids(&blend(&candidates, &sights)), order);
        }
    }
}
