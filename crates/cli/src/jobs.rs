//! What the commands that run the assist share: their options, following a job, and reporting its candidates.

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::{Args, ValueEnum};
use inkloom_assist::export::write_file;
use inkloom_assist::{
    Assist, Candidate, Credit, Device, Effort, Event, Guide, Job, Origin, Settings, Stage, Store, Topic,
};
use inkloom_document::SvgFile;
use inkloom_formats::encode_png;
use serde::Serialize;

use crate::Failure;
use crate::console::Console;
use crate::output::{Format, Output, Product, is_same_file, make_folders_for};

/// The options of every job.
#[derive(Args)]
pub struct Options {
    /// A .svg or .svgz file for the best candidate, or a folder for all
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The same seed gives the same drawing
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Where models run: auto, cpu, cuda or metal
    #[arg(long, default_value_t)]
    device: Device,
    /// How much time to spend
    #[arg(long, value_enum, default_value_t = EffortName::Fast)]
    effort: EffortName,
    /// Weights from `inkloom train duet`, to use in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Save the guide image, as a PNG
    #[arg(long, value_name = "FILE")]
    guide: Option<PathBuf>,
    /// Print the candidates as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EffortName {
    /// Load no encoder
    Fast,
    /// Also rank guides and candidates by how they look, if the encoders are downloaded
    Best,
}

impl Options {
    pub fn settings(&self) -> Settings {
        let effort = match self.effort {
            EffortName::Fast => Effort::Fast,
            EffortName::Best => Effort::Best,
        };
        Settings { seed: self.seed, device: self.device, effort }
    }

    /// A fast job reads no encoder, so it also runs for a user with no cache folder, as in some containers.
    pub fn assist(&self) -> anyhow::Result<Assist> {
        let store = match self.effort {
            EffortName::Fast => {
                Store::from_environment().unwrap_or_else(|_| Store::new(PathBuf::new(), "", Vec::new()))
            }
            EffortName::Best => Store::from_environment()?,
        };
        Ok(Assist::new(store).with_duet_weights(self.weights.clone()))
    }

    /// Checks the files to be written against each other and against the files to be read.
    pub fn output(&self, inputs: &[PathBuf]) -> Result<Output, Failure> {
        if let Some(guide) = &self.guide {
            let refuse = |why| Err(Failure::WrongCall(format!("{}: {why}", guide.display())));
            match inputs {
                _ if Format::of(guide) != Some(Format::Png) => return refuse("--guide must end in .png"),
                [input] if is_same_file(input, guide) => return refuse("--guide would replace the input"),
                [_, _, ..] => return refuse("--guide saves one picture, so it takes one input"),
                _ => {}
            }
        }
        Output::new(self.output.clone(), Format::VECTOR)
    }

    pub fn save_guide(&self, guide: Option<&Guide>, console: &Console) -> anyhow::Result<()> {
        match (&self.guide, guide) {
            (Some(path), Some(guide)) => {
                make_folders_for(path)?;
                write_file(path, &encode_png(&guide.pixels)?)?;
            }
            (Some(path), None) => {
                console.note(format_args!("this job used no guide, so {} was not written", path.display()));
            }
            (None, _) => {}
        }
        Ok(())
    }

    /// Prints the files that were written: a line each, or one JSON object.
    pub fn report(&self, candidates: &[Written], console: &Console) {
        if self.json {
            return console.result(serde_json::json!({ "candidates": candidates }));
        }
        for Written { file, name, origin, credits, .. } in candidates {
            let credits: String =
                credits.iter().map(|credit| format!(", {} ({})", credit.name, credit.license)).collect();
            console.result(format_args!("{file}  {name}  [{origin}{credits}]"));
        }
    }
}

/// What a job that ran to its end has made.
#[derive(Default)]
pub struct Made {
    /// Best first.
    pub candidates: Vec<Candidate>,
    pub guide: Option<Guide>,
}

/// Shows a job's progress and notices, and gathers the rest.
pub async fn follow(mut job: Job, console: &Console) -> anyhow::Result<Made> {
    let mut made = Made::default();
    while let Some(event) = job.next().await {
        match event {
            Event::Progress { stage, fraction } => console.progress(doing(stage), fraction),
            Event::Guide(guide) => made.guide = Some(guide),
            Event::Candidate(candidate) => made.candidates.push(candidate),
            Event::Ranking { ranks } => {
                let ranked = ranks.iter().filter_map(|rank| {
                    let candidate = made.candidates.iter().find(|candidate| candidate.id == rank.id)?;
                    Some(Candidate { score: rank.score, ..candidate.clone() })
                });
                made.candidates = ranked.collect();
            }
            Event::Notice { topic: Topic::EncodersMissing, message } => {
                console.note(format_args!("{message} `inkloom models download` fetches them, for `--effort best`."));
            }
            Event::Notice { message, .. } => console.note(message),
            Event::Sketch { .. }
            | Event::Preview { .. }
            | Event::Palette { .. }
            | Event::Fitted { .. }
            | Event::Done => {}
            Event::Cancelled => bail!("cancelled"),
            Event::Failed { message } => bail!(message),
        }
    }
    Ok(made)
}

fn doing(stage: Stage) -> &'static str {
    match stage {
        Stage::Downloading => "Downloading",
        Stage::Tracing => "Tracing",
        Stage::Drawing => "Drawing",
        Stage::Ranking => "Ranking",
    }
}

/// A candidate that is on disk, as `--json` prints it.
#[derive(Serialize)]
pub struct Written {
    file: String,
    origin: &'static str,
    score: f64,
    ms: u32,
    name: String,
    credits: Vec<Credit>,
}

/// Writes `candidate` to `target`, which is one of `output`'s files.
pub fn write(candidate: Candidate, target: &Path, output: &Output) -> anyhow::Result<Written> {
    let Candidate { svg, name, origin, score, ms, .. } = candidate;
    output.write(target, &Product::vector(&SvgFile::from_bytes(svg.into_bytes())?, target)?)?;
    let (origin, credits) = match origin {
        Origin::Library { credits } => ("library", credits),
        Origin::Trace => ("trace", Vec::new()),
        Origin::Duet { traced, credits } => (if traced { "duet+trace" } else { "duet" }, credits),
    };
    let score = (f64::from(score) * 1e4).round() / 1e4;
    Ok(Written { file: target.display().to_string(), origin, score, ms, name, credits })
}
