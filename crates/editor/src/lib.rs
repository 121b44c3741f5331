//! Tools, selection and commands, with no window.

mod command;
mod message;
mod panels;

pub use command::{Command, CommandInfo, Shortcut};
pub use message::{Artwork, Button, Cap, DropPlace, Join, LayerAction, Message, Modifiers, Property};
pub use panels::state::{
    Bounds, Credit, Cursor, DocumentState, GuideInfo, LayerKind, LayerRow, LayersState, PaintState, SelectionState,
    Status, Tool, Update,
};
