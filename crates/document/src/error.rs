//! What can go wrong with a document, in words for the designer.

use crate::{MAX_BYTES, MAX_DEPTH, MAX_ELEMENTS};

/// Why bytes or text aren't a document that we can open.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// There is nothing in the file.
    #[error("the file is empty")]
    Empty,
    /// The text isn't well-formed XML, or its bytes aren't in its encoding.
    #[error("line {line}: {cause}")]
    Malformed {
        /// Where the fault is, counting from 1.
        line: usize,
        /// What the fault is.
        cause: String,
    },
    /// The text is XML of another kind.
    #[error("this isn't an SVG drawing: its outermost element is <{0}>")]
    NotSvg(String),
    /// A gzip stream is damaged.
    #[error("the compressed data is damaged: {0}")]
    Compression(std::io::Error),
    /// Past [`MAX_BYTES`].
    #[error("the drawing is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// Past [`MAX_DEPTH`].
    #[error("elements are nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    /// Past [`MAX_ELEMENTS`].
    #[error("the drawing has more than the limit of {MAX_ELEMENTS} elements")]
    TooManyElements,
}

/// Why a transaction was refused. The document is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    /// A target is no longer in the document.
    #[error("a layer that this edit needs has been deleted")]
    Missing,
    /// A target has changed since the transaction's revision.
    #[error("a layer that this edit needs has changed in the meantime")]
    Conflict,
    /// The root was moved or removed, a node was moved into itself, or `before` isn't a child of `parent`.
    #[error("a layer can't go there")]
    Misplaced,
    /// An attribute's name isn't one that we can write.
    #[error("“{0}” isn't an attribute name")]
    AttributeName(String),
    /// Something that isn't a shape was renamed, or a shape was given a name that isn't a shape's.
    #[error("only a shape can become another shape")]
    NotShape,
    /// Markup to insert isn't well formed, or the result would pass a limit.
    #[error(transparent)]
    Markup(#[from] OpenError),
}

/// Why a well-formed document can't be drawn.
#[derive(Debug, thiserror::Error)]
#[error("the drawing can't be shown: {0}")]
pub struct ResolveError(pub(crate) usvg::Error);
