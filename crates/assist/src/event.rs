//! What a job tells its caller.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::RgbaImage;
use inkloom_geometry::Sketch;
use inkloom_library::IconSet;
use serde::{Serialize, Serializer};
use ts_rs::TS;

/// One message from a running job.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// The job has moved on.
    Progress {
        /// What it is doing.
        stage: Stage,
        /// How much of that stage is done, from 0 to 1.
        fraction: f32,
    },
    /// The picture that the coming candidates answer to.
    Guide(Guide),
    /// A drawing that is being made. The next candidate, or the job's end, ends all of them.
    Sketch {
        /// Which of the drawings in progress it is, from 0. It replaces the last sketch with that number.
        slot: u32,
        /// As much of its guide as has been painted.
        painting: Painting,
        /// The paths so far, as a standalone SVG whose page is the guide. At first it has none.
        svg: String,
    },
    /// A rough trace of a large picture, to show until its candidate comes.
    Preview {
        /// A standalone SVG.
        svg: String,
    },
    /// The flat colours of the trace that comes next.
    Palette {
        /// In sRGB.
        colors: Vec<[u8; 3]>,
    },
    /// The shapes of a [`Fit`](crate::Fit), settled.
    Fitted {
        /// As many shapes as were given, in the same order.
        #[ts(type = "unknown")]
        sketch: Sketch,
    },
    /// A finished drawing. Until a ranking says otherwise, earlier candidates are better.
    Candidate(Candidate),
    /// A new order for all candidates so far.
    Ranking {
        /// Best first.
        ranks: Vec<Rank>,
    },
    /// Something that the designer should know, and that does not stop the job.
    Notice {
        /// What it is about, so that a caller can offer the remedy.
        topic: Topic,
        /// One line to show.
        message: String,
    },
    /// The last event of a job that ran to its end.
    Done,
    /// The last event of a job that was cancelled.
    Cancelled,
    /// The last event of a job that could not finish.
    Failed {
        /// The cause, in one line.
        message: String,
    },
}

impl Event {
    /// Whether the job ends with this event.
    pub fn is_last(&self) -> bool {
        matches!(self, Self::Done | Self::Cancelled | Self::Failed { .. })
    }
}

/// A part of a job that takes long enough to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// Fetching models.
    Downloading,
    /// Turning pixels into paths.
    Tracing,
    /// Painting guides, and drawing paths over them.
    Drawing,
    /// Comparing candidates with the prompt.
    Ranking,
}

/// What a notice is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    /// The candidates are the nearest there are, but none is close to the prompt.
    NothingClose,
    /// The encoders would improve the result, and are not downloaded.
    EncodersMissing,
    /// The encoders could not run, so the candidates keep their first order.
    RankingFailed,
    /// The model's drawing plainly differs from the picture that it was given.
    Unfaithful,
}

/// A guide image. Only its size is serialized: the pixels travel apart, as binary.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Guide {
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// sRGB with straight alpha.
    #[serde(skip)]
    pub pixels: Arc<RgbaImage>,
}

impl From<Arc<RgbaImage>> for Guide {
    fn from(pixels: Arc<RgbaImage>) -> Self {
        Self { width: pixels.width(), height: pixels.height(), pixels }
    }
}

/// A small, square guide that a model painted. It is serialized as its rows of straight RGBA, in base64.
#[derive(Clone, Debug, PartialEq, TS)]
pub struct Painting(#[ts(type = "string")] pub Arc<RgbaImage>);

impl From<&inkloom_duet::Guide> for Painting {
    fn from(guide: &inkloom_duet::Guide) -> Self {
        Self(Arc::new(guide.to_image()))
    }
}

impl Serialize for Painting {
    fn serialize<Output: Serializer>(&self, serializer: Output) -> Result<Output::Ok, Output::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(self.0.as_raw()))
    }
}

/// A drawing that a job proposes.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Candidate {
    /// Counts from 0 within the job, in order of arrival.
    pub id: u32,
    /// A standalone SVG with a view box.
    pub svg: String,
    /// What it shows, fit to name a layer.
    pub name: String,
    /// What made it.
    pub origin: Origin,
    /// How well it answers the request, from 0 to 1. Comparable only within the job.
    pub score: f32,
    /// Milliseconds from the job's start until this was ready.
    pub ms: u32,
    /// The guide that was painted for it.
    pub painting: Option<Painting>,
}

/// What made a candidate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Origin {
    /// Found among other people's icons, not generated.
    Library {
        /// Every set that gave it shapes.
        credits: Vec<Credit>,
    },
    /// Traced from the guide.
    Trace,
    /// Made by Duet, our own model.
    Duet {
        /// Whether the tracer drew the paths over the model's guide, because it did better than the model's pen.
        traced: bool,
        /// The set of a training icon that it nearly copies, if it does.
        credits: Vec<Credit>,
    },
}

/// An icon set and its licence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Credit {
    /// The set's id, as its shapes carry it: `lucide`.
    pub set: String,
    /// The set's name: `Lucide`.
    pub name: String,
    /// The SPDX name of its licence: `ISC`.
    pub license: String,
}

impl From<&IconSet> for Credit {
    fn from(set: &IconSet) -> Self {
        Self { set: set.id.clone(), name: set.name.clone(), license: set.license.clone() }
    }
}

/// A candidate's place in a ranking.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Rank {
    /// The candidate's [`id`](Candidate::id).
    pub id: u32,
    /// Its new [`score`](Candidate::score).
    pub score: f32,
}
