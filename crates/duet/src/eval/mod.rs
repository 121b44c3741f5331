//! Measures a model on the held-out sets, as the paper does: from text (`generation`) and from pictures (`tracing`).
//!
//! DINOv2 does most of the judging, because the assist's sampler never sees it.

mod generation;
mod measures;
mod sheet;
mod tracing;

use std::fmt;
use std::path::PathBuf;

use inkloom_formats::RgbaImage;
use inkloom_library::Drawing;
use inkloom_library::corpus::Corpus;
use inkloom_neural::training::Backend;
use inkloom_neural::{Cancel, Device, Dino, Features, Siglip, Store};
use rayon::prelude::*;

use crate::guide::straight;
use crate::{Client, Duet, DuetError, Guide, Sampler, Sampling};

/// The sides at which DINOv2 sees a drawing to judge it, and a guide to steer the pen.
const JUDGED_SIDE: usize = 224;
const STEERING_SIDE: usize = 56;

/// The options of `inkloom eval duet`.
#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// The folder for the report and the sheets
    #[arg(short, long, value_name = "FOLDER")]
    pub out: PathBuf,
    /// The corpus [default: where `cargo xtask data corpus` leaves it]
    #[arg(long, value_name = "FOLDER")]
    pub corpus: Option<PathBuf>,
    /// Common subjects to generate, four drawings of each
    #[arg(long, value_name = "N", default_value_t = 300)]
    pub subjects: usize,
    /// Held-out icons to redraw from their pictures
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub pictures: usize,
    /// What chooses among guides
    #[arg(long, value_enum, default_value_t = Judge::Likelihood)]
    pub judge: Judge,
    /// What decides whether a chunk of paths is kept
    #[arg(long, value_enum, default_value_t = Distance::Edges)]
    pub distance: Distance,
    /// Go from text straight to paths, for a model that was trained `--without guide`
    #[arg(long)]
    pub no_guide: bool,
    /// Judge only the finished drawings, in a third of the time
    #[arg(long)]
    pub brief: bool,
    /// Where the models run: auto, cpu, cuda or metal
    #[arg(long, default_value_t)]
    pub device: Device,
    /// How samples are chosen.
    #[command(flatten)]
    pub sampling: Sampling,
}

/// What chooses among guides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Judge {
    /// The model itself, as at the fast effort
    Likelihood,
    /// SigLIP, as at the best effort
    Siglip,
}

/// How far unfinished paths are from their guide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Distance {
    /// The squared differences of the pixels
    Pixels,
    /// The same for their edges, as in the assist
    Edges,
    /// The distance between DINOv2's inner features
    Perceptual,
}

/// Figures under a heading: a row for each kind of drawing.
#[derive(Clone, Debug)]
pub struct Table {
    /// What was measured, and on how much.
    pub heading: String,
    /// Each column's name and decimal places.
    pub columns: &'static [(&'static str, usize)],
    /// Each row's name and figures.
    pub rows: Vec<(&'static str, Vec<f64>)>,
    /// Figures that belong to no row.
    pub remarks: Vec<String>,
}

impl fmt::Display for Table {
    /// As Markdown.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: String = self.columns.iter().map(|(name, _)| format!(" {name} |")).collect();
        writeln!(formatter, "## {}\n\n| |{names}\n|---|{}", self.heading, "--:|".repeat(self.columns.len()))?;
        for (name, figures) in &self.rows {
            let cells = figures.iter().zip(self.columns).map(|(figure, &(_, places))| format!(" {figure:.places$} |"));
            writeln!(formatter, "| {name} |{}", cells.collect::<String>())?;
        }
        self.remarks.iter().try_for_each(|remark| write!(formatter, "\n{remark}\n"))
    }
}

/// All that a measurement uses.
struct Bench<'a> {
    options: &'a Options,
    corpus: &'a Corpus,
    sampler: Sampler,
    dino: Dino,
    steering: Dino,
    siglip: Siglip,
    cancel: &'a Cancel,
    progress: &'a (dyn Fn(&'static str, f32) + Sync),
}

/// Measures `duet`, fetching the encoders if they are missing, and leaves `report.md` and sheets in the output folder.
/// `progress` hears what is being done, and how much of that is.
pub fn run(
    duet: &Duet,
    options: &Options,
    corpus: &Corpus,
    cancel: &Cancel,
    progress: &(dyn Fn(&'static str, f32) + Sync),
) -> Result<Vec<Table>, DuetError> {
    let (store, device) = (Store::from_environment()?, &options.device);
    for name in [Dino::NAME, Siglip::NAME] {
        if !store.is_downloaded(store.model(name)?) {
            store.download(name, cancel, |bytes| progress("Downloading", bytes.done as f32 / bytes.total as f32))?;
        }
    }
    std::fs::create_dir_all(&options.out).map_err(DuetError::at(&options.out))?;
    let bench = Bench {
        sampler: Sampler::new(duet, &Backend::open(*device)?)?,
        dino: Dino::load(&store, device, JUDGED_SIDE)?,
        steering: Dino::load(&store, device, STEERING_SIDE)?,
        siglip: Siglip::load(&store, device)?,
        options,
        corpus,
        cancel,
        progress,
    };
    let tables: Vec<Table> = [generation::measure(&bench)?, tracing::measure(&bench)?].into_iter().flatten().collect();
    let report = tables.iter().map(Table::to_string).collect::<Vec<_>>().join("\n");
    crate::write(&options.out.join("report.md"), report.as_bytes())?;
    Ok(tables)
}

impl Bench<'_> {
    fn see(&self, drawing: &Drawing) -> Result<Features, DuetError> {
        self.carry_on()?;
        Ok(self.dino.see(&picture(drawing, JUDGED_SIDE))?)
    }

    /// `work` on each item, in parallel and with progress.
    fn each<Item: Sync, Output: Send>(
        &self,
        doing: &'static str,
        items: &[Item],
        work: impl Fn(usize, &Item) -> Result<Output, DuetError> + Sync,
    ) -> Result<Vec<Output>, DuetError> {
        // In small batches, since a thread that waits within one item would otherwise start on many more.
        let size = 2 * rayon::current_num_threads();
        let mut outputs = Vec::with_capacity(items.len());
        for batch in items.chunks(size) {
            let first = outputs.len();
            (self.progress)(doing, first as f32 / items.len() as f32);
            let done = batch.par_iter().enumerate().map(|(index, item)| work(first + index, item));
            outputs.extend(done.collect::<Result<Vec<_>, _>>()?);
        }
        Ok(outputs)
    }
}

impl Client for Bench<'_> {
    fn carry_on(&self) -> Result<(), DuetError> {
        if self.cancel.is_cancelled() { Err(DuetError::Cancelled) } else { Ok(()) }
    }

    fn distance(&self, drawn: &Guide, guide: &Guide) -> Result<f32, DuetError> {
        Ok(match self.options.distance {
            Distance::Pixels => drawn.pixel_distance(guide),
            Distance::Edges => drawn.edge_distance(guide),
            Distance::Perceptual => {
                self.steering.see(&drawn.to_image())?.distance(&self.steering.see(&guide.to_image())?)
            }
        })
    }
}

fn picture(drawing: &Drawing, side: usize) -> RgbaImage {
    straight(&drawing.render(drawing.size.to_rect(), side))
}
