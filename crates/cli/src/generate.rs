//! `inkloom generate`.

use clap::{Args, ValueEnum};
use inkloom_assist::{DEFAULT_COUNT, Generate, Request, Source, Style};

use crate::console::Console;
use crate::{Failure, jobs};

#[derive(Args)]
pub struct Arguments {
    /// What to draw; it may name a style and colours
    prompt: String,
    /// outline, solid or flat; overrides a style in the prompt
    #[arg(long)]
    style: Option<Style>,
    /// Where the drawings come from
    #[arg(long, value_enum, default_value_t = SourceName::Auto)]
    source: SourceName,
    /// How many different drawings to make
    #[arg(long, value_name = "N", default_value_t = DEFAULT_COUNT)]
    count: u32,
    #[command(flatten)]
    options: jobs::Options,
}

#[derive(Clone, Copy, ValueEnum)]
enum SourceName {
    /// The library and, at the best effort, those of Duet's drawings that look as good
    Auto,
    /// The built-in library of openly licensed icons
    Library,
    /// New drawings by Duet, the built-in model
    Duet,
}

pub async fn run(arguments: Arguments, console: &Console) -> Result<(), Failure> {
    let Arguments { prompt, style, source, count, options } = arguments;
    let source = match source {
        SourceName::Auto => Source::Auto,
        SourceName::Library => Source::Library,
        SourceName::Duet => Source::Duet,
    };
    let request = Generate { prompt, style, source, count };
    request.check().map_err(|cause| Failure::WrongCall(cause.to_string()))?;
    let output = options.output(&[])?;

    let job = options.assist()?.start(Request::Generate(request), options.settings());
    let mut made = jobs::follow(job, console).await?;
    made.candidates.truncate(count as usize);
    let guide = made.candidates.first().and_then(|best| best.painting.clone()).map(|painting| painting.0.into());
    let targets = output.in_rank_order(made.candidates.len());
    let written =
        made.candidates.into_iter().zip(&targets).map(|(candidate, target)| jobs::write(candidate, target, &output));
    options.report(&written.collect::<Result<Vec<_>, _>>()?, console);
    Ok(options.save_guide(guide.as_ref(), console)?)
}
