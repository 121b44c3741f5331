//! `inkloom convert`.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use clap::{Args, ValueEnum};
use inkloom_assist::export;
use inkloom_canvas::{CanvasError, Offscreen};
use inkloom_document::{Disk, LinkProblem, Scene, SvgFile, Warning};
use inkloom_formats::{RgbaImage, encode_png};

use crate::console::Console;
use crate::output::{Format, Output, Product};
use crate::{Failure, batch};

#[derive(Args)]
pub struct Arguments {
    /// SVG or SVGZ files
    #[arg(required = true, value_name = "IN")]
    inputs: Vec<PathBuf>,
    /// A .svg, .svgz or .png file, or a folder
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to write in a folder [default: png with --width or --renderer, else each input's own]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    png: PngOptions,
}

#[derive(Args, Clone, Copy)]
struct PngOptions {
    /// The PNG's width in pixels [default: the drawing's own]
    #[arg(long, value_name = "PX")]
    width: Option<NonZeroU32>,
    /// What draws the PNG [default: resvg]
    #[arg(long, value_enum)]
    renderer: Option<Renderer>,
    /// Also draw linked images that are outside the drawing's folder
    #[arg(long)]
    allow_linked_images: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Renderer {
    /// The renderer of the editor's PNG export
    Resvg,
    /// The editor's own canvas, which needs a graphics driver
    Canvas,
}

pub async fn run(arguments: Arguments, console: &Console) -> Result<(), Failure> {
    let Arguments { inputs, output, format, png } = arguments;
    let output = Output::new(output, Format::value_variants())?;
    let format = choose_format(&output, format, png)?;
    let own_format = |input: &Path| if Format::of(input) == Some(Format::Svgz) { Format::Svgz } else { Format::Svg };
    let targets = output.named_after(&inputs, |input| format.unwrap_or_else(|| own_format(input)))?;

    let work = |input: PathBuf, target: PathBuf| batch::off_thread(move || convert(&input, &target, png));
    batch::run(&inputs, &targets, console, work, |input, target, (product, warnings)| {
        for warning in warnings {
            let is_outside = matches!(warning, Warning::Link { problem: LinkProblem::OutsideFolder, .. });
            let remedy = if is_outside { " --allow-linked-images shows it." } else { "" };
            console.warning(format_args!("{}: {warning}{remedy}", input.display()));
        }
        output.write(target, &product)
    })
    .await
}

/// The format that the arguments ask for, if they ask for one. They must agree.
fn choose_format(output: &Output, named: Option<Format>, png: PngOptions) -> Result<Option<Format>, Failure> {
    let of_file = if let Output::File(_, format) = output { Some(*format) } else { None };
    let implied = (png.width.is_some() || png.renderer.is_some()).then_some(Format::Png);
    let refuse = |why: &str| Err(Failure::WrongCall(why.to_owned()));
    match (of_file, named, implied) {
        (Some(of_file), Some(named), _) if of_file != named => refuse("--format is not the format that OUT ends in"),
        _ if implied.is_some() && of_file.or(named).or(implied) != implied => {
            refuse("--width and --renderer are for PNG output")
        }
        _ => Ok(of_file.or(named).or(implied)),
    }
}

fn convert(input: &Path, target: &Path, png: PngOptions) -> anyhow::Result<(Product, BTreeSet<Warning>)> {
    let file = SvgFile::open(input)?;
    match Format::of(target) {
        Some(Format::Png) => draw(&file, input, png).with_context(|| input.display().to_string()),
        _ => Ok((Product::vector(&file, target)?, BTreeSet::new())),
    }
}

fn draw(file: &SvgFile, path: &Path, png: PngOptions) -> anyhow::Result<(Product, BTreeSet<Warning>)> {
    let resources = Disk::beside(path).allowing_outside(png.allow_linked_images);
    let width = png.width.map(u32::from);
    let (picture, warnings) = match png.renderer.unwrap_or(Renderer::Resvg) {
        Renderer::Resvg => export::draw(&file.document, &resources, width)?,
        Renderer::Canvas => {
            let scene = Scene::new(&file.document, &resources)?;
            (draw_on_canvas(&scene, width)?, scene.warnings().cloned().collect())
        }
    };
    Ok((Product::new(encode_png(&picture)?, file), warnings))
}

/// Opening the graphics device is slow, so a batch takes turns on one.
fn draw_on_canvas(scene: &Scene, width: Option<u32>) -> Result<RgbaImage, CanvasError> {
    static IDLE: Mutex<Option<Offscreen>> = Mutex::new(None);
    let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut canvas = idle.take().map_or_else(Offscreen::new, Ok)?;
    let picture = canvas.render(scene, width);
    *idle = Some(canvas);
    picture
}
