//! Examples as the model's inputs and targets, and their losses.

use candle_core::Result;
use inkloom_neural::training::{Loss, Value};

use super::examples::Example;
use crate::guide::PATCHES;
use crate::model::Model;
use crate::model::inputs::{Conditions, NOTHING, Patches, Steps};
use crate::pen::Pen;
use crate::{Codebook, Task, tokens};

/// Sequences of one length.
#[derive(Default)]
pub struct Batch {
    conditions: Conditions,
    patches: Patches,
    codes: Vec<u32>,
    cell_views: Vec<u8>,
    steps: Steps,
    tokens: Vec<u32>,
}

impl Batch {
    /// Each example gets `pen_places` places for its tokens, which may be none. Longer drawings are cut there.
    pub(super) fn new(examples: impl Iterator<Item = Example>, pen_places: usize, codebook: &Codebook) -> Self {
        let mut batch = Self::default();
        for Example { prompt, drawing, picture } in examples {
            let (codes, is_given) = (codebook.encode(&picture), prompt.task == Task::Trace);
            batch.conditions.push(&prompt);
            batch.patches.push_all(&prompt, &codes, codebook);
            batch.codes.extend(codes.iter().map(|&code| if is_given { NOTHING } else { code.into() }));
            if pen_places == 0 {
                continue;
            }
            // The pen sees what it will see in use: a painted guide is no finer than its codes.
            let mut pen = Pen::new(&if is_given { picture } else { codebook.decode(&codes) });
            pen.cell_views(&mut batch.cell_views);
            let mut tokens = tokens::encode(&drawing).into_iter();
            for _ in 0..pen_places {
                batch.steps.push(&pen);
                let token = tokens.next().filter(|&token| pen.push(token).is_ok());
                batch.tokens.push(token.map_or(NOTHING, |token| token.id() as u32));
            }
        }
        batch
    }

    /// The losses of the guides and of the paths. On a tape, each token's is learned with `weight`.
    pub(super) fn losses(&self, model: &Model, weight: f32) -> Result<Vec<Loss>> {
        let context = model.read(&self.conditions)?;
        let (count, guide_start) = (self.conditions.count, context.prefix.dims()[1]);
        let patches = model.embed_patches(&context, &self.patches)?;
        let steps = (!self.tokens.is_empty()).then(|| model.embed_steps(&self.steps, count)).transpose()?;
        let parts: Vec<&Value> = [&context.prefix, &patches].into_iter().chain(&steps).collect();
        let states = model.decoder.forward(Value::join(&parts, 1)?, None)?;

        let loss = |name, logits: Value, targets: &[u32]| {
            let tokens = targets.iter().filter(|&&target| target != NOTHING).count();
            logits.cross_entropy(targets, weight).map(|sum| Loss { name, sum, tokens })
        };
        let name = if self.conditions.sources.is_empty() { "guide" } else { "changed guide" };
        let mut losses = vec![loss(name, model.code_logits(&states.span(guide_start, PATCHES)?)?, &self.codes)?];
        if steps.is_some() {
            let states = states.span(guide_start + PATCHES, self.tokens.len() / count)?;
            let logits = model.token_logits(&states, &self.steps, &model.cell_keys(&self.cell_views)?)?;
            losses.push(loss("paths", logits, &self.tokens)?);
        }
        Ok(losses)
    }
}
