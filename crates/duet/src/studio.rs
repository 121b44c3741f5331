//! The whole of test-time scaling: many guides, the best of them drawn, and each drawing finished.

use inkloom_library::drawing::Appearance;
use inkloom_library::{Drawing, Style};
use rayon::prelude::*;

use crate::finish::{Finished, Finisher, traced};
use crate::sampler::Painting;
use crate::tokens::Reader;
use crate::{DuetError, Guide, Prompt, Sampler, Sampling};

/// Times that guides are painted for a drawing, if none of the earlier ones gave one that could be kept.
const ROUNDS: usize = 3;
/// Patches from one sketch of a guide to the next.
const SKETCH_EVERY: usize = 4;
/// What a nat of a guide's likelihood counts for, against one of evidence that it shows the text.
const LIKELIHOOD_SHARE: f32 = 0.2;
/// The misfit over which the pen has missed something that shows.
const CLEAN: f32 = 0.09;
/// The misfit that a line, arc or curve must remove to be worth its place.
const SEGMENT_PRICE: f32 = 0.0006;
/// What a trace must gain besides, since it follows every blotch of the guide.
const TRACE_HANDICAP: f32 = 0.06;
/// The likeness over which a drawing repeats another of the same request.
const REPEAT: f32 = 0.96;

/// Whoever asks for drawings. `()` has no wishes.
pub trait Client: Sync {
    /// Called often. An error, such as [`DuetError::Cancelled`], ends the work.
    fn carry_on(&self) -> Result<(), DuetError> {
        Ok(())
    }

    /// Sees the work on one of the prompts: a guide that may be unfinished, and any paths so far.
    fn sketch(&self, _prompt: usize, _guide: &Guide, _paths: &Drawing) {}

    /// A score for each guide, of which higher is better, or `None` to go by the model's own likelihood.
    fn judge(&self, _guides: &[Guide]) -> Result<Option<Vec<f32>>, DuetError> {
        Ok(None)
    }

    /// How far a picture of unfinished paths is from its guide.
    fn distance(&self, drawn: &Guide, guide: &Guide) -> Result<f32, DuetError> {
        Ok(drawn.edge_distance(guide))
    }

    /// Whether a drawing may be given. Another takes the place of one that may not.
    fn accepts(&self, _drawing: &Drawing) -> bool {
        true
    }
}

impl Client for () {}

/// One guide, and the drawings of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Creation {
    /// The number of the prompt that it answers.
    pub prompt: usize,
    /// What the model painted.
    pub guide: Guide,
    /// The guide's score, from the client or else from the model.
    pub score: f32,
    /// The pen's paths as they were decoded.
    pub decoded: Finished,
    /// The same, fitted and tidied.
    pub fitted: Finished,
    /// The tracer's paths.
    pub traced: Finished,
    /// The pen's tokens that were sampled.
    pub sampled: usize,
}

impl Finished {
    /// Its misfit and the price of its segments.
    pub(crate) fn cost(&self) -> f32 {
        self.misfit + SEGMENT_PRICE * self.drawing.segment_count() as f32
    }
}

impl Creation {
    /// Whether the tracer's paths beat the pen's.
    pub fn is_traced(&self) -> bool {
        !self.traced.drawing.shapes.is_empty() && self.traced.cost() + TRACE_HANDICAP < self.fitted.cost()
    }

    /// The better paths.
    pub fn drawing(&self) -> &Drawing {
        if self.is_traced() { &self.traced.drawing } else { &self.fitted.drawing }
    }

    /// Whether the pen drew all that the guide shows. When it cannot, the guide is usually to blame.
    pub fn is_clean(&self) -> bool {
        self.fitted.misfit < CLEAN
    }
}

impl Painting {
    /// How good the model itself takes the guide to be.
    pub fn merit(&self) -> f32 {
        self.evidence + LIKELIHOOD_SHARE * self.likelihood
    }
}

/// A guide that waits to be drawn.
struct Waiting<'a> {
    prompt: &'a Prompt,
    guide: Guide,
    score: f32,
}

