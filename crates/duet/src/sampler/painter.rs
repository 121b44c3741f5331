//! Paints guides patch by patch, with classifier-free guidance.

use inkloom_library::Style;
use inkloom_neural::training::Cache;
use rand::rngs::StdRng;
use rayon::prelude::*;

use super::{Sampler, Sampling, choose};
use crate::guide::PATCHES;
use crate::model::inputs::{Conditions, Patches};
use crate::{Code, DuetError, Prompt};

/// The most guides that one thread paints together. More would push their keys and values out of the cache.
const TOGETHER: usize = 10;
/// Logits below the likeliest at which a patch's chance no longer counts.
const NEGLIGIBLE: f32 = 12.0;

/// A guide, or its first patches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Painting {
    /// Its patches, row by row.
    pub codes: Vec<Code>,
    /// The logarithm of their chance given the text, in nats.
    pub likelihood: f32,
    /// How much greater that is than their chance with no text: how plainly they show it.
    pub evidence: f32,
}

impl Sampler {
    /// A guide for each prompt. `watch` sees each prompt's number and its guide after every patch, and can stop all.
    pub fn paint(
        &self,
        prompts: &[Prompt],
        sampling: &Sampling,
        watch: impl Fn(usize, &Painting) -> Result<(), DuetError> + Sync,
    ) -> Result<Vec<Painting>, DuetError> {
        let threads = rayon::current_num_threads();
        let size = prompts.len().div_ceil(prompts.len().div_ceil(TOGETHER).max(1).next_multiple_of(threads)).max(1);
        let groups = prompts.par_chunks(size).enumerate().map(|(group, prompts)| {
            let randoms = (0..prompts.len()).map(|row| sampling.fork(group * size + row).random()).collect();
            self.paint_together(prompts, randoms, sampling, |row, painting| watch(group * size + row, painting))
        });
        Ok(groups.collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn paint_together(
        &self,
        prompts: &[Prompt],
        mut randoms: Vec<StdRng>,
        sampling: &Sampling,
        watch: impl Fn(usize, &Painting) -> Result<(), DuetError>,
    ) -> Result<Vec<Painting>, DuetError> {
        let wordless = prompts.iter().map(|prompt| Prompt { text: String::new(), ..prompt.clone() });
        let both: Vec<Prompt> = prompts.iter().cloned().chain(wordless).collect();
        let (context, mut cache) = (self.model.read(&Conditions::of(&both))?, Cache::default());
        self.model.decoder.forward(context.prefix.clone(), Some(&mut cache))?;

        let mut paintings = vec![Painting::default(); prompts.len()];
        for _ in 0..PATCHES {
            let mut patches = Patches::default();
            for (prompt, painting) in both.iter().zip(paintings.iter().cycle()) {
                patches.push(prompt, &painting.codes, self.codebook());
            }
            let states = self.model.decoder.forward(self.model.embed_patches(&context, &patches)?, Some(&mut cache))?;
            let logits = self.model.code_logits(&states)?.to_rows()?;
            for (row, (painting, random)) in paintings.iter_mut().zip(&mut randoms).enumerate() {
                let is_ink = matches!(prompts[row].traits.style, Some(Style::Outline | Style::Solid));
                let codes = if is_ink { self.design.config.ink_codes } else { logits[row].len() };
                painting.add(&logits[row][..codes], &logits[prompts.len() + row][..codes], sampling, random);
                watch(row, painting)?;
            }
        }
        Ok(paintings)
    }
}

impl Painting {
    /// Chooses the next patch from its logits with the text and without: first its kind, then one of that kind.
    ///
    /// The chance of an edge is spread over hundreds of codes, and that of paper or of solid ink is all in one. A low
    /// temperature over all codes at once would favour those two, and paint blanks and blobs.
    fn add(&mut self, with: &[f32], without: &[f32], sampling: &Sampling, random: &mut StdRng) {
        let kinds = [0..1, 1..2, 2..with.len()];
        let [kinds_with, kinds_without] = [with, without].map(|logits| kinds.clone().map(|kind| total(&logits[kind])));
        let kind = kinds[guided(&kinds_with, &kinds_without, sampling, random)].clone();
        let code = kind.start + guided(&with[kind.clone()], &without[kind], sampling, random);
        let likelihood = with[code] - total(&kinds_with);
        self.codes.push(code as Code);
        self.likelihood += likelihood;
        self.evidence += likelihood - (without[code] - total(&kinds_without));
    }
}

/// One of the choices that are plausible with the text, pushed away from those that are likely without it.
fn guided(with: &[f32], without: &[f32], sampling: &Sampling, random: &mut StdRng) -> usize {
    let least = largest(with) - sampling.margin;
    let plausible = with.iter().zip(without).enumerate().filter(|(_, (with, _))| **with >= least);
    let pushed = plausible.map(|(choice, (with, without))| (choice, without + sampling.guidance * (with - without)));
    choose(pushed, sampling.temperature, random).unwrap_or_default()
}

fn largest(logits: &[f32]) -> f32 {
    logits.iter().copied().fold(f32::MIN, f32::max)
}

/// The logit of any of the choices: the logarithm of the sum of their exponentials.
fn total(logits: &[f32]) -> f32 {
    let top = largest(logits);
    let counted = logits.iter().filter(|&&logit| logit > top - NEGLIGIBLE);
    top + counted.map(|logit| (logit - top).exp()).sum::<f32>().ln()
}
