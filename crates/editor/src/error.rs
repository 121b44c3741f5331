//! Why the editor refused something, in words for the designer. The document is then as it was.

use inkloom_document::{EditError, OpenError, ResolveError};

/// Why a document couldn't be opened, or an operation done.
#[derive(Debug, thiserror::Error)]
pub enum EditorError {
    /// The text isn't a document.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// The document can't be drawn.
    #[error(transparent)]
    Resolve(#[from] ResolveError),
    /// The document refused an edit.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// A trace arrived for a guide that is gone.
    #[error("the image that this was traced from has been deleted")]
    GuideDeleted,
    /// The shapes that a job worked on were edited before it ended.
    #[error("the shapes changed while they were being fitted")]
    ChangedMeanwhile,
    /// A group does something to its layers that they can't do alone.
    #[error("“{0}” has a clip, a mask or a filter, which ungrouping would lose")]
    GroupHasEffect(String),
    /// Something else draws a group by its id.
    #[error("“{0}” has linked copies, which ungrouping would lose")]
    GroupIsCopied(String),
    /// The text isn't a CSS colour.
    #[error("“{0}” isn't a colour")]
    NotAColor(String),
    /// A number is out of range.
    #[error("{0}")]
    OutOfRange(&'static str),
}

pub(crate) type Result<T = ()> = std::result::Result<T, EditorError>;
