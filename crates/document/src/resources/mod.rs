//! What a drawing needs from outside its file: fonts and linked images.
//!
//! Natively they come from the [`Disk`]. wasm has no files, so the host gathers what a document uses into a [`Bundle`].

mod bundle;
#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(not(target_family = "wasm"))]
mod gather;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use usvg::FontResolver;

pub use self::bundle::Bundle;
#[cfg(not(target_family = "wasm"))]
pub use self::disk::Disk;

/// The only way in which resolving a document reaches anything outside it.
pub trait Resources: Sync {
    /// Chooses and loads fonts.
    fn fonts(&self) -> &dyn FontResolver;

    /// Whether a font family is there to be chosen.
    fn has_font_family(&self, family: &str) -> bool;

    /// The contents of the file that an `<image>` links to.
    fn linked_image(&self, href: &str) -> Result<Arc<Vec<u8>>, LinkProblem>;
}

/// Why a linked image isn't shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, thiserror::Error)]
pub enum LinkProblem {
    /// It is on a network.
    #[error("Inkloom never loads images from a network")]
    Remote,
    /// It is outside the document's folder, and the designer hasn't allowed that.
    #[error("it is outside the drawing's folder")]
    OutsideFolder,
    /// There is no such file, or it can't be read.
    #[error("the file can't be read")]
    Unreadable,
    /// The file isn't an image that SVG allows.
    #[error("it isn't a PNG, JPEG, GIF, WebP or SVG image")]
    Unsupported,
}

/// Something in a document that isn't shown as its author saw it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Warning {
    /// A linked image is left out.
    #[error("The image “{href}” isn't shown: {problem}.")]
    Link {
        /// The link, as written.
        href: String,
        /// Why it is left out.
        problem: LinkProblem,
    },
    /// Text is set in another font than the one that it asks for.
    #[error("The font “{0}” isn't installed, so another stands in for it.")]
    MissingFont(String),
}
