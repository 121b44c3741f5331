//! The document: an SVG file as a lossless tree, the edits that change it, and the scene that it draws.
//!
//! [`SvgFile`] turns bytes into a [`Document`] and back, keeping their encoding and compression. A document
//! keeps the source text of everything that no [`Edit`] has touched. Edits arrive in [`Transaction`]s, which are
//! plain data, so a second copy of a document stays in step by replaying the same [`Change`]s.
//!
//! usvg forgets circles, classes and `<use>`, so it never holds what we edit. It resolves the document into a
//! [`Scene`], and after an edit only the [`Touched`] fragment of it. Fonts and linked images come through
//! [`Resources`]; nothing here runs a script or opens a connection.

mod document;
mod edit;
mod error;
mod file;
mod guide;
mod history;
mod references;
mod resources;
pub mod scene;
mod style;
mod tree;

pub use document::Document;
pub use edit::{Change, Edit, Touched, Transaction};
pub use error::{EditError, OpenError, ResolveError};
pub use file::SvgFile;
#[cfg(not(target_family = "wasm"))]
pub use file::{FileError, write_atomically};
pub use guide::{GuideId, guide_markup};
pub use references::referenced_ids;
#[cfg(not(target_family = "wasm"))]
pub use resources::Disk;
pub use resources::{Bundle, LinkProblem, Resources, Warning};
pub use scene::Scene;
pub use tree::{Element, Kind, NodeKey, escape};
pub use usvg;

/// The XML namespace of everything that Inkloom adds to plain SVG. Its prefix is `inkloom`.
pub const NAMESPACE: &str = "urn:inkloom:1";

/// The largest document, in bytes after decompression.
pub const MAX_BYTES: usize = 256 << 20;

/// The deepest nesting of elements. Exporters stay under about 30; this bounds every recursion over a tree.
pub const MAX_DEPTH: usize = 256;

/// The most elements in a document, which is also the most that usvg resolves.
pub const MAX_ELEMENTS: usize = 1_000_000;
