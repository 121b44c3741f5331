//! The embedded icon pack and its search by meaning.
//!
//! [`Query::parse`] reads a prompt into weighted terms, a style and a colour. [`Library::search`] scores every subject
//! in the pack's index against those terms, picks icons that look unlike one another, and writes each [`Drawing`] as
//! SVG whose shapes carry their set and licence. [`WordVectors`] relate the words that no name or tag connects.
//! The `inkloom-data` program prepares both files in `assets/library`, and writes them through [`pack`].
//! It also builds the larger [`corpus`] that models train on, which is read from a folder and never embedded.
//!
//! ```
//! use inkloom_library::{Library, Query, Style};
//!
//! let found = Library::embedded().search(&Query::parse("a red rocket, outline style"), 4);
//! assert!(found[0].name.contains("rocket") && found[0].style == Style::Outline);
//! ```

mod color;
pub mod corpus;
pub mod drawing;
mod library;
pub mod pack;
mod query;
mod search;
mod set;
mod style;
mod words;

pub use color::Color;
pub use drawing::Drawing;
pub use library::{Library, StoredIcon};
pub use query::{LineWeight, Query};
pub use search::Found;
pub use set::IconSet;
pub use style::{Style, UnknownStyle};
pub use words::{WordVectors, singulars, split_words};
