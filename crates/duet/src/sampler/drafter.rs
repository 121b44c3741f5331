//! Draws paths over a guide in chunks, and samples again a chunk that takes the picture further from it.

use inkloom_library::Drawing;
use inkloom_neural::training::{Cache, Value};

use super::{Sampler, Sampling, choose};
use crate::model::inputs::{Conditions, Patches, Steps};
use crate::pen::Pen;
use crate::tokens::{Token, Verb};
use crate::{DuetError, Guide, Prompt};

/// The most tokens in a drawing. The model is trained on none longer.
pub const MAX_TOKENS: usize = 488;
/// The fewest tokens in a chunk, which then runs on until its picture is one that was meant.
const CHUNK: usize = 12;
/// The share of the guide's edges above which the pen may not stop.
const UNFINISHED: f32 = 0.2;

/// How far the picture of a drawing, which may be unfinished, is from a guide.
pub type Distance<'a> = &'a (dyn Fn(&Guide, &Guide) -> Result<f32, DuetError> + Sync);

/// What the pen drew.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// Its shapes, on the tokens' grid.
    pub drawing: Drawing,
    /// The tokens that were sampled for it, those that were refused included.
    pub sampled: usize,
}

/// A pen at work, and what the model remembers of it.
struct Drafter<'a> {
    sampler: &'a Sampler,
    cell_keys: Value,
    cache: Cache,
    /// The place in the sequence at which the pen must stop.
    last_place: usize,
    sampled: usize,
}

impl Sampler {
    /// Draws `guide` for the prompt that it was painted for. It may also be any picture, with a prompt whose task is
    /// [`Trace`](crate::Task::Trace). Only tokens that the grammar allows are chosen. `watch` sees each chunk that
    /// is kept, and can stop the pen.
    pub fn draw(
        &self,
        prompt: &Prompt,
        guide: &Guide,
        sampling: &Sampling,
        distance: Distance,
        mut watch: impl FnMut(&Drawing) -> Result<(), DuetError>,
    ) -> Result<Draft, DuetError> {
        let mut pen = Pen::new(guide);
        let mut drafter = Drafter::new(self, prompt, guide, &pen)?;
        let measure = |pen: &Pen| distance(&Guide::of(&pen.reader.drawing()), guide);
        let (mut gap, mut resamples) = (measure(&pen)?, sampling.resamples);
        while !pen.reader.is_finished() && drafter.cache.places() < drafter.last_place {
            let (start, mut refused) = (drafter.cache.places(), Vec::new());
            let mut attempt = sampling.fork(start);
            (pen, gap) = loop {
                let next = drafter.chunk(&pen, start, &attempt)?;
                let next_gap = if resamples > 0 || !refused.is_empty() { measure(&next)? } else { gap };
                if next_gap <= gap {
                    break (next, next_gap);
                }
                refused.push((attempt, next_gap));
                if resamples == 0 {
                    // The same chance gives the same chunk, and so restores the cache for it.
                    let (least_bad, gap) = refused.swap_remove(least(&refused));
                    break (drafter.chunk(&pen, start, &least_bad)?, gap);
                }
                resamples -= 1;
                attempt = attempt.fork(0).warmer();
            };
            watch(&pen.reader.drawing())?;
        }
        Ok(Draft { drawing: pen.reader.drawing(), sampled: drafter.sampled })
    }
}

fn least(attempts: &[(Sampling, f32)]) -> usize {
    (0..attempts.len()).min_by(|&left, &right| attempts[left].1.total_cmp(&attempts[right].1)).unwrap_or_default()
}

impl<'a> Drafter<'a> {
    /// Has the model read the prompt and the guide.
    fn new(sampler: &'a Sampler, prompt: &Prompt, guide: &Guide, pen: &Pen) -> Result<Self, DuetError> {
        let (model, codebook) = (&sampler.model, sampler.codebook());
        let (mut patches, mut cell_views, mut cache) = (Patches::default(), Vec::new(), Cache::default());
        patches.push_all(prompt, &codebook.encode(guide), codebook);
        pen.cell_views(&mut cell_views);
        let context = model.read(&Conditions::of(std::slice::from_ref(prompt)))?;
        let known = Value::join(&[&context.prefix, &model.embed_patches(&context, &patches)?], 1)?;
        model.decoder.forward(known, Some(&mut cache))?;
        let last_place = cache.places() + MAX_TOKENS;
        Ok(Self { sampler, cell_keys: model.cell_keys(&cell_views)?, cache, last_place, sampled: 0 })
    }

    /// `pen`, which stands at place `start`, after one more chunk.
    fn chunk(&mut self, pen: &Pen, start: usize, sampling: &Sampling) -> Result<Pen, DuetError> {
        let (model, mut pen, mut random) = (&self.sampler.model, pen.clone(), sampling.random());
        self.cache.rewind(start);
        for place in start..self.last_place {
            if pen.reader.is_finished() || (place >= start + CHUNK && pen.reader.is_presentable()) {
                break;
            }
            let mut steps = Steps::default();
            steps.push(&pen);
            let states = model.decoder.forward(model.embed_steps(&steps, 1)?, Some(&mut self.cache))?;
            let logits = model.token_logits(&states, &steps, &self.cell_keys)?.to_rows()?.concat();
            let may_end = pen.undrawn_share() < UNFINISHED;
            let tokens = (0..).map_while(Token::from_id).zip(logits);
            let allowed =
                tokens.filter(|&(token, _)| pen.reader.allows(token) && (may_end || token != Token::Verb(Verb::End)));
            if let Some(token) = choose(allowed, sampling.pen_temperature, &mut random) {
                pen.push(token).map_err(candle_core::Error::wrap)?;
            }
            self.sampled += 1;
        }
        Ok(pen)
    }
}
