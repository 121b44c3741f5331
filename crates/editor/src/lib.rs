//! Tools, selection and commands, with no window.
//!
//! An [`Editor`] takes [`Message`]s. Once a frame its host draws the [scene](Editor::scene) under the
//! [overlay](Editor::overlay), gives the panels an [`Update`], and passes the [changes](Editor::take_changes) on to
//! its own copy of the document.
//!
//! Inside, a press finds its `target` and becomes a `gesture`, which works out its whole effect from where it began
//! each time that the pointer or a modifier changes. Gestures, commands and the inspector all end in the operations in
//! `edit`, which write clean SVG to a draft. The `drawing` shows that draft, or commits it as one undo step.

mod assist;
mod command;
mod drawing;
mod edit;
mod editor;
mod error;
mod fit;
mod frame;
mod gesture;
mod grid;
mod inspector;
mod layer;
mod layer_actions;
mod message;
mod overlay;
mod panels;
mod pick;
mod run;
mod selection;
mod target;
mod viewport;

pub use command::{Command, CommandInfo, Shortcut};
pub use editor::Editor;
pub use error::EditorError;
pub use message::{Artwork, Button, Cap, DropPlace, Join, LayerAction, Message, Modifiers, Property};
pub use overlay::Cue;
pub use panels::state::{
    Bounds, Cursor, DocumentState, FitRequest, GuideInfo, LayerKind, LayerRow, LayersState, PaintState, SelectionState,
    ShapeCredit, Status, Tool, Update,
};
