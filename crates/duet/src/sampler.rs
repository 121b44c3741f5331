//! Painting guides and drawing them, several at a time.

use inkloom_library::{Drawing, Style};
use inkloom_neural::training::{Backend, Cache, Value};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::duet::Design;
use crate::guide::PATCHES;
use crate::model::Model;
use crate::model::inputs::{Conditions, Patches, Steps};
use crate::pen::Pen;
use crate::tokens::{Token, Verb};
use crate::{Code, Duet, DuetError, Guide, Prompt};

/// The most tokens in a drawing. The model is trained on none longer.
pub(crate) const MAX_TOKENS: usize = 488;
/// The share of the guide's edges above which the pen may not stop.
const UNFINISHED: f32 = 0.2;

/// How samples are chosen.
#[derive(Clone, Copy, Debug, PartialEq, clap::Args)]
pub struct Sampling {
    /// How far the painter's logits move from those without the text; 1 is no guidance
    #[arg(long, default_value_t = Self::DEFAULT.guidance)]
    pub guidance: f32,
    /// The painter's temperature; 0 takes the likeliest patch
    #[arg(long, default_value_t = Self::DEFAULT.temperature)]
    pub temperature: f32,
    /// How many logits below the likeliest a patch may be, before guidance
    #[arg(long, default_value_t = Self::DEFAULT.margin)]
    pub margin: f32,
    /// The pen's temperature
    #[arg(long, default_value_t = Self::DEFAULT.pen_temperature)]
    pub pen_temperature: f32,
    /// The same seed gives the same samples
    #[arg(long, default_value_t = Self::DEFAULT.seed)]
    pub seed: u64,
}

impl Sampling {
    /// What the sample sheets use.
    pub const DEFAULT: Self = Self { guidance: 2.0, temperature: 0.7, margin: 4.0, pen_temperature: 0.2, seed: 0 };
}

/// A model on a device.
pub struct Sampler<'a> {
    design: &'a Design,
    model: Model,
}

impl<'a> Sampler<'a> {
    /// Copies `duet` to `backend`.
    pub fn new(duet: &'a Duet, backend: &Backend) -> Result<Self, DuetError> {
        let model = duet.weights.lend(backend, None, |source| duet.design.model(source, backend))?;
        Ok(Self { design: &duet.design, model })
    }

    /// The codes of a guide for each prompt, with classifier-free guidance.
    pub fn paint(&self, prompts: &[Prompt], sampling: &Sampling) -> Result<Vec<Vec<Code>>, DuetError> {
        if prompts.is_empty() {
            return Ok(Vec::new());
        }
        let wordless = prompts.iter().map(|prompt| Prompt { text: String::new(), ..prompt.clone() });
        let both: Vec<Prompt> = prompts.iter().cloned().chain(wordless).collect();
        let (context, mut cache) = (self.model.read(&conditions(&both))?, Cache::default());
        self.model.decoder.forward(context.prefix.clone(), Some(&mut cache))?;

        let mut random = StdRng::seed_from_u64(sampling.seed);
        let mut guides = vec![Vec::with_capacity(PATCHES); prompts.len()];
        for _ in 0..PATCHES {
            let mut patches = Patches::default();
            for (prompt, painted) in both.iter().zip(guides.iter().cycle()) {
                patches.push(prompt, painted, &self.design.codebook);
            }
            let states = self.model.decoder.forward(self.model.embed_patches(&context, &patches)?, Some(&mut cache))?;
            let logits = self.model.code_logits(&states)?.to_rows()?;
            for (row, (prompt, painted)) in prompts.iter().zip(&mut guides).enumerate() {
                let is_ink = matches!(prompt.traits.style, Some(Style::Outline | Style::Solid));
                let with = &logits[row][..if is_ink { self.design.config.ink_codes } else { logits[row].len() }];
                let least = with.iter().copied().fold(f32::MIN, f32::max) - sampling.margin;
                let pairs = with.iter().zip(&logits[prompts.len() + row]).enumerate();
                let guided = pairs
                    .filter(|(_, (with, _))| **with >= least)
                    .map(|(code, (with, without))| (code as Code, without + sampling.guidance * (with - without)));
                painted.push(choose(guided, sampling.temperature, &mut random).unwrap_or_default());
            }
        }
        Ok(guides)
    }

