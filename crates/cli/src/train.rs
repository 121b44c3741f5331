//! `inkloom train`.

use std::path::PathBuf;

use clap::Subcommand;
use inkloom_duet::train::{self, Options};
use inkloom_duet::{Duet, shipped};

use crate::console::Console;
use crate::{Failure, sitting};

#[derive(Subcommand)]
pub enum Command {
    /// Train the model that paints a guide and then draws it
    Duet {
        /// Teach the built-in model, or the one from --from, your own SVG icons, each named by its file
        #[arg(long, value_name = "FOLDER", conflicts_with_all = ["corpus", "icons", "subjects", "tiny"])]
        folder: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
}

pub async fn run(Command::Duet { folder, options }: Command, console: &Console) -> Result<(), Failure> {
    sitting::run(console, move |cancel, console| {
        console.progress("Preparing the icons", 0.0);
        let corpus = match &folder {
            Some(folder) => train::read_folder(folder)?,
            None => options.open_corpus()?,
        };
        let start = options.from.as_deref().map(Duet::open).transpose()?.or_else(|| folder.map(|_| shipped::duet()));
        train::run(&options, start, &corpus, cancel, |progress| {
            console.note(progress);
            console.progress("Training", progress.report.progress as f32);
        })?;
        console.result(format_args!("The weights, loss curves and sample sheet are in {}", options.out.display()));
        Ok(())
    })
    .await
}