impl Sampler {
    /// A different drawing for each prompt, in their order. Equal prompts choose among all of their guides. A prompt
    /// goes without if the client refuses all that are made for it.
    pub fn create(
        &self,
        prompts: &[Prompt],
        sampling: &Sampling,
        client: &dyn Client,
    ) -> Result<Vec<Creation>, DuetError> {
        let mut made: Vec<Option<Creation>> = vec![None; prompts.len()];
        for round in (0..ROUNDS).map(|round| sampling.fork(round)) {
            let lacking: Vec<usize> = (0..prompts.len()).filter(|&number| made[number].is_none()).collect();
            if lacking.is_empty() {
                break;
            }
            let mut waiting = self.paint_for(prompts, &lacking, &round, client)?;
            // A drawing that is not clean gets one rival, and one that is refused as many as there are guides.
            for turn in 0..usize::from(sampling.guides) {
                let wants = |&number: &usize| made[number].as_ref().is_none_or(|kept| turn < 2 && !kept.is_clean());
                let mut best_for = |number: usize| {
                    let best = waiting.iter().position(|waiting| *waiting.prompt == prompts[number])?;
                    Some((number, waiting.remove(best)))
                };
                let chosen: Vec<_> = lacking.iter().copied().filter(wants).filter_map(&mut best_for).collect();
                let drawn = chosen.into_par_iter().map(|(number, waiting)| {
                    self.realize(number, waiting, &round.fork(prompts.len() + number).fork(turn), client)
                });
                for creation in drawn.collect::<Result<Vec<_>, _>>()? {
                    keep_if_better(creation, &mut made, client);
                }
            }
        }
        Ok(made.into_iter().flatten().collect())
    }

    /// Guides for the prompts with these numbers, the best first.
    fn paint_for<'a>(
        &self,
        prompts: &'a [Prompt],
        numbers: &[usize],
        sampling: &Sampling,
        client: &dyn Client,
    ) -> Result<Vec<Waiting<'a>>, DuetError> {
        let (each, no_paths) = (usize::from(sampling.guides), Reader::default().drawing());
        let repeated = || numbers.iter().flat_map(|&number| std::iter::repeat_n(&prompts[number], each));
        let paintings = self.paint(&repeated().cloned().collect::<Vec<_>>(), sampling, |index, painting| {
            if index.is_multiple_of(each) && painting.codes.len().is_multiple_of(SKETCH_EVERY) {
                client.sketch(numbers[index / each], &self.codebook().decode(&painting.codes), &no_paths);
            }
            client.carry_on()
        })?;
        let guides: Vec<Guide> = paintings.iter().map(|painting| self.codebook().decode(&painting.codes)).collect();
        let scores = client.judge(&guides)?.unwrap_or_else(|| paintings.iter().map(Painting::merit).collect());
        let waiting =
            repeated().zip(guides).zip(scores).map(|((prompt, guide), score)| Waiting { prompt, guide, score });
        let mut waiting: Vec<_> = waiting.collect();
        waiting.sort_by(|left, right| right.score.total_cmp(&left.score));
        Ok(waiting)
    }

    fn realize(
        &self,
        number: usize,
        Waiting { prompt, guide, score }: Waiting,
        sampling: &Sampling,
        client: &dyn Client,
    ) -> Result<Creation, DuetError> {
        let (finisher, mut drafts, mut sampled) = (Finisher::painted(&guide), Vec::new(), 0);
        for draft in 0..usize::from(sampling.drafts) {
            let watch = |paths: &Drawing| {
                client.sketch(number, &guide, paths);
                client.carry_on()
            };
            let distance = |drawn: &Guide, guide: &Guide| client.distance(drawn, guide);
            let draft = self.draw(prompt, &guide, &sampling.for_draft(draft), &distance, watch)?;
            sampled += draft.sampled;
            drafts.push((finisher.rough(&draft.drawing), draft.drawing));
        }
        drafts.sort_by(|left, right| left.0.cost().total_cmp(&right.0.cost()));
        let (decoded, fitted) = (finisher.measure(&drafts[0].1), finisher.polish(&drafts[0].0));
        let is_ink = matches!(prompt.traits.style, Some(Style::Outline | Style::Solid));
        let traced = finisher.measure(&traced(&guide.to_image(), is_ink)?);
        Ok(Creation { prompt: number, guide, score, decoded, fitted, traced, sampled })
    }
}

fn keep_if_better(creation: Creation, made: &mut [Option<Creation>], client: &dyn Client) {
    let (number, appearance) = (creation.prompt, Appearance::of(creation.drawing()));
    let mut others = made.iter().flatten().filter(|other| other.prompt != number);
    let repeats = others.any(|other| Appearance::of(other.drawing()).likeness(&appearance) > REPEAT);
    let is_better = made[number].as_ref().is_none_or(|kept| creation.fitted.misfit < kept.fitted.misfit);
    if is_better && !repeats && creation.drawing().style().is_some() && client.accepts(creation.drawing()) {
        made[number] = Some(creation);
    }
}
