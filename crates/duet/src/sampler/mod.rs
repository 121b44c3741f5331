//! Sampling from a model: the `painter` gives guides, and the `drafter` draws paths over one.

mod drafter;
mod painter;

use inkloom_neural::training::Backend;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

pub(crate) use self::drafter::MAX_TOKENS;
pub use self::drafter::{Distance, Draft};
pub use self::painter::Painting;
use crate::duet::Design;
use crate::model::Model;
use crate::{Codebook, Duet, DuetError};

/// The pen's least temperature on a second try. A colder one would repeat the first.
const RETRY_TEMPERATURE: f32 = 0.7;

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
    /// Guides painted for each drawing: the paper's N
    #[arg(long, value_name = "N", default_value_t = Self::DEFAULT.guides, value_parser = clap::value_parser!(u8).range(1..))]
    pub guides: u8,
    /// The pen's temperature
    #[arg(long, default_value_t = Self::DEFAULT.pen_temperature)]
    pub pen_temperature: f32,
    /// Chunks of a drawing that may be refused and sampled again: the paper's M
    #[arg(long, value_name = "M", default_value_t = Self::DEFAULT.resamples)]
    pub resamples: u8,
    /// Whole drawings made of each guide, of which the nearest is kept
    #[arg(long, value_name = "N", default_value_t = Self::DEFAULT.drafts, value_parser = clap::value_parser!(u8).range(1..))]
    pub drafts: u8,
    /// The same seed gives the same samples
    #[arg(long, default_value_t = Self::DEFAULT.seed)]
    pub seed: u64,
}

impl Sampling {
    /// What the assist uses.
    pub const DEFAULT: Self = Self {
        guidance: 2.0,
        temperature: 0.7,
        margin: 4.0,
        guides: 3,
        pen_temperature: 0.2,
        resamples: 3,
        drafts: 1,
        seed: 0,
    };

    /// The same, with chance of its own for the sample that has this number.
    pub fn fork(&self, number: usize) -> Self {
        Self { seed: StdRng::seed_from_u64(self.seed).random::<u64>().wrapping_add(number as u64), ..*self }
    }

    /// The same for one of several drafts of a guide. Those after the first are warmer, or they would repeat it.
    pub(crate) fn for_draft(&self, number: usize) -> Self {
        if number == 0 { *self } else { self.fork(number).warmer() }
    }

    fn warmer(self) -> Self {
        Self { pen_temperature: self.pen_temperature.max(RETRY_TEMPERATURE), ..self }
    }

    fn random(&self) -> StdRng {
        StdRng::seed_from_u64(self.seed)
    }
}

/// A model on a device. The same seed gives the same samples on any number of threads.
pub struct Sampler {
    design: Design,
    model: Model,
}

impl Sampler {
    /// Copies `duet` to `backend`.
    pub fn new(duet: &Duet, backend: &Backend) -> Result<Self, DuetError> {
        let model = duet.weights.freeze(backend, |source| duet.design.model(source, backend))?;
        Ok(Self { design: duet.design.clone(), model })
    }

    /// The image tokenizer.
    pub fn codebook(&self) -> &Codebook {
        &self.design.codebook
    }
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