    /// Draws each guide, for the prompt that it was painted for. A guide may also be any picture, with a prompt whose
    /// task is [`Trace`](crate::Task::Trace). Only tokens that the grammar allows are chosen.
    pub fn draw(&self, prompts: &[Prompt], guides: &[Guide], sampling: &Sampling) -> Result<Vec<Drawing>, DuetError> {
        if prompts.is_empty() {
            return Ok(Vec::new());
        }
        let (mut patches, mut cell_views, mut cache) = (Patches::default(), Vec::new(), Cache::default());
        let mut pens: Vec<Pen> = guides.iter().map(Pen::new).collect();
        for ((prompt, guide), pen) in prompts.iter().zip(guides).zip(&pens) {
            patches.push_all(prompt, &self.design.codebook.encode(guide), &self.design.codebook);
            pen.cell_views(&mut cell_views);
        }
        let (context, cell_keys) = (self.model.read(&conditions(prompts))?, self.model.cell_keys(&cell_views)?);
        let known = Value::join(&[&context.prefix, &self.model.embed_patches(&context, &patches)?], 1)?;
        self.model.decoder.forward(known, Some(&mut cache))?;

        let mut random = StdRng::seed_from_u64(sampling.seed);
        for _ in 0..MAX_TOKENS {
            if pens.iter().all(|pen| pen.reader.is_finished()) {
                break;
            }
            let mut steps = Steps::default();
            pens.iter().for_each(|pen| steps.push(pen));
            let states = self.model.decoder.forward(self.model.embed_steps(&steps, pens.len())?, Some(&mut cache))?;
            for (pen, logits) in pens.iter_mut().zip(self.model.token_logits(&states, &steps, &cell_keys)?.to_rows()?) {
                let may_end = pen.undrawn_share() < UNFINISHED;
                let tokens = (0..).map_while(Token::from_id).zip(logits);
                let allowed = tokens
                    .filter(|&(token, _)| pen.reader.allows(token) && (may_end || token != Token::Verb(Verb::End)));
                if let Some(token) = choose(allowed, sampling.pen_temperature, &mut random) {
                    pen.push(token).map_err(candle_core::Error::wrap)?;
                }
            }
        }
        Ok(pens.iter().map(|pen| pen.reader.drawing()).collect())
    }

    /// Paints a guide for each prompt, and draws it.
    pub fn generate(&self, prompts: &[Prompt], sampling: &Sampling) -> Result<Vec<(Guide, Drawing)>, DuetError> {
        let codes = self.paint(prompts, sampling)?;
        let guides: Vec<Guide> = codes.iter().map(|codes| self.design.codebook.decode(codes)).collect();
        let drawings = self.draw(prompts, &guides, sampling)?;
        Ok(guides.into_iter().zip(drawings).collect())
    }
}

fn conditions(prompts: &[Prompt]) -> Conditions {
    let mut conditions = Conditions::default();
    prompts.iter().for_each(|prompt| conditions.push(prompt));
    conditions
}

/// Draws from the softmax of the logits over `temperature`: the largest, once each has Gumbel noise added.
fn choose<Choice>(
    logits: impl Iterator<Item = (Choice, f32)>,
    temperature: f32,
    random: &mut StdRng,
) -> Option<Choice> {
    let mut noise = || -(-random.random_range(f32::MIN_POSITIVE..1.0).ln()).ln();
    let noisy = logits.map(|(choice, logit)| (choice, logit + temperature * noise()));
    noisy.max_by(|left, right| left.1.total_cmp(&right.1)).map(|(choice, _)| choice)
}
