//! Ranking candidates again once SigLIP has looked at them.

use image::RgbaImage;
use inkloom_document::{Disk, Document};
use inkloom_neural::Siglip;

use crate::context::Context;
use crate::error::JobError;
use crate::{Candidate, Event, Rank, Stage, Topic, export};

/// The share of a new score that comes from SigLIP; the rest is the source's own score.
const SIGHT_SHARE: f32 = 0.3;

/// Sends a new ranking of `candidates`, or a notice of why there is none. They are usable either way, so this
/// never fails the job.
pub(crate) fn rank_by_sight(prompt: &str, candidates: &[Candidate], context: &Context) {
    if candidates.len() < 2 {
        return;
    }
    if let Some(bytes) = context.assist.missing_encoder_bytes() {
        let message = format!(
            "With the encoders (a download of {} MB), candidates would also be ranked by how they look.",
            bytes.div_ceil(1_000_000)
        );
        return context.notice(Topic::EncodersMissing, message);
    }
    match look(prompt, candidates, context) {
        Ok(sights) => context.send(Event::Ranking { ranks: blend(candidates, &sights) }),
        Err(error) => context.notice(Topic::RankingFailed, format!("Candidates were not ranked by looks: {error}")),
    }
}

/// SigLIP's log-odds that each candidate shows the prompt.
fn look(prompt: &str, candidates: &[Candidate], context: &Context) -> Result<Vec<f32>, JobError> {
    context.progress(Stage::Ranking, 0.0);
    let siglip = context.assist.siglip(context.settings.device)?;
    let pictures = candidates.iter().map(|candidate| picture(candidate, &siglip)).collect::<Result<Vec<_>, _>>()?;
    let caption = siglip.embed_text(&format!("an icon of {prompt}"), &context.cancel)?;
    let seen = siglip.embed_images(&pictures, &context.cancel)?;
    context.progress(Stage::Ranking, 1.0);
    Ok(seen.iter().map(|picture| siglip.log_odds(&caption, picture)).collect())
}

fn picture(candidate: &Candidate, siglip: &Siglip) -> Result<RgbaImage, JobError> {
    Ok(export::draw(&Document::parse(&candidate.svg)?, &Disk::default(), Some(siglip.image_side()))?.0)
}

fn blend(candidates: &[Candidate], sights: &[f32]) -> Vec<Rank> {
    let rank = |(candidate, sight): (&Candidate, &f32)| {
        let chance = 1.0 / (1.0 + (-sight).exp());
        Rank { id: candidate.id, score: (1.0 - SIGHT_SHARE) * candidate.score + SIGHT_SHARE * chance }
    };
    let mut ranks: Vec<_> = candidates.iter().zip(sights).map(rank).collect();
    ranks.sort_by(|left, right| right.score.total_cmp(&left.score));
    ranks
}
