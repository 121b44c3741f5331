//! What a caller asks of a trace, how it follows one, and how one can fail.

use std::sync::Mutex;

use serde::Deserialize;
use ts_rs::TS;

/// Choices for [`trace`](crate::trace). The defaults suit any picture.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "TraceOptions")]
pub struct Options {
    /// From -1, for the fewest shapes and nodes, to 1, for the closest match.
    pub detail: f32,
    /// The most colours to use, the background's included and transparency not. `None` finds the picture's own, and
    /// its gradients.
    pub colors: Option<usize>,
    /// If there are any, every flat colour is painted as the nearest of these says.
    pub palette: Vec<Swatch>,
    /// How lines are drawn.
    pub lines: Lines,
    /// Leaves out the colour that fills most of the picture's border, wherever it appears: holes in letters stay holes.
    pub remove_background: bool,
    /// Makes shapes meet edge to edge with no overlaps and no strokes, as a cutting machine needs them.
    pub cut_out: bool,
}

/// One colour of a chosen palette.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
pub struct Swatch {
    /// The colour in the picture.
    pub found: [u8; 3],
    /// What it is painted as.
    pub paint: [u8; 3],
}

/// How lines are drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Lines {
    /// As strokes where the picture shows an even width, and otherwise as fills.
    #[default]
    Auto,
    /// As strokes even where their width varies, as in a drawing made by hand.
    Strokes,
    /// Always as fills.
    Fills,
}

/// Follows a trace and can stop it. `()` does neither.
pub trait Observer: Sync {
    /// Called with the share of the work that is done, which rises to 1.
    fn progress(&self, fraction: f32);
    /// Asked between steps. Once it is true the trace ends with [`TraceError::Cancelled`].
    fn cancelled(&self) -> bool;
}

impl Observer for () {
    fn progress(&self, _fraction: f32) {}

    fn cancelled(&self) -> bool {
        false
    }
}

/// Why a trace gave no drawing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum TraceError {
    /// The picture's width or height is zero.
    #[error("the image has no pixels")]
    NoPixels,
    /// [`Options::colors`] is zero.
    #[error("a drawing needs at least one colour")]
    NoColors,
    /// The [`Observer`] asked to stop.
    #[error("the trace was cancelled")]
    Cancelled,
}

/// A trace's side of its [`Observer`].
pub(crate) struct Progress<'a> {
    observer: &'a dyn Observer,
    outlined: Mutex<usize>,
}

impl<'a> Progress<'a> {
    /// The shares of the work that are done when the outlining starts and when it ends.
    const OUTLINING: [f32; 2] = [0.4, 0.85];

    pub fn new(observer: &'a dyn Observer) -> Self {
        Self { observer, outlined: Mutex::new(0) }
    }

    /// Ends the trace if the observer wants that.
    pub fn carry_on(&self) -> Result<(), TraceError> {
        if self.observer.cancelled() { Err(TraceError::Cancelled) } else { Ok(()) }
    }

    /// Reports one more of `regions` outlined. Doing so under the lock keeps the fractions in order.
    pub fn finish_one(&self, regions: usize) {
        if let Ok(mut outlined) = self.outlined.lock() {
            let [start, end] = Self::OUTLINING;
            *outlined += 1;
            self.observer.progress(start + (end - start) * *outlined as f32 / regions as f32);
        }
    }
}
