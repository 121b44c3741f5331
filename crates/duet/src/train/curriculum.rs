//! The three stages: which tasks each step learns, and in what proportions.

use inkloom_library::corpus::{Corpus, Split};
use inkloom_neural::training::{Backend, Course, Loss, Source};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::batch::Batch;
use super::examples::{Example, Examples, Shelf};
use crate::duet::Design;
use crate::guide::PATCHES;
use crate::model::inputs::WORDS;
use crate::{Duet, DuetError, Guide, Task};

/// The fractions of a run at which the second and the third stage begin.
const STAGE_STARTS: [f64; 2] = [0.06, 0.45];
/// Of the examples with paths, the share that is traced and not generated: the paper's 4 in 9.
const TRACED: f64 = 4.0 / 9.0;
/// Of the examples with a source, the share that is completed and not edited.
const COMPLETED: f64 = 0.5;
/// One in this many batches with a source goes on to the paths. They differ little from those of other tasks.
const SOURCES_A_PATH: u64 = 3;

/// What is learned. Each stage keeps the tasks of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Stage {
    /// Text to guide
    #[value(name = "1")]
    Paint = 1,
    /// Also text to paths, and picture to paths
    #[value(name = "2")]
    Draw,
    /// Also completion and editing
    #[value(name = "3")]
    Change,
}

/// A part of the method to leave out, as the paper does to measure what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Ablation {
    /// Go from text straight to paths, with a pen that sees blank paper
    Guide,
    /// Begin with the second stage
    Stage1,
}

#[derive(Clone, Copy)]
enum Lesson {
    Guides,
    Paths,
    Changes,
}

impl Stage {
    /// The batches of a step, each with its share of the places. Most failures are the guide's, so it gets more than
    /// the paper's one example in ten.
    fn lessons(self) -> &'static [(Lesson, f64)] {
        match self {
            Self::Paint => &[(Lesson::Guides, 0.5), (Lesson::Guides, 0.5)],
            Self::Draw => &[(Lesson::Guides, 0.55), (Lesson::Paths, 0.45)],
            Self::Change => &[(Lesson::Guides, 0.5), (Lesson::Paths, 0.37), (Lesson::Changes, 0.13)],
        }
    }
}

/// The training icons of a corpus, as a course for one model.
pub struct Curriculum<'a> {
    pub(super) design: Design,
    pub(super) examples: Examples<'a>,
    /// The one stage to train, in place of all three in turn.
    pub stage: Option<Stage>,
    /// What is left out.
    pub without: Option<Ablation>,
    /// Places in all the sequences of a step.
    pub places: usize,
    /// Decides every example.
    pub seed: u64,
}

impl<'a> Curriculum<'a> {
    /// All three stages, in steps of `places`.
    pub fn new(corpus: &'a Corpus, duet: &Duet, places: usize) -> Result<Self, DuetError> {
        let examples = Examples::new(corpus, Split::Train).ok_or(DuetError::NoIcons)?;
        Ok(Self { design: duet.design.clone(), examples, stage: None, without: None, places, seed: 0 })
    }

    /// The stage at a fraction of the run.
    pub fn stage_at(&self, progress: f64) -> Stage {
        let first = if self.without.is_some() { Stage::Draw } else { Stage::Paint };
        let stages = [first, Stage::Draw, Stage::Change];
        self.stage.unwrap_or(stages[STAGE_STARTS.partition_point(|&start| start <= progress)])
    }

    /// Batches of unaltered icons to paint and to trace, about `places` of each. They are always the same.
    pub(super) fn tests(&self, examples: &Examples, places: usize) -> Vec<Batch> {
        const BATCHES: usize = 8;
        let random = &mut StdRng::seed_from_u64(0);
        let mut batches = Vec::new();
        for _ in 0..BATCHES {
            for (task, shelf) in [(Task::Generate, &examples.to_paint), (Task::Trace, examples.to_draw.pick(random))] {
                let chosen = (0..sequences(places / BATCHES, shelf)).map(|_| examples.plain(task, shelf, random));
                batches.push(Batch::new(chosen, shelf.tokens, &self.design.codebook));
            }
        }
        batches
    }

    /// A batch that reaches every weight.
    pub fn full_batch(&self, random: &mut StdRng) -> Batch {
        self.batch(Lesson::Changes, self.examples.to_draw.pick(random), self.places, random)
    }

    fn batch(&self, lesson: Lesson, shelf: &Shelf, places: usize, random: &mut StdRng) -> Batch {
        let examples = (0..sequences(places, shelf)).map(|_| {
            let task = match lesson {
                Lesson::Paths if random.random_bool(TRACED) => Task::Trace,
                Lesson::Guides | Lesson::Paths => Task::Generate,
                Lesson::Changes if random.random_bool(COMPLETED) => Task::Complete,
                Lesson::Changes => Task::Edit,
            };
            let example = |task, random| self.examples.altered(task, shelf, &self.design.codebook, random);
            match self.without {
                Some(Ablation::Guide) => Example { picture: Guide::blank(), ..example(Task::Generate, random) },
                _ => example(task, random),
            }
        });
        Batch::new(examples, shelf.tokens, &self.design.codebook)
    }
}

fn sequences(places: usize, shelf: &Shelf) -> usize {
    (places / (WORDS + PATCHES + shelf.tokens)).max(1)
}

impl Course for Curriculum<'_> {
    type Batch = Batch;

    fn prepare(&self, step: u64, progress: f64) -> Vec<Batch> {
        let random = &mut StdRng::seed_from_u64(self.seed.rotate_left(32) ^ step);
        let batch = |&(lesson, share): &(Lesson, f64)| {
            let shelf = match lesson {
                Lesson::Paths => self.examples.to_draw.pick(random),
                Lesson::Changes if step.is_multiple_of(SOURCES_A_PATH) => self.examples.to_draw.pick(random),
                Lesson::Guides | Lesson::Changes => &self.examples.to_paint,
            };
            self.batch(lesson, shelf, (self.places as f64 * share) as usize, random)
        };
        let lessons = match self.without {
            Some(Ablation::Guide) => &[(Lesson::Paths, 0.5); 2],
            _ => self.stage_at(progress).lessons(),
        };
        lessons.iter().map(batch).collect()
    }

    fn losses(&self, batch: &Batch, source: Source, backend: &Backend) -> candle_core::Result<Vec<Loss>> {
        batch.losses(&self.design.model(source, backend)?, (self.places as f32).recip())
    }
}
