//! What a caller asks of a trace, how it follows one, and how one can fail.

/// Choices for [`trace`](crate::trace). The defaults suit any picture.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Options {
    /// The most colours to use, the background's included and transparency not. `None` finds the picture's own.
    pub colors: Option<usize>,
    /// Leaves out the colour that fills most of the picture's border, wherever it appears: holes in letters stay holes.
    pub remove_background: bool,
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

/// Ends the trace if the observer wants that.
pub(crate) fn carry_on(observer: &dyn Observer) -> Result<(), TraceError> {
    if observer.cancelled() { Err(TraceError::Cancelled) } else { Ok(()) }
}
