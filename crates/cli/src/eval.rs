//! `inkloom eval`.

use std::path::PathBuf;

use clap::Subcommand;
use inkloom_duet::eval::{self, Options};
use inkloom_duet::train::open_corpus;
use inkloom_duet::{Duet, shipped};

use crate::console::Console;
use crate::{Failure, sitting};

#[derive(Subcommand)]
pub enum Command {
    /// Measure Duet on the held-out sets, from text and from pictures
    Duet {
        /// Weights to measure in place of the built-in ones
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
}

pub async fn run(Command::Duet { weights, options }: Command, console: &Console) -> Result<(), Failure> {
    sitting::run(console, move |cancel, console| {
        let duet = weights.as_deref().map_or_else(|| Ok(shipped::duet()), Duet::open)?;
        let corpus = open_corpus(options.corpus.as_deref(), None)?;
        for table in eval::run(&duet, &options, &corpus, cancel, &|doing, done| console.progress(doing, done))? {
            format!("{table}\n").lines().for_each(|line| console.result(line));
        }
        console.result(format_args!("This report and its sheets are in {}", options.out.display()));
        Ok(())
    })
    .await
}
