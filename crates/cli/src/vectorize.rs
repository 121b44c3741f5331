//! `inkloom vectorize`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use clap::{Args, ValueEnum};
use inkloom_assist::{Lines, Request, Swatch, TraceOptions, Vectorize, VectorizeSource};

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
    #[command(flatten)]
    tracing: Tracing,
    /// Leave out the colour around the picture's border
    #[arg(long)]
    remove_background: bool,
    #[command(flatten)]
    options: jobs::Options,
}

#[derive(Args, PartialEq, Default)]
struct Tracing {
    /// From -1, for the fewest shapes and nodes, to 1, for the closest match
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true, value_parser = detail)]
    detail: f32,
    /// Use at most this many flat colours [default: the picture's own, and its gradients]
    #[arg(long, value_name = "N")]
    colors: Option<NonZeroUsize>,
    /// Use only these colours. FOUND=PAINT paints one as another, as in "white,#e00=navy"
    #[arg(long, value_name = "COLOR,...", value_delimiter = ',', value_parser = swatch)]
    palette: Vec<Swatch>,
    /// How lines are drawn
    #[arg(long, value_enum, default_value_t)]
    lines: LinesName,
    /// Make shapes meet edge to edge, with no overlaps or strokes, for a cutting machine
    #[arg(long, conflicts_with = "lines")]
    cut_out: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum LinesName {
    /// As strokes where their width is even
    #[default]
    Auto,
    /// As strokes even where their width varies, as in a drawing made by hand
    Strokes,
    /// Always as fills
    Fills,
}

impl Tracing {
    fn options(self, remove_background: bool) -> TraceOptions {
        let Self { detail, colors, palette, lines, cut_out } = self;
        let lines = match lines {
            LinesName::Auto => Lines::Auto,
            LinesName::Strokes => Lines::Strokes,
            LinesName::Fills => Lines::Fills,
        };
        // Any number of colours rules out gradients, which would bring in others.
        let colors = colors.map(usize::from).or((!palette.is_empty()).then_some(usize::MAX));
        TraceOptions { detail, colors, palette, lines, remove_background, cut_out }
    }
}

fn detail(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|detail| (-1.0..=1.0).contains(detail)).ok_or("give a number from -1 to 1")
}

fn swatch(text: &str) -> Result<Swatch, String> {
    let color = |name: &str| {
        let color =
            name.parse::<svgtypes::Color>().map_err(|_| format!("`{name}` is not a colour's name or hex code"))?;
        Ok::<_, String>([color.red, color.green, color.blue])
    };
    let (found, paint) = text.split_once('=').unwrap_or((text, text));
    Ok(Swatch { found: color(found)?, paint: color(paint)? })
}

#[derive(Clone, Copy, ValueEnum)]
enum SourceName {
    /// Fit paths to the picture's edges
    Trace,
    /// Have Duet, the built-in model, draw a simple icon again in few strokes and shapes
    Duet,
}

pub async fn run(arguments: Arguments, console: &Console) -> Result<(), Failure> {
    let Arguments { images, source, tracing, remove_background, options } = arguments;
    let source = match source {
        SourceName::Trace => VectorizeSource::Trace,
        SourceName::Duet if tracing == Tracing::default() => VectorizeSource::Duet,
        SourceName::Duet => {
            return Err(Failure::WrongCall(
                "--detail, --colors, --palette, --lines and --cut-out are for --source trace".to_owned(),
            ));
        }
    };
    let tracing = tracing.options(remove_background);
    let output = options.output(&images)?;
    let targets = output.named_after(&images, |_| Format::Svg)?;
    let (assist, settings) = (options.assist()?, options.settings());
    // A batch shows its count of files, and a single picture how far its trace has come.
    let job_console = if images.len() == 1 { console.clone() } else { Console::without_progress() };

    let trace = |input: PathBuf, _| {
        let (assist, console, name) = (assist.clone(), job_console.clone(), input.display().to_string());
        let options = tracing.clone();
        let traced = async move {
            let image = Arc::new(batch::off_thread(move || Ok(inkloom_formats::open(&input)?)).await?);
            let request = Vectorize { image, source, options };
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
