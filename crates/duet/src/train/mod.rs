//! Training: from a corpus of icons to weights, loss curves and a sample sheet.

mod alter;
mod batch;
mod curriculum;
mod curves;
mod examples;
mod folder;
mod options;
mod sheet;

use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use inkloom_library::Style;
use inkloom_library::corpus::{Corpus, Split};
use inkloom_neural::Cancel;
use inkloom_neural::training::{Agreement, Backend, Report, Trainer, compare_with_cpu, evaluate};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

pub(crate) use self::alter::parts;
pub use self::batch::Batch;
pub use self::curriculum::{Ablation, Curriculum, Stage};
use self::curves::Curves;
use self::examples::Examples;
pub use self::folder::read_folder;
pub use self::options::Options;
use crate::{Codebook, Config, Duet, DuetError, Guide, Sampler, write};

/// The time between checkpoints, and between measurements on held-out icons.
const SAVE_EVERY: Duration = Duration::from_secs(100);
/// Icons in black, and as many in colour, that a codebook is fitted to, for each of its codes.
const ICONS_A_CODE: usize = 2;
/// Places in the batch on which a device is checked.
const CHECK_PLACES: usize = 2048;

/// How much work suits a device.
struct Scale {
    /// Places in a step.
    places: usize,
    /// Steps' worth of held-out icons in a measurement.
    test_steps: usize,
    /// Rows of generated icons on the sheet, and of traced ones.
    sheet_rows: [usize; 2],
}

const ON_CPU: Scale = Scale { places: 4096, test_steps: 2, sheet_rows: [4, 1] };
const ON_GPU: Scale = Scale { places: 98_304, test_steps: 3, sheet_rows: [16, 3] };

/// How a run is going.
#[derive(Clone, Debug)]
pub struct Progress {
    /// Steps taken.
    pub step: u64,
    /// What is being learned.
    pub stage: Stage,
    /// The trainer's report.
    pub report: Report,
    /// The name and value of each loss. Those of unaltered icons, held out or seen, come with each checkpoint.
    pub losses: Vec<(String, f32)>,
}

impl fmt::Display for Progress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Report { progress, tokens_per_second, waiting, .. } = self.report;
        let (done, stage, waiting) = (100.0 * progress, self.stage as u8, 100.0 * waiting);
        write!(formatter, "{done:3.0}% stage {stage} step {}, {tokens_per_second:.0} tokens/s", self.step)?;
        write!(formatter, " ({waiting:.0}% waiting for data)")?;
        self.losses.iter().try_for_each(|(name, nats)| write!(formatter, ", {name} {nats:.3}"))
    }
}

/// The corpus in `folder` or in the usual place: all of it, or about `icons` of its best.
pub fn open_corpus(folder: Option<&Path>, icons: Option<usize>) -> Result<Corpus, DuetError> {
    let folder = folder.map(Path::to_owned).or_else(Corpus::default_folder).ok_or(DuetError::NoCorpus)?;
    Ok(icons.map_or_else(|| Corpus::open(&folder), |icons| Corpus::open_best(&folder, icons))?)
}

/// An untrained model, with a codebook fitted to the training icons of `corpus`.
pub fn untrained(corpus: &Corpus, config: Config, seed: u64) -> Result<Duet, DuetError> {
    let random = &mut StdRng::seed_from_u64(seed);
    let training = corpus.icons.iter().filter(|icon| corpus.split(icon) == Split::Train);
    let (flat, ink): (Vec<_>, Vec<_>) = training.partition(|icon| icon.style == Style::Flat);
    let count = ICONS_A_CODE * (config.ink_codes + config.color_codes);
    let icons: Vec<_> = ink.sample(random, count).chain(flat.sample(random, count)).collect();
    let guides: Vec<Guide> = icons.par_iter().map(|icon| Guide::of(&icon.drawing)).collect();
    Duet::random(config, Codebook::fit(&guides, config.ink_codes, config.color_codes), seed)
}

/// Compares the losses and gradients of one batch on `backend` with those on the processor.
pub fn check(corpus: &Corpus, backend: &Backend) -> Result<Agreement, DuetError> {
    let duet = untrained(corpus, Config { ink_codes: 64, color_codes: 64, ..Config::STANDARD }, 0)?;
    let curriculum = Curriculum::new(corpus, &duet, CHECK_PLACES)?;
    let batch = curriculum.full_batch(&mut StdRng::seed_from_u64(0));
    Ok(compare_with_cpu(&curriculum, &batch, &duet.weights, backend)?)
}

