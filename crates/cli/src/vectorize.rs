//! `inkloom vectorize`.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};
use inkloom_assist::{Request, Vectorize};
use inkloom_formats::{MAX_PIXELS, RgbaImage, decode};

use crate::console::Console;
use crate::output::Format;
use crate::{Failure, batch, jobs};

/// The longest file that is read: the largest picture, uncompressed at 16 bits a channel, with room for its headers.
const MAX_FILE_BYTES: u64 = 9 * MAX_PIXELS;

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
}

pub async fn run(arguments: Arguments, console: &Console) -> Result<(), Failure> {
    let Arguments { images, source: SourceName::Trace, colors, remove_background, options } = arguments;
    let output = options.output(&images)?;
    let targets = output.named_after(&images, |_| Format::Svg)?;
    let (assist, settings) = (options.assist()?, options.settings());
    // A batch shows its count of files, and a single picture how far its trace has come.
    let job_console = if images.len() == 1 { console.clone() } else { Console::without_progress() };

    let trace = |input: PathBuf, _| {
        let (assist, console, name) = (assist.clone(), job_console.clone(), input.display().to_string());
        let traced = async move {
            let image = Arc::new(batch::off_thread(move || read_picture(&input)).await?);
            let request = Vectorize { image, colors: colors.map(usize::from), remove_background };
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

fn read_picture(path: &Path) -> anyhow::Result<RgbaImage> {
    let file = File::open(path)?;
    let within_limit = |length: u64| {
        ensure!(length <= MAX_FILE_BYTES, "the file is larger than the limit of {} MB", MAX_FILE_BYTES / 1_000_000);
        Ok(())
    };
    within_limit(file.metadata()?.len())?;
    // A pipe states no length.
    let mut bytes = Vec::new();
    within_limit(file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(decode(&bytes)?)
}
