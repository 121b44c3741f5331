//! What a training run is told.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use inkloom_library::corpus::Corpus;
use inkloom_neural::Device;
use inkloom_neural::training::{Length, Plan};

use super::{Ablation, Stage};
use crate::{Config, DuetError};

/// The time between reports.
const REPORT_EVERY: Duration = Duration::from_secs(15);

/// The highest learning rates for a new model and for a trained one, which a high rate would make forget.
const FIRST_RATE: f64 = 2e-3;
const FURTHER_RATE: f64 = 1e-4;

/// The options of `inkloom train duet`.
#[derive(Clone, Debug, clap::Parser)]
pub struct Options {
    /// The folder for the weights, loss curves and sample sheet. A checkpoint there is resumed
    #[arg(short, long, value_name = "FOLDER")]
    pub out: PathBuf,
    /// How long to train now
    #[arg(long, default_value = "10", value_parser = minutes)]
    pub minutes: Duration,
    /// How long the whole run is, if it takes several sittings [default: it ends with this one]
    #[arg(long, value_name = "MINUTES", value_parser = minutes)]
    pub total_minutes: Option<Duration>,
    /// The whole run as a number of steps, which repeats exactly on the processor
    #[arg(long, value_name = "STEPS", conflicts_with = "total_minutes")]
    pub total_steps: Option<u64>,
    /// Start from these weights, with a new optimizer, unless there is a checkpoint
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Train one stage [default: all three in turn, or the third when starting from weights]
    #[arg(long)]
    pub stage: Option<Stage>,
    /// Leave out a part of the method, to measure what it is worth
    #[arg(long, value_name = "PART")]
    pub without: Option<Ablation>,
    /// The corpus [default: where `cargo xtask data corpus` leaves it]
    #[arg(long, value_name = "FOLDER")]
    pub corpus: Option<PathBuf>,
    /// Read only about this many of the corpus's best icons
    #[arg(long, value_name = "N")]
    pub icons: Option<usize>,
    /// Learn only this many things, those that most sets draw. A short run then learns each of them better
    #[arg(long, value_name = "N")]
    pub subjects: Option<usize>,
    /// Where to keep the checkpoint, of about 55 MB [default: in the output folder]
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// Where to train: auto, cpu, cuda or metal
    #[arg(long, default_value_t)]
    pub device: Device,
    /// Words, patches and tokens in a step [default: 4096 on the processor, 98304 on a GPU]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    pub batch: Option<u32>,
    /// The highest learning rate [default: 2e-3, or 1e-4 when starting from weights]
    #[arg(long, value_name = "RATE")]
    pub learning_rate: Option<f64>,
    /// Learn the icons only as they were drawn: never mirrored, moved, turned or recoloured
    #[arg(long)]
    pub no_augmentation: bool,
    /// Train a tiny model, to rehearse a run
    #[arg(long, conflicts_with = "from")]
    pub tiny: bool,
    /// Decides the first weights and every example
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl Options {
    /// As much of the corpus as is to be learned.
    pub fn open_corpus(&self) -> Result<Corpus, DuetError> {
        let mut corpus = super::open_corpus(self.corpus.as_deref(), self.icons)?;
        if let Some(count) = self.subjects {
            let kept: HashSet<usize> = corpus.common_things().into_iter().take(count).collect();
            corpus.icons.retain(|icon| kept.contains(&icon.subject));
        }
        Ok(corpus)
    }

    pub(super) fn config(&self) -> Config {
        if self.tiny { Config::TINY } else { Config::STANDARD }
    }

    /// The plan for a run that has already had `trained`.
    pub(super) fn plan(&self, trained: Duration, is_further: bool) -> Plan {
        let time = Length::Time(self.total_minutes.unwrap_or(trained.saturating_add(self.minutes)));
        let length = self.total_steps.map_or(time, Length::Steps);
        let learning_rate = self.learning_rate.unwrap_or(if is_further { FURTHER_RATE } else { FIRST_RATE });
        Plan { length, sitting: self.minutes, learning_rate, report_every: REPORT_EVERY }
    }
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse::<f64>().ok().and_then(|minutes| Duration::try_from_secs_f64(minutes * 60.0).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of minutes above zero")
}
