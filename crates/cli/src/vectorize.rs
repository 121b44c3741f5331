//! `inkloom vectorize`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use clap::{Args, ValueEnum};
use inkloom_assist::{Request, Vectorize, VectorizeSource};

use crate::console::Console;
use crate::output::Format;
use crate::{Failure, batch, jobs};

#[derive(Args)]
pub struct Arguments {
    /// PNG, JPEG, WebP, GIF, BMP, TIFF or ICO files
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// What draws the paths
    #[arg(long, value_enum, default_value_t = SourceName::Trace)]
    source: SourceName,
    /// Use at most this many colours [default: the picture's own]
    #[arg(long, value_name = "N")]
    colors: Option<NonZeroUsize>,
    /// Leave out the colour around the picture's border
    #[arg(long)]
    remove_background: bool,
    #[command(flatten)]
    options: jobs::Options,
}

#[derive(Clone, Copy, ValueEnum)]
enum SourceName {
    /// Fit paths to the picture's edges
    Trace,
    /// Have Duet, the built-in model, draw a simple icon again in few strokes and shapes
    Duet,
}

pub async fn run(arguments: Arguments, console: &Console) -> Result<(), Failure> {
    let Arguments { images, source, colors, remove_background, options } = arguments;
    let source = match (source, colors) {
        (SourceName::Trace, _) => VectorizeSource::Trace,
        (SourceName::Duet, None) => VectorizeSource::Duet,
        (SourceName::Duet, Some(_)) => return Err(Failure::WrongCall("--colors is for --source trace".to_owned())),
    };
    let output = options.output(&images)?;
    let targets = output.named_after(&images, |_| Format::Svg)?;
    let (assist, settings) = (options.assist()?, options.settings());
    // A batch shows its count of files, and a single picture how far its trace has come.
    let job_console = if images.len() == 1 { console.clone() } else { Console::without_progress() };

    let trace = |input: PathBuf, _| {
        let (assist, console, name) = (assist.clone(), job_console.clone(), input.display().to_string());
        let traced = async move {
            let image = Arc::new(batch::off_thread(move || Ok(inkloom_formats::open(&input)?)).await?);
            let request = Vectorize { image, source, colors: colors.map(usize::from), remove_background };
            jobs::follow(assist.start(Request::Vectorize(request), settings), &console).await
        };
        async { traced.await.context(name) }
    };
    let mut written = Vec::new();
    let write = |_: &Path, target: &Path, made: jobs::Made| {
        if let Some(best) = made.candidates.into_iter().next() {
            written.push(jobs::write(best, target, &output)?);
        }
        options.save_guide(made.guide.as_ref(), console)
    };
    let outcome = batch::run(&images, &targets, console, trace, write).await;
    options.report(&written, console);
    outcome
}