/// Trains on `corpus` until the time is up or `cancel` is set, and leaves the results in the output folder. Unless
/// there is a checkpoint, it starts from `start`, or else from nothing.
pub fn run(
    options: &Options,
    start: Option<Duet>,
    corpus: &Corpus,
    cancel: &Cancel,
    mut observe: impl FnMut(&Progress),
) -> Result<Duet, DuetError> {
    let (out, backend) = (&options.out, Backend::open(options.device)?);
    let scale = if backend.is_cpu() { ON_CPU } else { ON_GPU };
    std::fs::create_dir_all(out).map_err(DuetError::at(out))?;
    let checkpoint = options.checkpoint.clone().unwrap_or_else(|| out.join("checkpoint.safetensors"));
    let stage = options.stage.or(start.is_some().then_some(Stage::Change));
    let plan = |trained| options.plan(trained, start.is_some());
    let (mut duet, mut trainer) = begin(options, &checkpoint, start.as_ref(), corpus, &backend)?;

    let places = options.batch.map_or(scale.places, |places| places as usize);
    let (without, seed) = (options.without, options.seed);
    let mut curriculum = Curriculum { stage, without, seed, ..Curriculum::new(corpus, &duet, places)? };
    curriculum.examples.augmented = !options.no_augmentation;
    let held_out = Examples::new(corpus, Split::HeldOut);
    let splits = [("held-out", held_out.as_ref()), ("seen", Some(&curriculum.examples))].into_par_iter();
    let tests: Vec<_> = splits
        .filter_map(|(name, examples)| Some((name, curriculum.tests(examples?, scale.test_steps * places))))
        .collect();

    let table = out.join("losses.csv");
    let mut curves = Curves::up_to(&std::fs::read_to_string(&table).unwrap_or_default(), trainer.step);
    let mut saved = Instant::now();
    trainer.run(&curriculum, &plan(trainer.trained), cancel, |trainer, report| {
        let mut losses: Vec<_> = report.losses.iter().map(|(name, &nats)| ((*name).to_owned(), nats)).collect();
        if report.is_last || saved.elapsed() >= SAVE_EVERY {
            duet.weights = trainer.weights.clone();
            write(&checkpoint, &trainer.checkpoint(&duet.design.tensors()?)?)?;
            write(&out.join("duet.safetensors"), &duet.encode()?)?;
            for (split, batches) in &tests {
                let means = evaluate(&curriculum, batches, &trainer.weights, &backend)?;
                losses.extend(means.into_iter().map(|(name, nats)| (format!("{split} {name}"), nats)));
            }
            saved = Instant::now();
        }
        losses.iter().for_each(|(name, nats)| curves.add(trainer.step, trainer.trained.as_secs_f64(), name, *nats));
        write(&table, curves.table().as_bytes())?;
        write(&out.join("losses.svg"), curves.chart().as_bytes())?;
        observe(&Progress { step: trainer.step, stage: curriculum.stage_at(report.progress), report, losses });
        Ok::<_, DuetError>(())
    })?;

    if !cancel.is_cancelled() {
        // The pen takes one token at a time, which leaves a GPU idle.
        let sampler = Sampler::new(&duet, &Backend::CPU)?;
        let to_trace = held_out.as_ref().unwrap_or(&curriculum.examples);
        write(&out.join("sheet.png"), &sheet::draw(&sampler, corpus, to_trace, scale.sheet_rows)?)?;
    }
    Ok(duet)
}

/// The model and its trainer: from the checkpoint, from given weights, or new.
fn begin(
    options: &Options,
    checkpoint: &Path,
    start: Option<&Duet>,
    corpus: &Corpus,
    backend: &Backend,
) -> Result<(Duet, Trainer), DuetError> {
    if checkpoint.exists() {
        let bytes = std::fs::read(checkpoint).map_err(DuetError::at(checkpoint))?;
        let duet = Duet::decode(&bytes).map_err(DuetError::at(checkpoint))?;
        let trainer = Trainer::resume(duet.weights.clone(), &bytes, backend).map_err(DuetError::at(checkpoint))?;
        return Ok((duet, trainer));
    }
    let duet = start.cloned().map_or_else(|| untrained(corpus, options.config(), options.seed), Ok)?;
    let trainer = Trainer::new(duet.weights.clone(), backend)?;
    Ok((duet, trainer))
}
